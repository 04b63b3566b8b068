package org.covey.engine;

import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Stimulus;

/** A fault of the model, and inputs whose last step causes it. */
public record FaultFinding(Outcome.Fault fault, Stimulus stimulus) {}
