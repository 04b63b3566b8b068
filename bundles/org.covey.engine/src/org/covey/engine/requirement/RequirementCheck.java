package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.RequirementVerdict.Result;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.core.task.CancellationToken;
import org.covey.engine.auto.AutoEngine;
import org.covey.engine.check.ShortTraces;
import org.covey.engine.falsify.Falsifier;
import org.covey.engine.run.WorkBudget;

/**
 * Proves or refutes requirements, all within one budget. Short turns of the falsifier, the search
 * and the prover settle most, and leave fewer monitors for the long run of them all together.
 */
public final class RequirementCheck {
  /** The falsifier's first turn ends after so many runs in a row that violate nothing new. */
  private static final long FIRST_PATIENCE = 1000;

  private static final long FIRST_SEARCH_WORK = 150_000;
  private static final long FIRST_PROOF_WORK = 20_000_000;
  private static final double SHARES_PER_PROOF = 4;
  private static final long MOST_SPLITTING_WORK = 400_000_000;

  private final Machine plain;
  private final Machine flagged;
  private final Variable stopping;
  private final List<Inquiry> inquiries;
  private final CheckAllowance allowance;
  private final Falsification falsification;
  private final Witnesses witnesses;
  private final long seed;
  private Optional<String> failure = Optional.empty();

  private RequirementCheck(
      Machine plain, List<Requirement> formal, SearchOptions options, CancellationToken token) {
    this.plain = plain;
    allowance = new CheckAllowance(options, token);
    seed = options.seed();
    witnesses = new Witnesses(plain);
    stopping = Variable.of("$stopping", Variable.Role.SCRATCH, Domain.of(Type.BOOL), Location.NONE);
    flagged = plain.toBuilder().rewrite(flagging(stopping)::stmt).build();
    inquiries = formal.stream().map(Inquiry::new).toList();
    falsification = new Falsification(plain, inquiries, allowance, seed);
  }

  /**
   * A verdict for each of the requirements, in their order.
   *
   * @param plain as the front end made it
   * @param known runs to try before any other search by the engine
   * @param options of which only the budget, the effort and the seed matter
   */
  public static List<RequirementVerdict> decide(
      Machine plain,
      List<Requirement> requirements,
      List<Stimulus> known,
      SearchOptions options,
      CancellationToken cancellation) {
    List<Requirement> formal = requirements.stream().filter(Requirement::isFormal).toList();
    Iterator<RequirementVerdict> verdicts =
        formal.isEmpty()
            ? Collections.emptyIterator()
            : new RequirementCheck(plain, formal, options, cancellation).run(known).iterator();
    List<RequirementVerdict> all = new ArrayList<>();
    for (Requirement each : requirements) {
      all.add(
          each.isFormal()
              ? verdicts.next()
              : new RequirementVerdict(
                  each.name(), Result.INFORMAL, "It has no sentence or formula to check."));
    }
    return all;
  }

  private List<RequirementVerdict> run(List<Stimulus> known) {
    boolean isPlant = plain.layout().variables().stream().anyMatch(each -> each.type().isFloat());
    falsify(0.3, FIRST_PATIENCE, allowance.until(0.4));
    ask(
        open(),
        Math.min(FIRST_SEARCH_WORK, allowance.work(0.1)),
        round -> round.run(new AutoEngine(seed, false), known, allowance.until(0.5), any -> {}));
    proveApart(isPlant ? 0.55 : 0.65);
    if (isPlant) {
      split(allowance.until(0.7));
    }
    if (!allowance.isTimed()) {
      falsify(isPlant ? 0.3 : 0.05, Long.MAX_VALUE, allowance.until(1));
    }
    List<RequirementQuestion> asked = open();
    runAll(asked, 0.5, isPlant);
    // Only a late response raises new questions, about longer deadlines.
    if (open().stream().anyMatch(each -> asked.stream().noneMatch(each::isSameAs))) {
      runAll(open(), 0.1, isPlant);
    }
    List<RequirementVerdict> verdicts = inquiries.stream().map(this::verdict).toList();
    return new Contradictions(plain, seed, allowance.until(1))
        .addedTo(verdicts, inquiries.stream().map(each -> each.requirement).toList());
  }

  private void falsify(double share, long patience, CancellationToken end) {
    falsification.search(
        any -> true,
        new Falsifier.Limits(new WorkBudget(allowance.work(share)), patience, end),
        allowance.threads());
  }

  private List<RequirementQuestion> open() {
    return inquiries.stream().flatMap(each -> each.questions(stopping).stream()).toList();
  }

  /** The state of one requirement's monitors would only add cases to the proof of another. */
  private void proveApart(double lastShare) {
    Set<Variable> known = Set.copyOf(plain.layout().variables());
    List<List<RequirementQuestion>> groups = new ArrayList<>(List.of(new ArrayList<>()));
    for (Inquiry inquiry : inquiries) {
      List<RequirementQuestion> own = inquiry.questions(stopping);
      if (own.stream().anyMatch(question -> question.hasStateBeyond(known))) {
        groups.add(own);
      } else {
        groups.get(0).addAll(own);
      }
    }
    groups.removeIf(List::isEmpty);
    for (int i = 0; i < groups.size(); i++) {
      // Most proofs are quick, so one may take the share of a few, but not that of all the rest.
      double part = Math.min(1, SHARES_PER_PROOF / (groups.size() - i));
      CancellationToken end = allowance.forPartUntil(part, lastShare);
      long work = allowance.work(0.5 * Math.min(1, SHARES_PER_PROOF / groups.size()));
      if (!end.isCancelled()) {
        ask(
            groups.get(i),
            Math.min(FIRST_PROOF_WORK, work),
            round -> round.run(round::prove, List.of(), end, any -> {}));
      }
    }
  }

  /** Splitting gives up at once where it has no hope, so it can be given much work. */
  private void split(CancellationToken end) {
    long work = Math.min(MOST_SPLITTING_WORK, allowance.work(4));
    if (!end.isCancelled()) {
      ask(
          open(),
          work,
          round ->
              round.run(results -> RangeSplitting.prove(results, work), List.of(), end, any -> {}));
    }
  }

  /** The default engine, with the falsifier beside it if time is what counts. */
  private void runAll(List<RequirementQuestion> questions, double share, boolean isPlant) {
    CancellationToken end = allowance.until(0.9);
    if (end.isCancelled()) {
      return;
    }
    ask(
        questions,
        allowance.work(share),
        round ->
            round.run(
                new AutoEngine(seed + 1, allowance.isTimed()),
                falsification.nearestMisses(),
                end,
                turn -> {
                  if (allowance.isTimed()) {
                    falsification.searchBeside(round, turn, isPlant);
                  }
                }));
  }

  private static Rewriter flagging(Variable stopping) {
    return new Rewriter() {
      @Override
      public Stmt stmt(Stmt stmt) {
        Code code = new Code(stmt.at());
        return stmt.kind() == Stmt.Kind.STOP
            ? code.sequence(code.assign(stopping, code.bool(true)), stmt)
            : super.stmt(stmt);
      }
    };
  }

  private void ask(List<RequirementQuestion> questions, long work, Consumer<QuestionRound> how) {
    if (questions.isEmpty()) {
      return;
    }
    QuestionRound round = new QuestionRound(flagged, questions, work);
    how.accept(round);
    failure = failure.or(() -> round.monitorFault(plain));
    for (int i = 0; i < questions.size(); i++) {
      RequirementQuestion question = questions.get(i);
      Inquiry inquiry = question.inquiry();
      Verdict answer = round.answerTo(i);
      if (inquiry.isRefuted()) {
        continue;
      }
      if (answer.status() == Status.UNDECIDED) {
        inquiry.noteTried(question, round.steps(), answer.reason());
      } else if (answer.status() == Status.UNREACHABLE
          || question.kind() == RequirementQuestion.Kind.TRIGGER) {
        inquiry.note(question, answer);
      } else {
        follow(question, round.runOf(i).orElseThrow());
      }
    }
  }

  /** The run does what the question asks. */
  private void follow(RequirementQuestion question, Stimulus found) {
    Inquiry inquiry = question.inquiry();
    Requirement requirement = inquiry.requirement;
    Machine alone = RequirementQuestion.posed(flagged, List.of(question));
    Stimulus run = ShortTraces.shortened(alone, found, allowance.until(1));
    witnesses.violation(requirement, run).ifPresent(inquiry::refute);
    if (inquiry.isRefuted()) {
      return;
    } else if (question.kind() == RequirementQuestion.Kind.VIOLATION) {
      throw new IllegalStateException("a trace does not violate " + requirement.name());
    }
    inquiry.noteLate(question.patience(), run);
    Lasso.in(plain, requirement, run, allowance.until(1))
        .or(() -> Lasso.in(plain, requirement, found, allowance.until(1)))
        .ifPresent(lasso -> inquiry.refute(witnesses.endlessWait(requirement, lasso)));
  }

  private RequirementVerdict verdict(Inquiry inquiry) {
    Requirement requirement = inquiry.requirement;
    if (failure.isPresent() && !inquiry.isRefuted()) {
      String reason = "Checking the requirements " + failure.get() + ".";
      return new RequirementVerdict(requirement.name(), Result.UNDECIDED, reason);
    }
    String doubt = inquiry.doubt();
    return inquiry
        .decided()
        .or(() -> inquiry.lateRun().map(run -> witnesses.longWait(requirement, doubt, run)))
        .or(() -> falsification.nearMiss(inquiry))
        .orElseGet(() -> new RequirementVerdict(requirement.name(), Result.UNDECIDED, doubt));
  }
}
