package org.covey.engine.equivalence;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.interpret.PureEvaluator;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.jspecify.annotations.Nullable;

/** Runs two machines as their front ends made them, in the interpreter, whose word alone counts. */
final class PairedRun {
  private final MachinePair pair;
  private final Machine miter;
  private final PureEvaluator evaluator;

  PairedRun(MachinePair pair, Machine miter) {
    this.pair = pair;
    this.miter = miter;
    evaluator = new PureEvaluator(miter);
  }

  /** Where the machines first part in a run of the miter, if they do. */
  Optional<Divergence> divergenceIn(Stimulus run) {
    Stimulus ofFirst = fed(pair.first(), run);
    Stimulus ofSecond = fed(pair.second(), run);
    Interpreter first = new Interpreter(pair.first().machine());
    Interpreter second = new Interpreter(pair.second().machine());
    Outcome one = first.reset(ofFirst.presetValues(), Observer.NONE);
    Outcome other = second.reset(ofSecond.presetValues(), Observer.NONE);
    Iterator<long[]> firstInputs = steps(ofFirst);
    Iterator<long[]> secondInputs = steps(ofSecond);
    List<Comparer> comparers = pair.outputs().stream().map(Comparer::new).toList();
    List<Divergence.Values> outputs = new ArrayList<>();
    long steps = 0;
    while (firstInputs.hasNext() && one.isRunning() && other.isRunning() && outputs.isEmpty()) {
      steps++;
      one = first.step(firstInputs.next(), Observer.NONE);
      other = second.step(secondInputs.next(), Observer.NONE);
      if (one instanceof Outcome.Normal && other instanceof Outcome.Normal) {
        comparers.forEach(each -> each.compare(first, second, outputs));
      }
    }
    boolean isExcluded = one instanceof Outcome.Excluded || other instanceof Outcome.Excluded;
    boolean endAlike =
        one.equals(other) || (one instanceof Outcome.Fault && other instanceof Outcome.Fault);
    return isExcluded || (endAlike && outputs.isEmpty())
        ? Optional.empty()
        : Optional.of(
            new Divergence(
                new Divergence.Ending(ofFirst.cutTo(steps), one),
                new Divergence.Ending(ofSecond.cutTo(steps), other),
                outputs));
  }

  private static Iterator<long[]> steps(Stimulus run) {
    return new Iterator<>() {
      private int hold;
      private long taken;

      @Override
      public boolean hasNext() {
        return hold < run.holds().size();
      }

      @Override
      public long[] next() {
        Hold current = run.holds().get(hold);
        taken = (taken + 1) % current.repeat();
        hold += taken == 0 ? 1 : 0;
        return current.inputs();
      }
    };
  }

  private Stimulus fed(Counterpart side, Stimulus run) {
    evaluator.setState(miter.layout().initialMemory(run.presetValues()));
    long[] presets = values(feeds(side, side.machine().presets()));
    List<Supplier<OptionalLong>> inputs = feeds(side, side.machine().inputs());
    List<Hold> holds = new ArrayList<>();
    for (Hold hold : run.holds()) {
      for (int i = 0; i < hold.inputs().length; i++) {
        evaluator.setInput(i, hold.inputs()[i]);
      }
      holds.add(new Hold(values(inputs), hold.repeat()));
    }
    return Stimulus.of(presets, holds);
  }

  private List<Supplier<OptionalLong>> feeds(Counterpart side, List<Port> ports) {
    return ports.stream().map(port -> evaluator.prepare(side.feedOf(port))).toList();
  }

  private static long[] values(List<Supplier<OptionalLong>> feeds) {
    return feeds.stream().mapToLong(feed -> feed.get().orElseThrow()).toArray();
  }

  /** Works out whether two outputs differ only when one has changed, as few do in a long run. */
  private final class Comparer {
    private final OutputPair outputs;
    private Divergence.@Nullable Values last;

    Comparer(OutputPair outputs) {
      this.outputs = outputs;
    }

    void compare(Interpreter first, Interpreter second, List<Divergence.Values> differing) {
      long one = first.valueOf(outputs.first());
      long other = second.valueOf(outputs.second());
      if (last == null || last.first() != one || last.second() != other) {
        last = new Divergence.Values(outputs, one, other);
        Expr differs =
            outputs
                .differs()
                .apply(
                    Miter.CODE.constant(outputs.first().domain().type(), one),
                    Miter.CODE.constant(outputs.second().domain().type(), other));
        long answer =
            differs instanceof Expr.Const known
                ? known.value()
                : evaluator.prepare(differs).get().orElseThrow();
        if (answer != 0) {
          differing.add(last);
        }
      }
    }
  }
}
