package org.covey.engine.auto;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.covey.core.suite.Stimulus;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.Ledger;
import org.covey.engine.smt.StepSolver;
import org.jspecify.annotations.Nullable;

/**
 * Divides its time between proofs and the search's questions. One thread makes it work; the
 * search's thread asks and collects.
 */
final class Reasoner implements AutoCloseable {
  record Answer(Question question, Optional<Stimulus> found, long work) {}

  /** A unit of the solver's work takes about as long as this many of the search's. */
  private static final long WORK_FACTOR = 6;

  /** What a question costs even if it folds away. */
  private static final long LEAST_QUESTION_WORK = 2000;

  private static final int WAITING_QUESTIONS = 2;
  private static final int PROOFS = 0;
  private static final int QUESTIONS = 1;

  private final Ledger ledger;
  private final BlockingQueue<Question> questions = new LinkedBlockingQueue<>();
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final Map<Terrain, StepSolver> solvers = new HashMap<>();
  private final Shares shares = new Shares(1, 1);
  private volatile @Nullable Prover prover;
  private final AtomicInteger asked = new AtomicInteger();
  private boolean proving = true;

  Reasoner(Ledger ledger) {
    this.ledger = ledger;
  }

  boolean wantsQuestion() {
    return questions.size() < WAITING_QUESTIONS;
  }

  void ask(Question question) {
    questions.add(question);
  }

  @Nullable Answer nextAnswer() {
    return answers.poll();
  }

  int asked() {
    return asked.get();
  }

  /** What was tried to prove the goal unreachable. */
  String tried(int goal) {
    Prover started = prover;
    return started == null ? "no proof was tried" : started.tried(goal);
  }

  /** Does one piece of work and returns its size, which is zero if there was nothing to do. */
  long work(long patienceMillis) {
    boolean mayProve = proving && !ledger.open().isEmpty();
    Question question =
        mayProve && shares.next() == PROOFS ? null : poll(mayProve ? patienceMillis : 0);
    long work = question != null ? answer(question) : mayProve ? prove() : 0;
    shares.charge(question != null ? QUESTIONS : PROOFS, work);
    ledger.spend(work * WORK_FACTOR);
    return work * WORK_FACTOR;
  }

  private @Nullable Question poll(long millis) {
    try {
      return questions.poll(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
  }

  private long prove() {
    Prover current = prover;
    if (current == null) {
      current = new Prover(ledger.machine());
      ledger.onStop(current::interrupt);
      prover = current;
    }
    long before = current.spent();
    proving = current.advance(ledger);
    return 1 + current.spent() - before;
  }

  private long answer(Question question) {
    StepSolver solver = solvers.computeIfAbsent(question.terrain(), this::newSolver);
    long before = solver.spent();
    Point from = question.from();
    Optional<Stimulus> found =
        from == null
            ? solver.reachFromReset(question.targets(), question.steps(), question.work())
            : solver
                .reach(from.state(), question.targets(), question.steps(), question.work())
                .map(holds -> new Stimulus(List.of(), holds));
    long work = LEAST_QUESTION_WORK + solver.spent() - before;
    answers.add(new Answer(question, found, work));
    asked.incrementAndGet();
    return work;
  }

  private StepSolver newSolver(Terrain terrain) {
    StepSolver solver = new StepSolver(terrain.branches.withOutcomeGoals());
    ledger.onStop(solver::interrupt);
    return solver;
  }

  @Override
  public void close() {
    solvers.values().forEach(StepSolver::close);
    Optional.ofNullable(prover).ifPresent(Prover::close);
  }
}
