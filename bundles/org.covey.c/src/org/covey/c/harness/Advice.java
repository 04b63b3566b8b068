package org.covey.c.harness;

import org.covey.c.lower.CFunction;
import org.covey.c.lower.Global;
import org.covey.c.lower.Program;
import org.covey.c.memory.Region;
import org.covey.core.machine.Machine;

/** Warns of a set-up that is legal but would make tests or proofs say less than they seem to. */
record Advice(Program program, Machine machine, CFunction step) {
  void give() {
    if (machine.outputs().isEmpty()) {
      program.warn(
          step.at(),
          step.name() + " has no outputs, so tests check nothing; name globals with --output");
    }
    for (Global global : program.linker().globals()) {
      global.regionIfUsed().stream()
          .flatMap(Region::usedLeaves)
          .filter(
              leaf ->
                  leaf.cells().isRead()
                      && !leaf.cells().isWritten()
                      && !leaf.cells().isAccountedFor())
          .findFirst()
          .ifPresent(
              leaf ->
                  program.warn(
                      global.at(),
                      "%1$s is read but never set, so it is taken to stay 0; if other code sets it, use --input %1$s"
                          .formatted(leaf.name())));
    }
  }
}
