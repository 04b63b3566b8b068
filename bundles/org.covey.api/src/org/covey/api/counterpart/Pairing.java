package org.covey.api.counterpart;

import java.util.List;
import org.covey.engine.equivalence.MachinePair;

/**
 * Two models, joined.
 *
 * @param notes sentences on what was guessed, narrowed or left out
 * @param mismatches sentences on why they are not alike, whatever their runs show
 */
public record Pairing(MachinePair machines, List<String> notes, List<String> mismatches) {}
