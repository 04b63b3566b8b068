package org.covey.language.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Local;
import org.covey.core.machine.Observations;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.language.model.CallStatement;
import org.covey.language.model.Expression;
import org.covey.language.model.Member;
import org.covey.language.model.StringLiteral;
import org.covey.language.model.Task;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;

/**
 * Lowers {@code cover} and {@code coverIntervals}, with which a model states goals under names of
 * its own. Calls with the same names share their goals.
 */
public final class StatedGoals {
  /** The most combinations of intervals that one call may have as goals. */
  private static final int MOST_CELLS = 4096;

  private static final String CRITERION = "criterion";

  /** An input of a table, and the breakpoints that it lies among. */
  private record Axis(Expr input, long[] points) {
    /** Interval 0 is below the first breakpoint, and the last breakpoint still counts as inside. */
    String words(int interval) {
      Domain numbers = Domain.of(input.type());
      if (interval == 0) {
        return "below " + numbers.format(points[0]);
      }
      String start = numbers.format(points[interval - 1]);
      return interval == points.length
          ? "above " + start
          : "from " + start + " to " + numbers.format(points[interval]);
    }

    Stmt search(Code code, int first, int last, IntFunction<Stmt> found) {
      if (first == last) {
        return found.apply(first);
      }
      int middle = (first + last) / 2;
      return code.when(
          code.compare(
              middle == points.length - 1 ? Relation.LE : Relation.LT,
              input,
              code.constant(input.type(), points[middle])),
          search(code, first, middle, found),
          search(code, middle + 1, last, found));
    }
  }

  private final Lowering lowering;
  private final Map<String, Goal> goals = new LinkedHashMap<>();

  StatedGoals(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Whether it is a call of one of the two, and so does nothing that a test could see. */
  public static boolean isOne(EObject statement) {
    return statement instanceof CallStatement own
        && own.getCall().getFunction().matches("cover|coverIntervals")
        && own.getCall().getArguments().stream()
            .anyMatch(argument -> argument.getValue() instanceof StringLiteral);
  }

  /** Whether it is a task of nothing else, and so no part of what the model does. */
  public static boolean isTaskOfThem(Member member) {
    return member instanceof Task task
        && !task.getBody().isEmpty()
        && task.getBody().stream().allMatch(StatedGoals::isOne);
  }

  public List<Goal> all() {
    return List.copyOf(goals.values());
  }

  Value cover(Invocation call) {
    call.takes(List.of("block", "outcome", "condition", Settings.ENABLE, CRITERION), 3);
    Criterion criterion = criterionOf(call);
    String block = text(call, "block");
    String outcome = text(call, "outcome");
    // The ids of conditions are kept apart from those that the model's decisions have.
    boolean isShared = criterion == Criterion.CONDITION || criterion == Criterion.MCDC;
    String key = (isShared ? Criterion.BLOCK + ":" : "") + block;
    return observation(
        call,
        () ->
            call.code()
                .when(
                    lowering.expressions().bool(call.argument("condition")),
                    probe(call, criterion, key + ":" + outcome, block + ": " + outcome)));
  }

  private Criterion criterionOf(Invocation call) {
    return call.optional(CRITERION).isEmpty()
        ? Criterion.BLOCK
        : Stream.of(Criterion.BLOCK, Criterion.LOOKUP, Criterion.CONDITION, Criterion.MCDC)
            .filter(each -> each.toString().equals(text(call, CRITERION)))
            .findFirst()
            .orElseThrow(
                () ->
                    call.reject(
                        CRITERION, "this is \"block\", \"lookup\", \"condition\" or \"mcdc\""));
  }

  Value coverIntervals(Invocation call) {
    call.takes(List.of("block", "x", "xs", "y", "ys", Settings.ENABLE), 3);
    if (call.optional("y").isPresent() != call.optional("ys").isPresent()) {
      throw call.reject("y and ys go together");
    }
    return observation(
        call,
        () -> {
          List<Stmt> steps = new ArrayList<>();
          List<Axis> axes =
              Stream.of("x", "y")
                  .filter(name -> call.optional(name).isPresent())
                  .map(name -> axis(call, name, steps))
                  .toList();
          if (axes.stream().mapToLong(axis -> axis.points().length + 1L).reduce(1, (a, b) -> a * b)
              > MOST_CELLS) {
            throw call.reject("this would be more than " + MOST_CELLS + " goals");
          }
          steps.add(cells(call, axes, text(call, "block"), text(call, "block") + ": "));
          return call.code().sequence(steps);
        });
  }

  private Axis axis(Invocation call, String name, List<Stmt> steps) {
    Value given = lowering.expressions().value(call.argument(name));
    if (!given.isNumber()) {
      throw call.reject(name, "this must be a number");
    }
    long[] points = Lookups.breakpoints(call, name + "s");
    Expr input = call.code().cast(Type.F64, given.code());
    if (given.code() instanceof Expr.Load && Trees.isHarmless(input)) {
      // A search learns an input's likely values from what it is compared with.
      return new Axis(input, points);
    }
    Local held = new Local("$" + name, Type.F64);
    steps.add(call.code().assign(held, input));
    return new Axis(call.code().get(held), points);
  }

  /** An id has the intervals' numbers, and so outlasts a new value for a breakpoint. */
  private Stmt cells(Invocation call, List<Axis> axes, String key, String label) {
    Axis axis = axes.get(0);
    Code code = call.code();
    Expr input = axis.input();
    return code.when(
        // A NaN is in no interval.
        code.compare(Relation.EQ, input, input),
        axis.search(
            code,
            0,
            axis.points().length,
            i ->
                axes.size() == 1
                    ? probe(call, Criterion.LOOKUP, key + ":" + i, label + axis.words(i))
                    : cells(
                        call,
                        axes.subList(1, axes.size()),
                        key + ":" + i,
                        label + axis.words(i) + ", and ")));
  }

  /** Its expressions have no decisions and no mutants, since the model's behaviour is elsewhere. */
  private Value observation(Invocation call, Supplier<Stmt> probes) {
    call.requireStatement();
    Code code = call.code();
    Stmt body =
        lowering
            .mutations()
            .without(
                () -> {
                  Stmt always = probes.get();
                  return call.optional(Settings.ENABLE)
                      .map(enable -> code.when(lowering.expressions().bool(enable), always))
                      .orElse(always);
                });
    Purity.require(body, call.syntax().getFunction(), lowering);
    return Value.of(code.after(Observations.of(body), code.bool(false)));
  }

  private Stmt probe(Invocation call, Criterion criterion, String key, String label) {
    Code code = call.code();
    return code.probe(
        goals.computeIfAbsent(
            criterion + ":" + Paths.inInstance(call.syntax(), ".", key),
            id ->
                new Goal(id, criterion, Paths.inInstance(call.syntax(), ": ", label), code.at())));
  }

  private static String text(Invocation call, String parameter) {
    Expression argument = call.argument(parameter);
    if (argument instanceof StringLiteral literal && !literal.getValue().isBlank()) {
      return literal.getValue();
    }
    throw call.reject(parameter, "this must be some words in \"double quotes\"");
  }
}
