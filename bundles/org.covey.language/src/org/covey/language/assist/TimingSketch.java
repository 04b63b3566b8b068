package org.covey.language.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.covey.language.formula.FormulaParser;
import org.covey.language.formula.FormulaSpans;
import org.covey.language.model.Binary;
import org.covey.language.model.Expression;
import org.covey.language.model.ScopeKind;
import org.covey.language.model.Sentence;
import org.covey.language.model.Timed;
import org.covey.language.model.TimingKind;
import org.covey.language.syntax.TextToken;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/**
 * An example of what a sentence asks, over {@link #STEPS} steps and not to scale.
 *
 * @param given the signals that the example supposes
 * @param demands what the response then has to do
 * @param measured the steps that the time bound covers
 * @param bound its text; empty if there is none
 * @param meaning the same in words
 */
public record TimingSketch(
    List<Lane> given,
    String response,
    List<Demand> demands,
    int trigger,
    Stretch measured,
    String bound,
    String meaning) {
  public static final int STEPS = 24;

  /** The steps that any time bound is drawn as. */
  public static final int BOUND = 7;

  private static final int TRIGGER = 6;
  private static final int STOP = 16;
  private static final int SCOPE_START = 3;
  private static final int SCOPE_END = 21;

  /** From one step up to, but without, another. */
  public record Stretch(int from, int to) {}

  /** A signal, and where it is true. */
  public record Lane(String label, List<Stretch> high) {}

  /** The response has the value in every step of the stretch, or in at least one. */
  public record Demand(Stretch stretch, boolean value, boolean inEveryStep) {}

  /**
   * A sentence, or a formula that says the same, in texts. Those that it lacks are empty.
   *
   * @param delay how long after the trigger the bound starts
   */
  private record Shape(
      ScopeKind scope,
      String mode,
      String condition,
      boolean isHolding,
      TimingKind timing,
      String delay,
      String bound,
      String stop,
      String response) {}

  /** Empty if the text has an error, or is a formula that no sentence is like. */
  public static Optional<TimingSketch> of(String formula) {
    Function<@Nullable EObject, String> texts =
        part ->
            Optional.ofNullable(part)
                .flatMap(FormulaSpans::of)
                .map(FormulaSpans::whole)
                .map(at -> formula.substring(at.getOffset(), at.getOffset() + at.getLength()))
                .map(TextToken::oneLine)
                .orElse("");
    return FormulaParser.read(formula)
        .tree()
        .flatMap(
            tree ->
                tree instanceof Sentence s ? Optional.of(shapeOf(s, texts)) : shapeOf(tree, texts))
        .map(TimingSketch::drawn);
  }

  private static Shape shapeOf(Sentence s, Function<@Nullable EObject, String> texts) {
    return new Shape(
        s.getScope(),
        texts.apply(s.getMode()),
        texts.apply(s.getCondition()),
        s.isHolding(),
        s.getTiming(),
        "",
        texts.apply(s.getBound()),
        texts.apply(s.getStop()),
        texts.apply(s.getResponse()));
  }

  private static Optional<Shape> shapeOf(
      Expression tree, Function<@Nullable EObject, String> texts) {
    Expression condition = null;
    Expression effect = tree;
    if (tree instanceof Timed all
        && all.getOperator().equals("always")
        && all.getHigh() == null
        && all.getRight() instanceof Binary e
        && e.getOperator().equals("=>")) {
      condition = e.getLeft();
      effect = e.getRight();
    }
    TimingKind timing = TimingKind.IMMEDIATELY;
    String delay = "";
    String bound = "";
    if (effect instanceof Timed timed
        && Set.of("always", "eventually").contains(timed.getOperator())) {
      boolean isAlways = timed.getOperator().equals("always");
      timing = isAlways ? TimingKind.ALWAYS : TimingKind.EVENTUALLY;
      if (timed.getHigh() != null) {
        timing = isAlways ? TimingKind.FOR : TimingKind.WITHIN;
        String unit =
            " "
                + ObjectUtils.firstNonNull(
                    timed.getHigh().getUnit(), timed.getLow().getUnit(), "s");
        bound = texts.apply(timed.getHigh()) + (timed.getHigh().getUnit() == null ? unit : "");
        delay = texts.apply(timed.getLow()) + (timed.getLow().getUnit() == null ? unit : "");
        delay = texts.apply(timed.getLow().getValue()).matches("[0.]+") ? "" : delay;
      }
      effect = timed.getRight();
    }
    if (looksAhead(effect) || (condition != null && looksAhead(condition))) {
      return Optional.empty();
    }
    return Optional.of(
        new Shape(
            ScopeKind.EVERYWHERE,
            "",
            texts.apply(condition),
            true,
            timing,
            delay,
            bound,
            "",
            texts.apply(effect)));
  }

  private static boolean looksAhead(Expression part) {
    return EcoreUtil2.eAllOfType(part, Timed.class).stream()
        .anyMatch(timed -> Set.of("always", "eventually", "until").contains(timed.getOperator()));
  }

  private static TimingSketch drawn(Shape shape) {
    boolean isOnly = shape.scope.getName().startsWith("only");
    TimingKind timing = isOnly ? opposite(shape.timing) : shape.timing;
    boolean value = (shape.timing == TimingKind.NEVER) == isOnly;
    Stretch scope = scopeOf(shape.scope);
    List<Lane> given = new ArrayList<>();
    if (!shape.mode.isEmpty()) {
      given.add(new Lane(shape.mode, modeOf(shape.scope)));
    }
    int trigger = shape.condition.isEmpty() ? scope.from : TRIGGER;
    // Several triggers would each need a window of their own.
    boolean repeats = Set.of(TimingKind.IMMEDIATELY, TimingKind.NEXT).contains(timing);
    int rises = shape.isHolding && !repeats ? 1 : SCOPE_START;
    if (!shape.condition.isEmpty()) {
      given.add(new Lane(shape.condition, List.of(new Stretch(trigger, trigger + rises))));
    }
    if (!shape.stop.isEmpty()) {
      given.add(new Lane(shape.stop, List.of(new Stretch(STOP, STOP + 2))));
    }
    int after = trigger + (shape.isHolding && !shape.condition.isEmpty() ? rises : 1);
    int start = trigger + (shape.delay.isEmpty() ? 0 : SCOPE_START);
    Stretch window = new Stretch(start, trigger + BOUND + 1);
    Stretch rest = new Stretch(trigger, scope.to);
    Demand late = new Demand(new Stretch(window.to, window.to + 1), value, true);
    List<Demand> demands =
        switch (timing) {
          case IMMEDIATELY -> List.of(new Demand(new Stretch(trigger, after), value, true));
          case NEXT -> List.of(new Demand(new Stretch(trigger + 1, after + 1), value, true));
          case FINALLY -> List.of(new Demand(new Stretch(scope.to - 1, scope.to), value, true));
          case ALWAYS, NEVER -> List.of(new Demand(rest, value, true));
          case EVENTUALLY -> List.of(new Demand(rest, value, false));
          case WITHIN -> List.of(new Demand(window, value, false));
          case FOR -> List.of(new Demand(window, value, true));
          case AFTER -> isOnly ? List.of(late) : List.of(new Demand(window, false, true), late);
          case UNTIL -> List.of(new Demand(new Stretch(trigger, STOP), value, true));
          case BEFORE -> List.of(new Demand(new Stretch(trigger, STOP), value, false));
        };
    return new TimingSketch(
        given,
        shape.response,
        demands,
        trigger,
        window,
        shape.bound,
        StringUtils.capitalize(
            when(shape) + shape.response + " " + asked(shape, timing, value) + "."));
  }

  /** The timing that holds outside a scope with {@code only}, of the opposite value. */
  private static TimingKind opposite(TimingKind timing) {
    return switch (timing) {
      case ALWAYS, NEVER -> TimingKind.EVENTUALLY;
      case EVENTUALLY -> TimingKind.ALWAYS;
      case WITHIN -> TimingKind.FOR;
      case FOR -> TimingKind.WITHIN;
      case UNTIL -> TimingKind.BEFORE;
      case BEFORE -> TimingKind.UNTIL;
      case IMMEDIATELY, NEXT, FINALLY, AFTER -> timing;
    };
  }

  private static Stretch scopeOf(ScopeKind kind) {
    return switch (kind) {
      case EVERYWHERE -> new Stretch(0, STEPS);
      case IN, NOT_IN, ONLY_IN -> new Stretch(SCOPE_START, SCOPE_END);
      case AFTER, ONLY_BEFORE -> new Stretch(SCOPE_START, STEPS);
      case BEFORE, ONLY_AFTER -> new Stretch(0, SCOPE_END);
    };
  }

  private static List<Stretch> modeOf(ScopeKind kind) {
    return switch (kind) {
      case EVERYWHERE, IN -> List.of(scopeOf(kind));
      case NOT_IN, ONLY_IN -> List.of(new Stretch(0, SCOPE_START), new Stretch(SCOPE_END, STEPS));
      case AFTER -> List.of(new Stretch(1, SCOPE_START));
      case ONLY_BEFORE -> List.of(new Stretch(SCOPE_START, TRIGGER - 1));
      case BEFORE -> List.of(new Stretch(SCOPE_END, STEPS - 1));
      case ONLY_AFTER -> List.of(new Stretch(SCOPE_END - 2, SCOPE_END));
    };
  }

  private static String when(Shape shape) {
    String scope =
        switch (shape.scope) {
          case EVERYWHERE -> "";
          case IN -> "while %s holds, ";
          case NOT_IN, ONLY_IN -> "while %s does not hold, ";
          case AFTER -> "once %s has ended for the first time, ";
          case ONLY_AFTER -> "until %s has ended for the first time, ";
          case BEFORE -> "until %s first holds, ";
          case ONLY_BEFORE -> "from when %s first holds, ";
        };
    String trigger =
        shape.isHolding ? "in each step with %s, " : "each time that %s comes to hold, ";
    if (shape.condition.isEmpty()) {
      trigger = scope.isEmpty() ? "from the first step, " : "from the start of that, ";
    }
    return scope.replace("%s", shape.mode) + trigger.replace("%s", shape.condition);
  }

  private static String asked(Shape shape, TimingKind timing, boolean value) {
    String must = value ? "must hold " : "must be false ";
    String end = shape.mode.isEmpty() ? "the run" : "the scope";
    String window =
        shape.delay.isEmpty()
            ? shape.bound
            : "from " + shape.delay + " to " + shape.bound + " later";
    return switch (timing) {
      case IMMEDIATELY -> must + "in that same step";
      case NEXT -> must + "one step later";
      case FINALLY -> must + "in the last step of " + end;
      case ALWAYS, NEVER -> must + "to the end of " + end;
      case EVENTUALLY -> must + "at least once by the end of " + end;
      case WITHIN -> must + "at least once " + (shape.delay.isEmpty() ? "within " : "") + window;
      case FOR -> must + (shape.delay.isEmpty() ? "then and for " : "") + window;
      case AFTER ->
          value
              ? "must be false for " + window + ", and hold in the step after"
              : "must not first hold in the step after " + window;
      case UNTIL -> must + "until " + shape.stop + " holds, if that ever comes";
      case BEFORE -> must + "at least once before " + shape.stop + " holds, if that ever comes";
    };
  }
}
