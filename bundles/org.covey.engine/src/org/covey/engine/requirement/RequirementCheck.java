package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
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
import org.covey.engine.EngineProgress;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.check.MonitorFaults;
import org.covey.engine.check.ShortTraces;
import org.covey.engine.falsify.Falsifier;
import org.jspecify.annotations.Nullable;

/**
 * Proves or refutes requirements, all within one budget. The falsifier and the default engine take
 * turns, each first briefly, and each turn works on all that is still open.
 */
public final class RequirementCheck {
  /** The falsifier's first turn ends after so many runs in a row that violate nothing new. */
  private static final long FIRST_PATIENCE = 1000;

  private final Machine plain;
  private final Machine flagged;
  private final Variable stopping;
  private final List<Inquiry> inquiries;
  private final List<Inquiry> numeric;
  private final CheckAllowance allowance;
  private final CancellationToken cancellation;
  private final Witnesses witnesses;
  private final long seed;
  private @Nullable Falsifier falsifier;
  private int round;

  private RequirementCheck(
      Machine plain, List<Requirement> formal, SearchOptions options, CancellationToken token) {
    this.plain = plain;
    allowance = new CheckAllowance(options, token);
    cancellation = token;
    seed = options.seed();
    witnesses = new Witnesses(plain);
    stopping = Variable.of("$stopping", Variable.Role.SCRATCH, Domain.of(Type.BOOL), Location.NONE);
    flagged = plain.toBuilder().rewrite(flagging(stopping)::stmt).build();
    inquiries = formal.stream().map(Inquiry::new).toList();
    numeric = inquiries.stream().filter(each -> comparesNumbers(each.requirement)).toList();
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
    falsify(allowance.forFalsifier(0.4, 0.4, FIRST_PATIENCE));
    ask(known, 0.1, 0.5);
    falsify(allowance.forFalsifier(isPlant ? 0.3 : 0.05, 0.65, Long.MAX_VALUE));
    ask(nearestMisses(), 0.6, 0.85);
    ask(List.of(), 0.1, 0.93);
    List<RequirementVerdict> verdicts = inquiries.stream().map(this::verdict).toList();
    return new Contradictions(plain, seed, allowance.deadline())
        .addedTo(verdicts, inquiries.stream().map(each -> each.requirement).toList());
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

  /** Other requirements give the falsifier nothing to steer by. */
  private static boolean comparesNumbers(Requirement requirement) {
    return requirement.property().orElseThrow().formula().atoms().stream()
        .flatMap(atom -> Trees.find(atom.value(), Expr.Compare.class).stream())
        .anyMatch(compare -> compare.left().type() != Type.BOOL);
  }

  private void falsify(Falsifier.Limits limits) {
    BitSet open = new BitSet();
    IntStream.range(0, numeric.size())
        .filter(i -> numeric.get(i).mayBeViolated())
        .forEach(open::set);
    if (open.isEmpty() || cancellation.isCancelled()) {
      return;
    }
    if (falsifier == null) {
      falsifier =
          new Falsifier(plain, numeric.stream().map(each -> each.requirement).toList(), seed);
    }
    falsifier.search(open, limits, allowance.threads());
    for (int i : open.stream().filter(falsifier::hasViolated).toArray()) {
      Inquiry inquiry = numeric.get(i);
      Stimulus run = falsifier.violation(i, allowance.deadline());
      witnesses.violation(inquiry.requirement, run).ifPresent(inquiry::refute);
    }
  }

  private Optional<Stimulus> nearestMiss(Inquiry inquiry) {
    return falsifier == null || !inquiry.mayBeViolated() || !numeric.contains(inquiry)
        ? Optional.empty()
        : falsifier.nearestMiss(numeric.indexOf(inquiry));
  }

  private List<Stimulus> nearestMisses() {
    return numeric.stream().flatMap(each -> nearestMiss(each).stream()).toList();
  }

  /** One run of the engine on every open question. */
  private void ask(List<Stimulus> leads, double share, double end) {
    List<RequirementQuestion> questions =
        inquiries.stream().flatMap(each -> each.questions(stopping).stream()).toList();
    if (questions.isEmpty() || cancellation.isCancelled()) {
      return;
    }
    Generation found =
        Generator.extend(
            RequirementQuestion.posed(flagged, questions),
            List.of(),
            leads,
            allowance.forEngine(share, end, round++),
            EngineProgress.NONE,
            cancellation);
    Optional<String> failure = MonitorFaults.in(found, plain);
    for (int i = 0; i < questions.size(); i++) {
      RequirementQuestion question = questions.get(i);
      Verdict answer = found.suite().verdicts().get(i);
      if (question.inquiry().isRefuted()) {
        continue;
      }
      if (answer.status() == Status.COVERED
          && question.kind() != RequirementQuestion.Kind.TRIGGER) {
        follow(question, ShortTraces.firstRun(found.suite(), i));
      } else if (answer.status() == Status.UNREACHABLE && failure.isPresent()) {
        String reason = "checking the requirements " + failure.get();
        question.inquiry().note(question, new Verdict(answer.goal(), Status.UNDECIDED, reason));
      } else {
        question.inquiry().note(question, answer);
      }
    }
  }

  /** The run does what the question asks. */
  private void follow(RequirementQuestion question, Stimulus found) {
    Inquiry inquiry = question.inquiry();
    Requirement requirement = inquiry.requirement;
    Machine alone = RequirementQuestion.posed(flagged, List.of(question));
    Stimulus run = ShortTraces.shortened(alone, found, allowance.deadline());
    witnesses.violation(requirement, run).ifPresent(inquiry::refute);
    if (inquiry.isRefuted()) {
      return;
    } else if (question.kind() == RequirementQuestion.Kind.VIOLATION) {
      throw new IllegalStateException("a trace does not violate " + requirement.name());
    }
    inquiry.noteLate(question.patience(), run);
    Lasso.in(plain, requirement, run)
        .or(() -> Lasso.in(plain, requirement, found))
        .ifPresent(lasso -> inquiry.refute(witnesses.endlessWait(requirement, lasso)));
  }

  private RequirementVerdict verdict(Inquiry inquiry) {
    Requirement requirement = inquiry.requirement;
    String doubt = inquiry.doubt();
    return inquiry
        .decided()
        .or(() -> inquiry.lateRun().map(run -> witnesses.longWait(requirement, doubt, run)))
        .or(
            () ->
                nearestMiss(inquiry)
                    .map(run -> witnesses.nearMiss(requirement, doubt, run, runsOf(inquiry))))
        .orElseGet(() -> new RequirementVerdict(requirement.name(), Result.UNDECIDED, doubt));
  }

  private long runsOf(Inquiry inquiry) {
    return Objects.requireNonNull(falsifier).runs(numeric.indexOf(inquiry));
  }
}
