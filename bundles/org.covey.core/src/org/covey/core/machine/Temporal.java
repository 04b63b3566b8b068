package org.covey.core.machine;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.source.Location;

/**
 * A formula of metric temporal logic over the values at the ends of steps. Negation stands only on
 * atoms and on {@link Since}: {@link #not} pushes it there.
 */
public sealed interface Temporal {

  enum Kind {
    ATOM,
    NOT,
    JUNCTION,
    SINCE,
    UNTIL,
    RELEASE
  }

  /** What an operator is worth if the run ends before it is settled. */
  enum AtEnd {
    FAILS,
    HOLDS,
    /** Neither it nor its negation fails. */
    OPEN;

    AtEnd negated() {
      return switch (this) {
        case FAILS -> HOLDS;
        case HOLDS -> FAILS;
        case OPEN -> OPEN;
      };
    }
  }

  /** A boolean that needs no other step. */
  record Atom(Expr value, String text) implements Temporal {
    public static final Temporal TRUE = new Atom(new Code(Location.NONE).bool(true), "true");
    public static final Temporal FALSE = new Atom(new Code(Location.NONE).bool(false), "false");

    @Override
    public Kind kind() {
      return Kind.ATOM;
    }
  }

  /** Of an atom or a {@link Since}. */
  record Not(Temporal operand) implements Temporal {
    @Override
    public Kind kind() {
      return Kind.NOT;
    }
  }

  /** And, or or. */
  record Junction(boolean isAnd, Temporal left, Temporal right) implements Temporal {
    @Override
    public Kind kind() {
      return Kind.JUNCTION;
    }
  }

  /**
   * The right side held at a step of the window, and the left at every step after that.
   *
   * @param heldBeforeStart whether the right side counts as true before the first step
   */
  record Since(Temporal left, Temporal right, TimeWindow window, boolean heldBeforeStart)
      implements Temporal {
    @Override
    public Kind kind() {
      return Kind.SINCE;
    }
  }

  /** An operator that looks ahead. */
  sealed interface Future extends Temporal {
    Temporal left();

    Temporal right();

    TimeWindow window();

    AtEnd atEnd();
  }

  /** The right side holds at a step of the window, and the left at every step before that. */
  record Until(Temporal left, Temporal right, TimeWindow window, AtEnd atEnd) implements Future {
    @Override
    public Kind kind() {
      return Kind.UNTIL;
    }
  }

  /** The right side holds at each step of the window, unless the left held at an earlier step. */
  record Release(Temporal left, Temporal right, TimeWindow window, AtEnd atEnd) implements Future {
    @Override
    public Kind kind() {
      return Kind.RELEASE;
    }
  }

  Kind kind();

  default List<Temporal> operands() {
    return switch (kind()) {
      case ATOM -> List.of();
      case NOT -> List.of(((Not) this).operand());
      case JUNCTION -> List.of(((Junction) this).left(), ((Junction) this).right());
      case SINCE -> List.of(((Since) this).left(), ((Since) this).right());
      case UNTIL, RELEASE -> List.of(((Future) this).left(), ((Future) this).right());
    };
  }

  /** Itself and all below it, parents first. */
  default Stream<Temporal> parts() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Temporal::parts));
  }

  /** The different atoms that are not constant, from left to right. */
  default List<Atom> atoms() {
    return parts()
        .filter(part -> part instanceof Atom atom && !(atom.value() instanceof Expr.Const))
        .map(Atom.class::cast)
        .distinct()
        .toList();
  }

  /** Whether its value at a step depends on later steps. */
  default boolean looksAhead() {
    return this instanceof Future || operands().stream().anyMatch(Temporal::looksAhead);
  }

  default Temporal withAtoms(Function<Atom, Temporal> replacement) {
    List<Temporal> parts = operands().stream().map(each -> each.withAtoms(replacement)).toList();
    return switch (kind()) {
      case ATOM -> equals(Atom.TRUE) || equals(Atom.FALSE) ? this : replacement.apply((Atom) this);
      case NOT -> not(parts.get(0));
      case JUNCTION -> junction(((Junction) this).isAnd(), parts.get(0), parts.get(1));
      case SINCE ->
          new Since(
              parts.get(0),
              parts.get(1),
              ((Since) this).window(),
              ((Since) this).heldBeforeStart());
      case UNTIL ->
          new Until(parts.get(0), parts.get(1), ((Until) this).window(), ((Until) this).atEnd());
      case RELEASE ->
          new Release(
              parts.get(0), parts.get(1), ((Release) this).window(), ((Release) this).atEnd());
    };
  }

  static Temporal not(Temporal formula) {
    return switch (formula.kind()) {
      case ATOM ->
          formula.equals(Atom.TRUE)
              ? Atom.FALSE
              : formula.equals(Atom.FALSE) ? Atom.TRUE : new Not(formula);
      case SINCE -> new Not(formula);
      case NOT -> ((Not) formula).operand();
      case JUNCTION -> {
        Junction f = (Junction) formula;
        yield new Junction(!f.isAnd(), not(f.left()), not(f.right()));
      }
      case UNTIL -> {
        Until f = (Until) formula;
        yield new Release(not(f.left()), not(f.right()), f.window(), f.atEnd().negated());
      }
      case RELEASE -> {
        Release f = (Release) formula;
        yield new Until(not(f.left()), not(f.right()), f.window(), f.atEnd().negated());
      }
    };
  }

  static Temporal junction(boolean isAnd, Temporal left, Temporal right) {
    Temporal neutral = isAnd ? Atom.TRUE : Atom.FALSE;
    if (left.equals(not(neutral)) || right.equals(neutral)) {
      return left;
    }
    return left.equals(neutral) || right.equals(not(neutral))
        ? right
        : new Junction(isAnd, left, right);
  }

  static Temporal and(Temporal left, Temporal right) {
    return junction(true, left, right);
  }

  static Temporal or(Temporal left, Temporal right) {
    return junction(false, left, right);
  }

  static Temporal implies(Temporal cause, Temporal effect) {
    return or(not(cause), effect);
  }

  /** Without a bound it is owed by the end of the run. */
  static Temporal until(Temporal left, Temporal right, TimeWindow window) {
    return new Until(left, right, window, window.isBounded() ? AtEnd.OPEN : AtEnd.FAILS);
  }

  static Temporal eventually(TimeWindow window, Temporal operand) {
    return until(Atom.TRUE, operand, window);
  }

  static Temporal always(TimeWindow window, Temporal operand) {
    return not(eventually(window, not(operand)));
  }

  static Temporal next(Temporal operand, AtEnd atEnd) {
    return new Release(Atom.FALSE, operand, TimeWindow.ONE_STEP, atEnd);
  }

  static Temporal once(TimeWindow window, Temporal operand) {
    return new Since(Atom.TRUE, operand, window, false);
  }

  static Temporal historically(TimeWindow window, Temporal operand) {
    return not(once(window, not(operand)));
  }

  /** False in the first step. */
  static Temporal previous(Temporal operand) {
    return operand.equals(Atom.FALSE) ? Atom.FALSE : once(TimeWindow.ONE_STEP, operand);
  }
}
