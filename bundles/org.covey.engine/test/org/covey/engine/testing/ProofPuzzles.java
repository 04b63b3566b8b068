package org.covey.engine.testing;

import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.apply;
import static org.covey.engine.testing.Sketch.increment;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.set;
import static org.covey.engine.testing.Sketch.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.UnaryOp;

/**
 * Seeded machines whose dead goals no range explains, each beside live ones that differ by little.
 * They have few enough states for a {@link StateSpace}.
 */
public final class ProofPuzzles {
  private final Random random;
  private final Sketch sketch = new Sketch();
  private final List<Stmt> step = new ArrayList<>();
  private final Expr.Load key = sketch.input(0, 2);

  private ProofPuzzles(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  private Machine machine() {
    return sketch.machine(step.toArray(Stmt[]::new));
  }

  private void goal(Expr condition) {
    step.add(when(condition, probe("goal " + step.size())));
  }

  private static Expr differ(Expr first, Expr second) {
    return CODE.compare(Relation.NE, first, second);
  }

  /**
   * An alarm passes through timed stages, and a monitor counts for how long it has been on. Its
   * first goal is the longest time, and the next one more. The timer may count down, or only at
   * every few steps.
   */
  public static Machine timed(long seed, int scale) {
    ProofPuzzles puzzle = new ProofPuzzles(seed);
    Random random = puzzle.random;
    Expr.Load stage = puzzle.sketch.state();
    Expr.Load timer = puzzle.sketch.state();
    Expr.Load phase = puzzle.sketch.state();
    Expr.Load monitor = puzzle.sketch.state();
    int stages = 1 + random.nextInt(3);
    int period = random.nextInt(3) == 0 ? 2 + random.nextInt(2) : 1;
    boolean down = random.nextBoolean();
    int[] lengths = random.ints(stages, 17 * scale, 24 * scale).toArray();
    IntFunction<Stmt> enter =
        next ->
            CODE.sequence(
                set(stage, next),
                set(timer, down && next > 0 ? lengths[next - 1] : 0),
                set(phase, 0));
    Stmt chart = when(is(puzzle.key, "==", 1), enter.apply(1));
    for (int i = 1; i <= stages; i++) {
      Stmt count = CODE.assign(timer, apply(timer, down ? BinaryOp.SUBTRACT : BinaryOp.ADD, 1));
      Expr over = down ? is(timer, "<=", 0) : is(timer, ">=", lengths[i - 1]);
      Stmt tick = CODE.sequence(count, when(over, enter.apply(i < stages ? i + 1 : 0)));
      Stmt run =
          period == 1
              ? tick
              : CODE.sequence(increment(phase), when(is(phase, ">=", period), set(phase, 0), tick));
      chart =
          CODE.when(
              is(stage, "==", i),
              random.nextBoolean() ? run : CODE.when(is(puzzle.key, "==", 2), enter.apply(0), run),
              chart);
    }
    int longest = period * IntStream.of(lengths).sum();
    puzzle.step.add(chart);
    puzzle.step.add(
        CODE.when(
            is(stage, "!=", 0),
            when(is(monitor, "<", longest + 5), increment(monitor)),
            set(monitor, 0)));
    puzzle.goal(is(monitor, ">=", longest));
    puzzle.goal(is(monitor, ">", longest));
    return puzzle.machine();
  }

  /** Tokens move between three places. One kind of move may lose one. */
  public static Machine tokens(long seed) {
    ProofPuzzles puzzle = new ProofPuzzles(seed);
    Random random = puzzle.random;
    Expr.Load given = puzzle.sketch.state();
    Expr.Load held = puzzle.sketch.state();
    Expr.Load spent = puzzle.sketch.state();
    int most = 17 + random.nextInt(8);
    Stmt take = CODE.assign(held, apply(held, BinaryOp.SUBTRACT, 1));
    boolean leaks = random.nextInt(3) == 0;
    puzzle.step.add(
        when(
            CODE.and(is(puzzle.key, "==", 1), is(given, "<", most)),
            increment(given),
            increment(held)));
    puzzle.step.add(
        when(
            CODE.and(is(puzzle.key, "==", 2), is(held, ">", 0)),
            take,
            leaks ? when(is(held, "!=", most - 2), increment(spent)) : increment(spent)));
    for (int i = 0; i < 4; i++) {
      int level = most - random.nextInt(4);
      Expr full = CODE.and(is(held, "==", 0), is(given, "==", level));
      puzzle.goal(CODE.and(full, is(spent, "==", level - 1 + random.nextInt(3))));
    }
    return puzzle.machine();
  }

  /** A level follows its target by a limited step, and is kept in the high bits of a word. */
  public static Machine follower(long seed) {
    ProofPuzzles puzzle = new ProofPuzzles(seed);
    Random random = puzzle.random;
    Expr.Load word = puzzle.sketch.state();
    Expr.Load gap = puzzle.sketch.state();
    int top = 20 + random.nextInt(100);
    int rate = 1 + random.nextInt(4);
    Expr level = apply(word, BinaryOp.SHIFT_RIGHT, 4);
    Expr target = CODE.choose(is(puzzle.key, "==", 0), CODE.int32(0), CODE.int32(top));
    puzzle.step.add(CODE.assign(gap, CODE.binary(BinaryOp.SUBTRACT, target, level)));
    puzzle.step.add(
        CODE.when(is(gap, ">", rate), set(gap, rate), when(is(gap, "<", -rate), set(gap, -rate))));
    puzzle.step.add(
        CODE.assign(word, apply(CODE.binary(BinaryOp.ADD, level, gap), BinaryOp.SHIFT_LEFT, 4)));
    puzzle.goal(is(level, "==", top));
    puzzle.goal(is(level, ">", 2 * top));
    puzzle.goal(is(CODE.binary(BinaryOp.MULTIPLY, level, word), ">", 64 * top * top));
    return puzzle.machine();
  }

  /** One input goes down two delay lines, one of them inverted. A stage of one may be stuck. */
  public static Machine delayLines(long seed) {
    ProofPuzzles puzzle = new ProofPuzzles(seed);
    int length = 2 + puzzle.random.nextInt(4);
    int stuck = puzzle.random.nextInt(2 * length);
    List<Expr.Load> plain = Stream.generate(puzzle.sketch::state).limit(length).toList();
    List<Expr.Load> negated = Stream.generate(puzzle.sketch::state).limit(length).toList();
    for (int i = 0; i < length; i++) {
      puzzle.goal(differ(plain.get(i), CODE.unary(UnaryOp.NEGATE, negated.get(i))));
    }
    for (int i = length - 1; i > 0; i--) {
      Stmt shift = CODE.assign(plain.get(i), plain.get(i - 1));
      puzzle.step.add(i == stuck ? when(is(plain.get(i), "!=", 2), shift) : shift);
      puzzle.step.add(CODE.assign(negated.get(i), negated.get(i - 1)));
    }
    puzzle.step.add(CODE.assign(plain.get(0), puzzle.key));
    puzzle.step.add(CODE.assign(negated.get(0), CODE.unary(UnaryOp.NEGATE, puzzle.key)));
    return puzzle.machine();
  }

  /** Stations pass on a token, and work while they have it. One may pass it on too soon. */
  public static Machine tokenRing(long seed) {
    ProofPuzzles puzzle = new ProofPuzzles(seed);
    int size = 3 + puzzle.random.nextInt(2);
    int hasty = puzzle.random.nextInt(3 * size);
    Expr.Load started = puzzle.sketch.state();
    List<Expr.Load> tokens = Stream.generate(puzzle.sketch::state).limit(size).toList();
    List<Expr.Load> busy = Stream.generate(puzzle.sketch::state).limit(size).toList();
    puzzle.step.add(when(is(started, "==", 0), set(started, 1), set(tokens.get(0), 1)));
    for (int i = size - 1; i >= 0; i--) {
      Stmt pass = CODE.sequence(set(tokens.get(i), 0), set(tokens.get((i + 1) % size), 1));
      puzzle.step.add(
          when(
              is(tokens.get(i), "==", 1),
              when(is(puzzle.key, "==", 0), set(busy.get(i), 0)),
              when(is(puzzle.key, "==", 1), set(busy.get(i), 1)),
              when(
                  is(puzzle.key, "==", 2),
                  i == hasty ? pass : when(is(busy.get(i), "==", 0), pass))));
    }
    for (int i = 0; i < size; i++) {
      puzzle.goal(CODE.and(is(busy.get(i), "==", 1), is(busy.get((i + 1) % size), "==", 1)));
    }
    return puzzle.machine();
  }
}
