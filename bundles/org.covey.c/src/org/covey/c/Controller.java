package org.covey.c;

import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;

/** A C step function as a machine with all its statement probes, and what its user should know. */
public record Controller(Machine machine, List<Problem> warnings) {
  public Controller {
    warnings = List.copyOf(warnings);
  }
}
