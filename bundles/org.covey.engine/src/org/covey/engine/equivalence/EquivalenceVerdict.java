package org.covey.engine.equivalence;

import java.util.Optional;
import org.covey.core.suite.Proof;

/**
 * Whether two machines behave alike. With neither a proof nor a divergence, that is undecided.
 *
 * @param reason the proof in words, or what was tried; empty for a divergence
 */
public record EquivalenceVerdict(
    Optional<Proof> proof, Optional<Divergence> divergence, String reason) {}
