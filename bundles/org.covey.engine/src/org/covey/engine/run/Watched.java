package org.covey.engine.run;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.bytecode.Stepper;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.mutant.Lockstep;

/** A machine with a further goal for each kind of defect in each table, after its own goals. */
public final class Watched {
  private final Machine original;
  private final CompiledMachine compiled;

  public Watched(Machine original, Machine withDefects) {
    this.original = original;
    compiled = CompiledMachine.of(withDefects);
  }

  public Machine original() {
    return original;
  }

  public Runner newRunner() {
    return compiled.newRunner();
  }

  /** Reports kills too, if mutants are among the goals. */
  public Stepper newStepper() {
    return Lockstep.of(original, compiled);
  }

  public boolean isDefect(int goal) {
    return goal >= original.goals().size();
  }

  public boolean hasDefects() {
    return isDefect(compiled.machine().goals().size() - 1);
  }

  /** The machine in which a table's defect is a fault. */
  public Machine strict() {
    if (!hasDefects()) {
      return original;
    }
    Machine watched = compiled.machine();
    Rewriter failing =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return stmt instanceof Stmt.Probe probe && isDefect(watched.indexOf(probe.goal()))
                ? new Stmt.Fail(probe.goal().label(), probe.at())
                : super.stmt(stmt);
          }
        };
    return watched.toBuilder().rewrite(failing::stmt).goals(original.goals()).build();
  }

  /** What the reader of a test should know. */
  public List<String> caveats(Candidate test) {
    List<String> caveats = new ArrayList<>();
    test.defects().stream().forEach(i -> caveats.add(compiled.machine().goals().get(i).label()));
    if (test.outcome() instanceof Outcome.Fault fault) {
      caveats.add("ends in a fault at line " + fault.at().line() + ": " + fault.message());
    }
    return caveats;
  }
}
