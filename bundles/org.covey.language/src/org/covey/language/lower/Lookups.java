package org.covey.language.lower;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.NumberFormulas;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.model.Expression;

/** Lowers linear interpolation in a constant table, without loops, so that it can be solved. */
final class Lookups {
  private static final DataType REAL = DataType.of(Type.F64);

  /** Where an input falls: in which interval of its breakpoints, and how far along. */
  private record Axis(long[] breakpoints, Local input, Local interval, Local fraction) {}

  private final Invocation call;
  private final Code code;
  private final List<Axis> axes = new ArrayList<>();
  private final List<Stmt> steps = new ArrayList<>();

  private Lookups(Invocation call) {
    this.call = call;
    code = call.code();
  }

  static Value lower(Invocation call, List<String> inputs) {
    List<String> parameters = new ArrayList<>(inputs);
    inputs.forEach(input -> parameters.add(input + "s"));
    parameters.addAll(List.of("table", "extrapolate"));
    return new Lookups(call.takes(parameters, parameters.size() - 1)).lower(inputs);
  }

  private Value lower(List<String> inputs) {
    Lowering lowering = call.lowering();
    boolean extrapolates = call.constant("extrapolate", DataType.of(Type.BOOL)).orElse(0L) != 0;
    List<Expr> arguments = new ArrayList<>();
    for (String input : inputs) {
      arguments.add(
          lowering.conversions().store(call.value(input), REAL, input, call.argument(input)));
      addAxis(input, extrapolates);
    }
    List<Integer> shape = axes.stream().map(axis -> axis.breakpoints().length).toList();
    Expression written = call.argument("table");
    Elements elements = Elements.of(written, call.expressions());
    elements.expect(shape, written, lowering.report());
    Variable table =
        Variable.of(
                lowering.source().textOf(written),
                Variable.Role.CONSTANT,
                Domain.of(Type.F64),
                code.at())
            .withShape(shape)
            .withInitial(elements.constants(REAL.withShape(shape), "a table's value", lowering));
    steps.add(code.giveBack(interpolate(table, 0, code.int32(0))));
    Procedure procedure =
        new Procedure("lookup", axes.stream().map(Axis::input).toList(), Type.F64)
            .serving(Procedure.Duty.LOOKUP, table.name());
    lowering.define(procedure, code.sequence(steps));
    return Value.of(new Expr.Call(procedure, arguments, code.at()));
  }

  /** The doubles of an argument, which must rise. */
  static long[] breakpoints(Invocation call, String parameter) {
    Expression written = call.argument(parameter);
    Elements elements = Elements.of(written, call.expressions());
    long[] points =
        elements.constants(REAL.withShape(elements.shape()), "a breakpoint", call.lowering());
    boolean usable = elements.shape().size() == 1 && points.length > 1;
    for (int i = 1; i < points.length; i++) {
      usable &= Relation.LT.test(Type.F64, points[i - 1], points[i]);
    }
    if (!usable) {
      throw call.lowering().reject(written, "breakpoints are two or more rising numbers");
    }
    return points;
  }

  private void addAxis(String input, boolean extrapolates) {
    long[] points = breakpoints(call, input + "s");
    Axis axis =
        new Axis(
            points,
            new Local(input, Type.F64),
            new Local(input + " interval", Type.I32),
            new Local(input + " fraction", Type.F64));
    axes.add(axis);
    if (!extrapolates) {
      Expr kept =
          NumberFormulas.saturate(
              code, code.get(axis.input()), point(axis, 0), point(axis, points.length - 1));
      steps.add(code.assign(axis.input(), kept));
    }
    steps.add(locate(axis, 0, points.length - 2));
  }

  private Expr point(Axis axis, int index) {
    return code.constant(Type.F64, axis.breakpoints()[index]);
  }

  private Stmt locate(Axis axis, int first, int last) {
    Expr input = code.get(axis.input());
    if (first < last) {
      int middle = (first + last + 1) / 2;
      return code.when(
          code.compare(Relation.LT, input, point(axis, middle)),
          locate(axis, first, middle - 1),
          locate(axis, middle, last));
    }
    Expr start = point(axis, first);
    Expr width = code.binary(BinaryOp.SUBTRACT, point(axis, first + 1), start);
    return code.sequence(
        code.assign(axis.interval(), code.int32(first)),
        code.assign(
            axis.fraction(),
            code.binary(BinaryOp.DIVIDE, code.binary(BinaryOp.SUBTRACT, input, start), width)));
  }

  /** Interpolates along the axes from this one on, within the row that the earlier ones chose. */
  private Expr interpolate(Variable table, int dimension, Expr row) {
    if (dimension == axes.size()) {
      return code.load(table, row);
    }
    Axis axis = axes.get(dimension);
    Expr start = code.binary(BinaryOp.MULTIPLY, row, code.int32(axis.breakpoints().length));
    Expr index = code.binary(BinaryOp.ADD, start, code.get(axis.interval()));
    Expr next = code.binary(BinaryOp.ADD, index, code.int32(1));
    Expr low = held("low", interpolate(table, dimension + 1, index));
    Expr high = held("high", interpolate(table, dimension + 1, next));
    Expr fraction = code.get(axis.fraction());
    Expr rise = code.binary(BinaryOp.MULTIPLY, code.binary(BinaryOp.SUBTRACT, high, low), fraction);
    // At the last breakpoint, rounding could miss the table's own value.
    return code.choose(
        code.compare(Relation.EQ, fraction, code.real(1)),
        high,
        code.binary(BinaryOp.ADD, low, rise));
  }

  private Expr held(String name, Expr value) {
    Local local = new Local(name, Type.F64);
    steps.add(code.assign(local, value));
    return code.get(local);
  }
}
