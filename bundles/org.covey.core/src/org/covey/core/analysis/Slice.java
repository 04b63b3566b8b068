package org.covey.core.analysis;

import java.util.Set;
import org.covey.core.machine.Variable;

/**
 * What some goals depend on, by data or by control, over any number of steps.
 *
 * @param decisions the ids of those whose values matter
 */
public record Slice(Set<Variable> variables, Set<String> decisions) {}
