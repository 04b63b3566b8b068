package org.covey.engine.requirement;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.engine.falsify.Falsifier;
import org.covey.engine.run.WorkBudget;
import org.jspecify.annotations.Nullable;

/** The falsifier's part in a check. It is made when first needed, and keeps what it has learned. */
final class Falsification {
  private static final long DISCRETE_WORK = 20_000_000;

  private final WorkBudget discreteWork = new WorkBudget(DISCRETE_WORK);
  private final Machine plain;
  private final List<Inquiry> numeric;
  private final CheckAllowance allowance;
  private final long seed;
  private final Set<Inquiry> searched = new HashSet<>();
  private @Nullable Falsifier falsifier;

  Falsification(Machine plain, List<Inquiry> inquiries, CheckAllowance allowance, long seed) {
    this.plain = plain;
    this.allowance = allowance;
    numeric = inquiries.stream().filter(each -> comparesNumbers(each.requirement)).toList();
    this.seed = seed;
  }

  private Falsifier falsifier() {
    if (falsifier == null) {
      falsifier =
          new Falsifier(plain, numeric.stream().map(each -> each.requirement).toList(), seed);
    }
    return falsifier;
  }

  /** Other requirements give the falsifier nothing to steer by. */
  private static boolean comparesNumbers(Requirement requirement) {
    return requirement.property().orElseThrow().formula().atoms().stream()
        .flatMap(atom -> Trees.find(atom.value(), Expr.Compare.class).stream())
        .anyMatch(compare -> compare.left().type() != Type.BOOL);
  }

  /** Works on those of the wanted that may still be violated, and refutes what it can. */
  void search(Predicate<Inquiry> wanted, Falsifier.Limits limits, int threads) {
    BitSet open = new BitSet();
    for (int i = 0; i < numeric.size(); i++) {
      Inquiry each = numeric.get(i);
      open.set(i, each.mayBeViolated() && wanted.test(each) && !hasViolated(i));
    }
    if (open.isEmpty() || limits.work().isOver() || limits.cancellation().isCancelled()) {
      return;
    }
    open.stream().mapToObj(numeric::get).forEach(searched::add);
    falsifier().search(open, limits, threads);
    for (int i : open.stream().filter(this::hasViolated).toArray()) {
      Inquiry inquiry = numeric.get(i);
      Stimulus run = falsifier().violation(i, allowance.until(1));
      new Witnesses(plain).violation(inquiry.requirement, run).ifPresent(inquiry::refute);
    }
  }

  /**
   * Until the turn is over, or it finds something. Without floats the engine's own search is the
   * better one, so there it gets little.
   */
  void searchBeside(QuestionRound round, CancellationToken turn, boolean isPlant) {
    long found = violations();
    search(
        round::seeksViolation,
        new Falsifier.Limits(
            isPlant ? new WorkBudget(Long.MAX_VALUE) : discreteWork,
            Long.MAX_VALUE,
            () -> turn.isCancelled() || violations() > found),
        isPlant ? allowance.threads() : 1);
  }

  private long violations() {
    return IntStream.range(0, numeric.size()).filter(this::hasViolated).count();
  }

  private boolean hasViolated(int index) {
    return falsifier != null && falsifier.hasViolated(index);
  }

  List<Stimulus> nearestMisses() {
    return numeric.stream().flatMap(each -> nearestMiss(each).stream()).toList();
  }

  private Optional<Stimulus> nearestMiss(Inquiry inquiry) {
    return searched.contains(inquiry) && inquiry.mayBeViolated()
        ? falsifier().nearestMiss(numeric.indexOf(inquiry))
        : Optional.empty();
  }

  /** The verdict on an undecided one, if there is a run that came near. */
  Optional<RequirementVerdict> nearMiss(Inquiry inquiry) {
    return nearestMiss(inquiry)
        .map(
            run ->
                new Witnesses(plain)
                    .nearMiss(
                        inquiry.requirement,
                        inquiry.doubt(),
                        run,
                        falsifier().runs(numeric.indexOf(inquiry))));
  }
}
