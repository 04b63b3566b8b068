package org.covey.engine.requirement;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.DeepTask;
import org.covey.engine.auto.BriefExhaustion;
import org.covey.engine.check.MonitorFaults;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.run.Engine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.tuning.Tuning;

/**
 * One run of an engine, or of the prover, on some questions. It ends once the rest do not matter.
 */
final class QuestionRound {
  private static final long POLL_MILLIS = 10;

  private static final long EXHAUSTION_WORK = 1_000_000;

  private final List<RequirementQuestion> questions;
  private final long work;
  private final WorkBudget budget;
  private final ResultStore results;
  private boolean started;

  QuestionRound(Machine machine, List<RequirementQuestion> questions, long work) {
    this.questions = questions;
    this.work = work;
    budget = new WorkBudget(work);
    Machine posed = RequirementQuestion.posed(machine, questions);
    results =
        new ResultStore(
            new DefectMachine(posed, posed), OptionalLong.empty(), budget, tally -> review());
  }

  /**
   * Runs the engine on a thread of its own, after the leads.
   *
   * @param meanwhile is called again and again on this thread, and returns once its token is
   *     cancelled
   */
  void run(
      Engine engine,
      List<Stimulus> leads,
      CancellationToken end,
      Consumer<CancellationToken> meanwhile) {
    started = true;
    DeepTask<?> task =
        DeepTask.start(
            "covey-search",
            () -> {
              leads.forEach(results::offer);
              engine.run(results);
              budget.stop();
            });
    try {
      while (!task.await(POLL_MILLIS) && !end.isCancelled()) {
        BitSet open = results.open();
        meanwhile.accept(
            () -> end.isCancelled() || budget.isOver() || !open.equals(results.open()));
        review();
      }
    } finally {
      budget.stop();
    }
    // An engine that is slow to stop is left behind.
    boolean ended;
    do {
      ended = task.await((long) (Tuning.GRACE_SECONDS * 1e3));
    } while (!ended && !end.isCancelled());
    results.close();
  }

  /** Proofs alone. The prover's work counts as the default engine counts it. */
  void prove(ResultStore results) {
    new BriefExhaustion(EXHAUSTION_WORK).run(results);
    RangeSplitting.prove(results, work / 8);
    try (Prover prover = new Prover(results.machine())) {
      results.onStop(prover::interrupt);
      for (boolean more = true; more && !results.isOver(); ) {
        long before = prover.spent();
        more = prover.advance(results);
        results.spend(Tuning.SOLVER_UNIT * (prover.spent() - before));
      }
      results.open().stream().forEach(goal -> results.note(goal, prover.tried(goal)));
    }
  }

  private void review() {
    if (started && results.open().stream().noneMatch(this::matters)) {
      budget.stop();
    }
  }

  /** A violation settles a requirement, and a proof of any one deadline settles its lateness. */
  private boolean matters(int goal) {
    RequirementQuestion question = questions.get(goal);
    BitSet open = results.open();
    for (int other = 0; other < questions.size(); other++) {
      RequirementQuestion known = questions.get(other);
      if (!open.get(other) && known.inquiry().equals(question.inquiry())) {
        boolean isProved = results.verdict(other, false).status() == Status.UNREACHABLE;
        if (known.kind() == RequirementQuestion.Kind.VIOLATION
            ? !isProved
            : isProved && known.kind() == question.kind()) {
          return false;
        }
      }
    }
    return !question.inquiry().isRefuted();
  }

  /** Whether a violation of it is among the open questions. Any thread may ask. */
  boolean seeksViolation(Inquiry inquiry) {
    return results.open().stream()
        .mapToObj(questions::get)
        .anyMatch(
            each ->
                each.inquiry().equals(inquiry)
                    && each.kind() == RequirementQuestion.Kind.VIOLATION);
  }

  /** The shortest run that does what the question at this place asks. */
  Optional<Stimulus> runOf(int question) {
    return results.candidates().stream()
        .filter(test -> test.covered().get(question))
        .map(Candidate::stimulus)
        .min(Comparator.comparingLong(Stimulus::steps));
  }

  Verdict answerTo(int question) {
    return results.verdict(question, runOf(question).isPresent());
  }

  long steps() {
    return budget.steps();
  }

  Optional<String> monitorFault(Machine plain) {
    return MonitorFaults.in(results, plain);
  }
}
