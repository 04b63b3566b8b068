package org.covey.language.lower;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Type;

/** The names that the language defines, with a line of help for each. */
public final class BuiltinNames {
  /** Where a function may be called. */
  public enum Site {
    ANYWHERE,
    STATE,
    BLOCK,
    CLAIM
  }

  /** A built-in function. */
  public record Entry(String signature, Site site, String help) {
    public String name() {
      return signature.substring(0, signature.indexOf('('));
    }
  }

  /** In a claim, FRET's name for "this is the first step", unless the model declares it. */
  public static final String FIRST_STEP = "FTP";

  /** What temporal operators count, besides events. */
  public static final List<String> UNITS = List.of("tick", "sec", "msec", "usec");

  private static final ImmutableMap<String, Type> TYPES =
      ImmutableMap.<String, Type>builder()
          .put("bool", Type.BOOL)
          .put("int8", Type.I8)
          .put("uint8", Type.U8)
          .put("int16", Type.I16)
          .put("uint16", Type.U16)
          .put("int32", Type.I32)
          .put("uint32", Type.U32)
          .put("int64", Type.I64)
          .put("uint64", Type.U64)
          .put("single", Type.F32)
          .put("double", Type.F64)
          .buildOrThrow();

  private static final List<Entry> FUNCTIONS =
      List.of(
          anywhere("abs(x)", "The size of x."),
          anywhere("min(a, b)", "The lesser number."),
          anywhere("max(a, b)", "The greater number."),
          anywhere("sign(x)", "-1, 0 or 1."),
          anywhere("saturate(x, low, high)", "x, kept from low to high."),
          anywhere("mod(a, b)", "The remainder that has the sign of b."),
          anywhere("floor(x)", "Rounds down."),
          anywhere("ceil(x)", "Rounds up."),
          anywhere("truncate(x)", "Rounds towards zero."),
          anywhere("round(x)", "Rounds to the nearest, halves away from zero."),
          anywhere("sqrt(x)", "The square root."),
          anywhere("pow(x, y)", "x to the power y."),
          anywhere("exp(x)", "e to the power x."),
          anywhere("log(x)", "The natural logarithm."),
          anywhere("log10(x)", "The logarithm to base 10."),
          anywhere("sin(x)", "The sine, of radians."),
          anywhere("cos(x)", "The cosine, of radians."),
          anywhere("tan(x)", "The tangent, of radians."),
          anywhere("asin(x)", "The inverse sine."),
          anywhere("acos(x)", "The inverse cosine."),
          anywhere("atan(x)", "The inverse tangent."),
          anywhere("atan2(y, x)", "The angle of the point (x, y)."),
          anywhere("sinh(x)", "The hyperbolic sine."),
          anywhere("cosh(x)", "The hyperbolic cosine."),
          anywhere("tanh(x)", "The hyperbolic tangent."),
          anywhere("lookup(x, xs, table, extrapolate: false)", "Interpolates in a 1-D table."),
          anywhere(
              "lookup2(x, y, xs, ys, table, extrapolate: false)",
              "Interpolates in a 2-D table, which has a row for each of xs."),
          anywhere("select(condition, a, b)", "As condition ? a : b, but not a decision to cover."),
          anywhere("time()", "Seconds since the first step."),
          anywhere("in(State)", "Whether the state is active."),
          anywhere("send(EVENT, State)", "Broadcasts a local event, to one state if it is given."),
          anywhere("print(\"format\", values)", "Prints, with %d, %f and %g; \\n ends a line."),
          anywhere(
              "cover(\"block\", \"outcome\", condition, enable: true, criterion: \"block\")",
              "States the goal that the condition holds here."),
          anywhere(
              "coverIntervals(\"block\", x, xs, y, ys, enable: true)",
              "States a goal for each interval of the breakpoints; y and ys may be left out."),
          state("after(n, unit)", "At least n ticks, events or seconds since entry."),
          state("before(n, unit)", "Fewer than n ticks, events or seconds since entry."),
          state("at(n, unit)", "Exactly n ticks, events or seconds since entry."),
          state("every(n, unit)", "A multiple of n ticks, events or seconds since entry."),
          state("temporalCount(unit)", "The ticks, events or seconds since entry."),
          state("duration(condition)", "Seconds for which the condition has held in this state."),
          state("count(condition)", "Wake-ups since the condition came to hold in this state."),
          block(
              "c(\"file.c\", step: \"function\", input: x)",
              "Runs a C controller's step, and gives its first output."),
          block("port(block, \"name\")", "Another output of a block that is a C controller."),
          block("delay(x, initial: 0)", "x as it was in the step before."),
          block(
              "integrator(x, initial: 0, low, high, reset)",
              "The sum of x times the period over the steps before this one."),
          block(
              "integral(x, initial: 0, low, high)",
              "The continuous integral of x, by the period's solver."),
          block("changed(x, initial: 0)", "Whether x differs from the step before."),
          block("rose(x, initial: 0)", "Whether x is greater than in the step before."),
          block("fell(x, initial: 0)", "Whether x is less than in the step before."),
          new Entry("previous(x, initial)", Site.CLAIM, "x at the end of the step before."),
          new Entry(
              "change(x, initial)",
              Site.CLAIM,
              "How far x has moved, up or down, since the step before."),
          claim("rate(x)", "How far x has moved since the step before, per second."),
          claim("held(x, time)", "Whether x has kept each value for at least so long."),
          claim("persisted(n, condition)", "It holds now, and did in each of the n steps before."),
          claim("occurred(n, condition)", "It holds now, or did in one of the n steps before."),
          claim("persists(n, condition)", "It holds now, and will in each of the next n steps."),
          claim("occurs(n, condition)", "It holds now, or will in one of the next n steps."),
          claim("prevOcc(p, q)", "q held when p last did, if it ever did."),
          claim("nextOcc(p, q)", "q will hold when p next does, if it ever does."),
          claim("once(condition)", "It holds now, or did in some step before."),
          claim("historically(condition)", "It holds now, and did in every step before."),
          claim("preBool(initial, x)", "The bool x in the step before, or at first the initial."),
          claim("preInt(initial, x)", "The integer x in the step before, or at first the initial."),
          claim(
              "preReal(initial, x)", "The number x in the step before, or at first the initial."));

  private BuiltinNames() {}

  /** Each is also a function that converts to the type. */
  public static Map<String, Type> types() {
    return TYPES;
  }

  public static String nameOf(Type type) {
    return TYPES.entrySet().stream()
        .filter(entry -> entry.getValue() == type)
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  public static List<Entry> functions() {
    return FUNCTIONS;
  }

  public static Optional<Entry> function(String name) {
    return FUNCTIONS.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }

  private static Entry anywhere(String signature, String help) {
    return new Entry(signature, Site.ANYWHERE, help);
  }

  private static Entry state(String signature, String help) {
    return new Entry(signature, Site.STATE, help);
  }

  private static Entry claim(String signature, String help) {
    return new Entry(signature, Site.CLAIM, help);
  }

  private static Entry block(String signature, String help) {
    return new Entry(signature, Site.BLOCK, help);
  }
}
