package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;

/**
 * Compiles any formula whose windows are bounded, by judging it anew at each of the last steps, a
 * bit for each. What has not happened yet counts as favourable, so a bit is clear only once the
 * formula has failed there. A window takes a number of shifts that is logarithmic in its length.
 */
final class RecentSteps {
  private static final int MOST_STEPS = 4096;

  /** Up to here each bit is a boolean, which a prover follows more easily than a word. */
  private static final int FEW_STEPS = 12;

  /** Over some steps: whether the left side goes through them all, and the operator's value. */
  private record Stretch(List<Expr> through, List<Expr> value, long length) {}

  /**
   * How an operator is swept over its window.
   *
   * @param exists whether it is an until or a since, and not the dual
   * @param fill the value at steps that have not come
   */
  private record Sweep(boolean exists, boolean ahead, boolean fill) {}

  private final MonitorCode out;
  private final Code code;
  private final PastOperators past;
  private final Temporal formula;
  private final long horizon;
  private final Type word;
  private final int words;
  private final Map<Expr, List<Expr>> histories = new HashMap<>();

  RecentSteps(MonitorCode out, PastOperators past, Temporal formula) {
    this.out = out;
    this.past = past;
    this.formula = formula;
    code = out.code();
    horizon = Horizon.of(formula, true, true);
    long span = horizon + Horizon.of(formula, false, true);
    if (span > MOST_STEPS) {
      throw out.refusal(
          "its nested windows need a buffer of %d steps, and the limit is %d; shorten them, or say it with persisted or historically"
              .formatted(span, MOST_STEPS));
    }
    word = span < FEW_STEPS ? Type.BOOL : Type.U64;
    words = (int) (span / word.bits()) + 1;
  }

  void require(Expr demand, Expr now, Obligations into) {
    List<Expr> history = history(demand);
    List<Expr> demands = join(true, history, youngest(horizon + 1));
    into.violations.add(failure(demands, false, now));
    if (Horizon.canOwe(formula)) {
      into.debts.add(failure(demands, true, now));
    }
    into.pending.add(isAnySet(join(true, history, youngest(horizon))));
  }

  private Obligations.Failure failure(List<Expr> demands, boolean ends, Expr now) {
    List<Expr> failed = join(true, demands, inverse(valueOf(formula, ends)));
    Expr zero = code.constant(Type.I64, 0);
    Expr trigger = now instanceof Expr.Const ? now : oldest(failed, now);
    return new Obligations.Failure(out.held(isAnySet(failed)), trigger, zero);
  }

  /** The step of the highest bit that is set. */
  private Expr oldest(List<Expr> bits, Expr now) {
    Local step = new Local("step", Type.I64);
    Local rest = new Local("rest", word);
    for (int i = 0; i < words; i++) {
      Expr youngest =
          code.binary(BinaryOp.SUBTRACT, now, code.constant(Type.I64, (long) i * word.bits()));
      List<Stmt> search = new ArrayList<>(List.of(code.assign(step, youngest)));
      if (word != Type.BOOL) {
        Label found = new Label("found");
        Expr earlier = code.binary(BinaryOp.SUBTRACT, code.get(step), code.constant(Type.I64, 1));
        Stmt shift =
            code.sequence(
                code.assign(rest, shifted(code.get(rest), -1)),
                code.when(code.not(isAnySet(List.of(code.get(rest)))), code.exit(found)),
                code.assign(step, earlier));
        search.add(code.assign(rest, bits.get(i)));
        search.add(code.block(found, code.loop(shift)));
      }
      out.add(code.when(isAnySet(bits.subList(i, i + 1)), code.sequence(search)));
    }
    return out.held(code.get(step));
  }

  private List<Expr> valueOf(Temporal part, boolean ends) {
    if (!part.looksAhead()) {
      Expr value = past.valueOf(part);
      return value instanceof Expr.Const c ? all(c.value() != 0) : history(value);
    }
    return switch (part.kind()) {
      case JUNCTION -> {
        Temporal.Junction f = (Temporal.Junction) part;
        yield join(f.isAnd(), valueOf(f.left(), ends), valueOf(f.right(), ends));
      }
      case UNTIL, RELEASE -> {
        Temporal.Future f = (Temporal.Future) part;
        Sweep sweep =
            new Sweep(f instanceof Temporal.Until, true, !ends || f.atEnd() != AtEnd.FAILS);
        yield over(f.window(), valueOf(f.left(), ends), valueOf(f.right(), ends), sweep);
      }
      case SINCE -> since((Temporal.Since) part, true, ends);
      case NOT -> since((Temporal.Since) ((Temporal.Not) part).operand(), false, ends);
      case ATOM -> throw new IllegalStateException("an atom does not look ahead");
    };
  }

  private List<Expr> since(Temporal.Since f, boolean holds, boolean ends) {
    List<Expr> left = valueOf(holds ? f.left() : Temporal.not(f.left()), ends);
    List<Expr> right = valueOf(holds ? f.right() : Temporal.not(f.right()), ends);
    List<Expr> inRun = history(code.bool(true));
    return over(
        f.window(),
        beforeStart(left, holds, inRun),
        beforeStart(right, holds == f.heldBeforeStart(), inRun),
        new Sweep(holds, false, false));
  }

  private List<Expr> beforeStart(List<Expr> bits, boolean value, List<Expr> inRun) {
    return value ? join(false, bits, inverse(inRun)) : join(true, bits, inRun);
  }

  private List<Expr> over(TimeWindow window, List<Expr> left, List<Expr> right, Sweep sweep) {
    Stretch inside = repeated(new Stretch(left, right, 1), window.high() - window.low() + 1, sweep);
    if (window.low() == 0) {
      return inside.value;
    }
    Stretch lead = repeated(new Stretch(left, all(!sweep.exists), 1), window.low(), sweep);
    return join(sweep.exists, lead.through, moved(inside.value, lead.length, sweep));
  }

  private Stretch repeated(Stretch one, long times, Sweep sweep) {
    if (times == 1) {
      return one;
    }
    Stretch half = repeated(one, times / 2, sweep);
    Stretch even = chained(half, half, sweep);
    return times % 2 == 0 ? even : chained(even, one, sweep);
  }

  private Stretch chained(Stretch first, Stretch second, Sweep sweep) {
    List<Expr> later = join(sweep.exists, first.through, moved(second.value, first.length, sweep));
    return new Stretch(
        join(sweep.exists, first.through, moved(second.through, first.length, sweep)),
        join(!sweep.exists, first.value, later),
        first.length + second.length);
  }

  /** At each step, the value that many steps on in the sweep's direction. */
  private List<Expr> moved(List<Expr> bits, long steps, Sweep sweep) {
    return shifted(bits, sweep.ahead ? steps : -steps, constant(sweep.fill));
  }

  /** Towards the older steps, which have the higher bits. */
  private List<Expr> shifted(List<Expr> bits, long steps, Expr fill) {
    int whole = (int) Math.floorDiv(steps, word.bits());
    int rest = Math.floorMod(steps, word.bits());
    IntFunction<Expr> at = i -> i >= 0 && i < words ? bits.get(i) : fill;
    return each(
        i ->
            rest == 0
                ? at.apply(i - whole)
                : join(
                    false,
                    shifted(at.apply(i - whole), rest),
                    shifted(at.apply(i - whole - 1), rest - word.bits())));
  }

  private Expr shifted(Expr bits, int distance) {
    BinaryOp op = distance > 0 ? BinaryOp.SHIFT_LEFT : BinaryOp.SHIFT_RIGHT;
    return code.binary(op, bits, code.constant(word, Math.abs(distance)));
  }

  /** Bit 0 is the value in this step. Steps before the first are clear. */
  private List<Expr> history(Expr value) {
    return histories.computeIfAbsent(
        value,
        key -> {
          List<Variable> kept =
              Stream.generate(() -> out.state("history", word)).limit(words).toList();
          Expr now = out.held(value);
          Expr newest = word == Type.BOOL ? now : code.choose(now, constant(true), constant(false));
          List<Expr> bits = shifted(each(i -> code.load(kept.get(i))), 1, newest);
          IntStream.range(0, words).forEach(i -> out.next(kept.get(i), bits.get(i)));
          return bits;
        });
  }

  private List<Expr> youngest(long steps) {
    return inverse(shifted(all(true), steps, constant(false)));
  }

  private List<Expr> inverse(List<Expr> bits) {
    return each(i -> code.unary(word == Type.BOOL ? UnaryOp.NOT : UnaryOp.COMPLEMENT, bits.get(i)));
  }

  private List<Expr> join(boolean isAnd, List<Expr> a, List<Expr> b) {
    return each(i -> join(isAnd, a.get(i), b.get(i)));
  }

  private Expr join(boolean isAnd, Expr a, Expr b) {
    if (a.equals(constant(isAnd)) || b.equals(constant(!isAnd))) {
      return b;
    } else if (b.equals(constant(isAnd)) || a.equals(constant(!isAnd))) {
      return a;
    }
    return word == Type.BOOL
        ? new Expr.Logic(isAnd, a, b, code.at())
        : code.binary(isAnd ? BinaryOp.AND : BinaryOp.OR, a, b);
  }

  private Expr isAnySet(List<Expr> bits) {
    Expr any = bits.stream().reduce(constant(false), (a, b) -> join(false, a, b));
    return word == Type.BOOL ? any : code.compare(Relation.NE, any, constant(false));
  }

  private List<Expr> all(boolean value) {
    return each(i -> constant(value));
  }

  private Expr constant(boolean value) {
    return code.constant(word, value ? word.max() : 0);
  }

  private List<Expr> each(IntFunction<Expr> bits) {
    return IntStream.range(0, words)
        .mapToObj(bits)
        .map(value -> value instanceof Expr.Load ? value : out.held(value))
        .toList();
  }
}
