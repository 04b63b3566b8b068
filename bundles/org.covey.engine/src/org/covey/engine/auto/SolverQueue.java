package org.covey.engine.auto;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.covey.core.bytecode.Branches;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.ResultStore;
import org.covey.engine.smt.StepSolver;
import org.jspecify.annotations.Nullable;

/** Puts the search's questions to the solver. One thread asks and collects; one makes it work. */
final class SolverQueue implements AutoCloseable {
  record Answer(SolverQuery question, Optional<Stimulus> found, long work, long nanos) {}

  /** What a question costs even if it folds away. */
  private static final long LEAST_WORK = 2000;

  private static final int WAITING_QUESTIONS = 2;
  private static final int MOST_SOLVERS = 4;

  private final ResultStore results;
  private final BlockingQueue<SolverQuery> questions = new LinkedBlockingQueue<>();
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();

  /** The one that was used longest ago comes first. */
  private final Map<Branches, StepSolver> solvers = new LinkedHashMap<>(MOST_SOLVERS, 1, true);

  private volatile @Nullable StepSolver working;

  SolverQueue(ResultStore results) {
    this.results = results;
    results.onStop(this::interrupt);
  }

  private void interrupt() {
    StepSolver solver = working;
    if (solver != null) {
      solver.interrupt();
    }
  }

  boolean wantsQuestion() {
    return questions.size() < WAITING_QUESTIONS;
  }

  void ask(SolverQuery question) {
    questions.add(question);
  }

  @Nullable Answer nextAnswer() {
    return answers.poll();
  }

  /** Answers a question, if one comes in time, and returns the solver's work. */
  long work(long patienceMillis) {
    try {
      SolverQuery question = questions.poll(patienceMillis, TimeUnit.MILLISECONDS);
      return question == null ? 0 : answer(question);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 0;
    }
  }

  private long answer(SolverQuery question) {
    long started = System.nanoTime();
    StepSolver solver = solverFor(question.space().branches);
    long before = solver.spent();
    SearchPoint from = question.from();
    Optional<Stimulus> found =
        from == null
            ? solver.reachFromReset(question.targets(), question.steps(), question.work())
            : solver
                .reach(from.state(), question.targets(), question.steps(), question.work())
                .map(holds -> new Stimulus(List.of(), holds));
    long work = LEAST_WORK + solver.spent() - before;
    answers.add(new Answer(question, found, work, System.nanoTime() - started));
    return work;
  }

  private StepSolver solverFor(Branches branches) {
    StepSolver solver =
        solvers.computeIfAbsent(branches, key -> new StepSolver(key.withOutcomeGoals()));
    working = solver;
    if (results.workBudget().isOver()) {
      solver.interrupt();
    }
    if (solvers.size() > MOST_SOLVERS) {
      solvers.remove(solvers.keySet().iterator().next()).close();
    }
    return solver;
  }

  @Override
  public void close() {
    solvers.values().forEach(StepSolver::close);
  }
}
