package org.covey.ui.session;

import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;

/**
 * All that is wrong with a text, and its machine if nothing stands in the way.
 *
 * @param text the text that was checked, to which the problems' offsets refer
 */
public record Checked(String text, List<Problem> problems, Optional<Machine> machine) {}
