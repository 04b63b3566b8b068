package org.covey.core.suite;

import java.util.Optional;
import org.covey.core.machine.ErrorKind;
import org.covey.core.source.Location;

/**
 * What is known of one way in which one operation of the user's can go wrong.
 *
 * @param result proved if no run makes it go wrong
 * @param reason the proof in words, what goes wrong, or what was tried
 * @param trace for a refuted one, a run in whose last step it goes wrong
 */
public record ErrorVerdict(
    ErrorKind kind,
    Location at,
    InvariantVerdict.Result result,
    String reason,
    Optional<Stimulus> trace,
    Optional<Proof> proof) {}
