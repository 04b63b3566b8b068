package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.MonitoredMachine;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;

/**
 * A run that ends in a state it has been in before, so that its last steps can repeat for ever, and
 * that then never gives a response which it owes.
 *
 * @param stem the steps before the loop
 */
record Lasso(Stimulus run, long stem) {
  /** For how long the last inputs are held, in the hope that the state comes round. */
  private static final long LONGEST_WAIT = 70_000;

  private static final long STEPS_BETWEEN_POLLS = 1024;

  /** Looks along the run and beyond its end, with one remembered state (Brent, 1980). */
  static Optional<Lasso> in(
      Machine plain, Requirement requirement, Stimulus start, CancellationToken deadline) {
    if (start.holds().isEmpty()) {
      return Optional.empty();
    }
    RequirementMonitor monitor = RequirementMonitor.of(requirement, Set.of());
    Code code = new Code(requirement.at());
    Variable owes = Variable.of("$owes", Variable.Role.DATA, Domain.of(Type.BOOL), code.at());
    Stmt note = code.assign(owes, code.load(monitor.signals().owed()));
    Machine machine = MonitoredMachine.of(plain, List.of(monitor), false, any -> note);
    int owing = machine.layout().slotOf(owes);
    long[] last = start.holds().get(start.holds().size() - 1).inputs();
    Stimulus run = start.followedBy(List.of(new Hold(last, LONGEST_WAIT)));
    Runner runner = CompiledMachine.of(machine).newRunner();
    runner.reset(run.presetValues());
    long[] marked = {};
    long markedAt = 0;
    long reach = 0;
    long step = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && runner.outcome().isRunning(); i++) {
        step += runner.run(hold.inputs(), 1);
        long[] state = runner.view();
        if (isLate(step, deadline)) {
          return Optional.empty();
        } else if (state[owing] == 0) {
          reach = 0;
        } else if (reach > 0 && Arrays.equals(marked, 0, marked.length, state, 0, marked.length)) {
          return Optional.of(new Lasso(run.cutTo(step), markedAt))
              .filter(
                  lasso ->
                      runner.outcome().isRunning() && lasso.refutes(plain, requirement, deadline));
        } else if (step - markedAt >= reach) {
          marked = runner.snapshot();
          markedAt = step;
          reach = Math.max(1, 2 * reach);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * On a run that repeats, a response that comes at all comes within the stem and one loop. So the
   * endless run violates the requirement if the interpreter finds that deadline missed.
   */
  private boolean refutes(Machine plain, Requirement requirement, CancellationToken deadline) {
    Optional<Requirement> strict = Deadlines.imposed(requirement, run.steps());
    if (strict.isEmpty()) {
      return false;
    }
    long needed = run.steps() + Deadlines.spanOf(strict.get().property().orElseThrow().formula());
    List<long[]> rows = new ArrayList<>();
    run.holds()
        .forEach(hold -> rows.addAll(Collections.nCopies((int) hold.repeat(), hold.inputs())));
    RequirementWatch watch = new RequirementWatch(plain, List.of(strict.get()));
    boolean running = watch.reset(run.presetValues()).isRunning();
    long loop = run.steps() - stem;
    for (long step = 0; step <= needed && running; step++) {
      running =
          !isLate(step + 1, deadline)
              && watch
                  .step(rows.get((int) (step < stem ? step : stem + (step - stem) % loop)))
                  .isRunning();
    }
    return running && watch.results().get(0).status() == RequirementResult.Status.VIOLATED;
  }

  /** A short loop is found even when time is up. */
  private static boolean isLate(long step, CancellationToken deadline) {
    return step % STEPS_BETWEEN_POLLS == 0 && deadline.isCancelled();
  }
}
