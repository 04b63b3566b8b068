package org.covey.engine.requirement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.suite.Proof;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.StepFormula;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.range.Ranks;
import org.covey.engine.run.ResultStore;
import org.covey.engine.wording.ProofPremises;
import org.covey.engine.wording.ProofSentence;

/**
 * Proves that no step covers a goal, whatever the state, by halving the ranges of a few inputs
 * until interval arithmetic rules out each box (Moore, 1966). It bounds what a solver cannot
 * follow: long float formulas, lookups, and functions such as the sine.
 */
final class RangeSplitting {
  private static final int MOST_INPUTS = 4;
  private static final int DEEPEST_SPLIT = 72;
  private static final long ENCODING_WORK = 500_000;

  private final Machine machine;
  private final ResultStore results;
  private final Work work = new Work();
  private final Terms terms = new Terms(work);

  private record Box(List<Range> ranges, int depth) {}

  private RangeSplitting(ResultStore results) {
    this.results = results;
    machine = results.machine();
  }

  /** Gives each open goal so much work, in evaluated terms. */
  static void prove(ResultStore results, long share) {
    RangeSplitting splitting = new RangeSplitting(results);
    results.onStop(splitting.work::interrupt);
    if (results.isOver()) {
      return;
    }
    splitting
        .work
        .attempt(ENCODING_WORK, splitting::anyStep)
        .ifPresent(
            step ->
                results.open().stream()
                    .forEach(
                        goal -> splitting.work.attempt(share, () -> splitting.prove(step, goal))));
  }

  private StepFormula anyStep() {
    List<Term> state =
        machine.layout().variables().stream()
            .filter(variable -> variable.role().isState())
            .flatMap(variable -> Port.of(variable).stream())
            .map(
                port ->
                    terms.symbol(port, TermOperator.Symbol.STATE, Range.all(port.domain().type())))
            .toList();
    Encoder encoder = new Encoder(machine, terms);
    StepFormula reset = encoder.reset();
    StepFormula step = encoder.step(state, terms.symbols(machine.inputs(), 1));
    // What reset may cover counts as beyond reach of this method.
    Term beyond = reset.hits().isEmpty() && reset.cut().isFalse() ? step.cut() : terms.bool(true);
    return new StepFormula(step.state(), step.running(), step.hits(), beyond);
  }

  private boolean prove(StepFormula step, int goal) {
    Term covers = terms.or(step.covers(goal, terms), step.cut());
    BoxEvaluator evaluator = new BoxEvaluator(covers, work);
    List<Term> inputs = evaluator.numericInputs();
    if (inputs.isEmpty() || inputs.size() > MOST_INPUTS || !evaluator.hasFloatArithmetic()) {
      return false;
    }
    Deque<Box> pending = new ArrayDeque<>();
    pending.push(new Box(inputs.stream().map(Term::range).toList(), 0));
    while (!pending.isEmpty()) {
      Box box = pending.pop();
      if (evaluator.mayHold(inputs, box.ranges) && !split(box, evaluator, inputs, pending)) {
        return false;
      }
    }
    List<Port> read =
        covers.support().stream()
            .flatMap(
                term ->
                    term.operator() instanceof TermOperator.Symbol symbol && symbol.step() > 0
                        ? Stream.of(symbol.port())
                        : Stream.empty())
            .toList();
    Proof proof = new Proof("splitting ranges", List.of(), ProofPremises.of(machine, read));
    results.proved(goal, ProofSentence.of(proof), proof);
    return true;
  }

  /** Halves the inputs in turn, and says whether it could. */
  private static boolean split(
      Box box, BoxEvaluator evaluator, List<Term> inputs, Deque<Box> pending) {
    for (int turn = box.depth; turn < Math.min(DEEPEST_SPLIT, box.depth + inputs.size()); turn++) {
      int input = turn % inputs.size();
      Range range = box.ranges.get(input);
      if (range.low() < range.high() && evaluator.matters(inputs.get(input))) {
        long middle = middleOf(range);
        for (Range half :
            List.of(new Range(range.type(), range.low(), middle, false), range.above(middle))) {
          List<Range> ranges = new ArrayList<>(box.ranges);
          ranges.set(input, half);
          pending.push(new Box(ranges, turn + 1));
        }
        return true;
      }
    }
    return false;
  }

  /** A rank below the last. A range that is too wide to halve loses its everyday numbers first. */
  private static long middleOf(Range range) {
    Type type = range.type();
    double low = type.decode(range.least());
    double high = type.decode(range.greatest());
    double middle = low / 2 + high / 2;
    if (low >= 0 && high > 8 * Math.max(1, low)) {
      middle = 4 * Math.max(1, low);
    } else if (high <= 0 && low < 8 * Math.min(-1, high)) {
      middle = 4 * Math.min(-1, high);
    }
    long rank = Ranks.of(type, Casts.apply(Type.F64, type, Type.F64.encode(middle)));
    return Math.max(range.low(), Math.min(range.below(range.high()).high(), rank));
  }
}
