package org.covey.simulink.block;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.UnaryOp;
import org.covey.simulink.action.Evaluator;
import org.covey.simulink.action.ExpressionParser;
import org.covey.simulink.action.Maths;
import org.covey.simulink.action.Scope;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kind;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Job;

/** Blocks that apply a function to each element of a signal. */
final class Functions {
  /** The functions of the Math block that are not plain names. */
  private static final Map<String, String> FORMULAS =
      Map.of(
          "square",
          "u.*u",
          "magnitude^2",
          "u.*u",
          "10^u",
          "10.^u",
          "reciprocal",
          "1./u",
          "rSqrt",
          "1./sqrt(u)",
          "signedSqrt",
          "sign(u).*sqrt(abs(u))",
          "transpose",
          "u'");

  private Functions() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("Abs", job -> named(job, "abs"));
    catalogue.one("Signum", job -> named(job, "sign"));
    catalogue.one("Sqrt", job -> named(job, job.block().text("Operator", "sqrt")));
    catalogue.one("Math", job -> named(job, job.block().text("Operator", "exp")));
    catalogue.one("Trigonometry", Functions::trigonometry);
    catalogue.one("Rounding", job -> named(job, job.block().text("Operator", "floor")));
    catalogue.one("MinMax", Functions::extreme);
    catalogue.one("Fcn", Functions::formula);
    catalogue.one("Polyval", Functions::polynomial);
    catalogue.one(
        "Quantizer",
        job ->
            job.input(0).zip(job.parameter("QuantizationInterval", "0.5"), Functions::quantized));
    catalogue.one("Saturate", Functions::saturation);
    catalogue.one(
        "Saturation Dynamic", job -> job.fitted(limited(job.input(1), job.input(2), job.input(0))));
    catalogue.one("DeadZone", Functions::deadZone);
    catalogue.one("DataTypeConversion", Functions::converted);
  }

  private static Rules rules(Job job) {
    return new Rules(true, job.conversion().saturates(), false);
  }

  /** Evaluates an expression in which the names of the map stand for signals. */
  static Datum evaluate(Job job, String expression, Map<String, Datum> signals) {
    Scope scope =
        path ->
            Optional.ofNullable(signals.get(String.join(".", path)))
                .or(() -> job.block().workspace().value(path));
    return new Evaluator(scope, rules(job), job.signals().script(), job.signals().script().namer())
        .value(ExpressionParser.parse(expression));
  }

  private static Datum trigonometry(Job job) {
    job.block().require("ApproximationMethod", "None");
    return named(job, job.block().text("Operator", "sin"));
  }

  private static Datum named(Job job, String function) {
    Tensor input = FORMULAS.containsKey(function) ? job.named(0) : job.input(0);
    if (!input.kind().isFloat() && !function.matches("abs|sign|mod|rem")) {
      throw Refusal.unsupported(function + " of a signal that is no float");
    }
    Optional<BinaryOperator<Term>> binary = Maths.binary(function, rules(job));
    if (binary.isPresent()) {
      return job.fitted(input.zip(job.input(1), binary.get()));
    } else if (FORMULAS.containsKey(function)) {
      return job.fitted(evaluate(job, FORMULAS.get(function), Map.of("u", input)).tensor());
    }
    return job.fitted(
        input.map(
            Maths.unary(function, rules(job))
                .orElseThrow(() -> Refusal.unsupported("the function " + function))));
  }

  private static Datum extreme(Job job) {
    BinaryOperator<Term> pick =
        job.block().text("Function", "min").toLowerCase(Locale.ROOT).equals("min")
            ? Terms::least
            : Terms::greatest;
    List<Tensor> given = job.inputs(job.count("Inputs", "1"));
    Kind kind = Decisions.sharedKind(job, given);
    Kind plain = kind.isFloat() || kind.isInteger() ? kind : Kinds.DOUBLE;
    List<Tensor> inputs =
        given.stream().map(u -> u.map(x -> job.conversion().to(plain, x))).toList();
    Tensor result =
        inputs.size() == 1
            ? Tensor.of(inputs.get(0).items().stream().reduce(pick).orElseThrow())
            : inputs.stream().reduce((a, b) -> a.zip(b, pick)).orElseThrow();
    return result.map(x -> Conversion.NEAREST.to(kind, x));
  }

  /** Its brackets index from 1, like its parentheses, and a bare {@code u} is the first element. */
  private static Datum formula(Job job) {
    Tensor input = job.named(0);
    String expression =
        job.block()
            .text("Expr", "sin(u(1)*exp(2.3*(-u(2))))")
            .replace('[', '(')
            .replace(']', ')')
            .replaceAll("\\bu\\b(?!\\s*\\()", "u(1)");
    Kind kind = input.kind().equals(Kinds.SINGLE) ? Kinds.SINGLE : Kinds.DOUBLE;
    return evaluate(job, expression, Map.of("u", input.map(x -> Conversion.NEAREST.to(kind, x))))
        .tensor()
        .map(x -> Conversion.NEAREST.to(kind, x));
  }

  private static Datum polynomial(Job job) {
    Tensor coefficients = job.parameter("Coefs", "[1 2]");
    return job.named(0)
        .map(
            u ->
                coefficients.items().stream()
                    .map(c -> like(u, c))
                    .reduce(
                        (sum, c) ->
                            Terms.binary(BinaryOp.ADD, Terms.binary(BinaryOp.MULTIPLY, sum, u), c))
                    .orElseThrow());
  }

  private static Term like(Term signal, Term parameter) {
    if (!signal.kind().isFloat()) {
      throw Refusal.unsupported("this block on a signal that is no float");
    }
    return Conversion.NEAREST.to(signal.kind(), parameter);
  }

  private static Term quantized(Term u, Term interval) {
    Term step = like(u, interval);
    return Terms.binary(
        BinaryOp.MULTIPLY,
        Terms.unary(UnaryOp.ROUND, Terms.binary(BinaryOp.DIVIDE, u, step)),
        step);
  }

  private static Datum saturation(Job job) {
    job.block().require("UpperLimitSource", "Dialog");
    job.block().require("LowerLimitSource", "Dialog");
    return job.fitted(
        limited(
            job.input(0), job.parameter("LowerLimit", "-0.5"), job.parameter("UpperLimit", "0.5")));
  }

  static Tensor limited(Tensor input, Tensor low, Tensor high) {
    Tensor size = input.largerOf(low).largerOf(high);
    Kind kind = input.kind();
    Kind stored = new Kind.Plain(kind.storage());
    return Tensor.of(
        size.rows(),
        size.columns(),
        i ->
            Terms.saturate(
                    input.get(i).as(stored),
                    Conversion.NEAREST.to(kind, low.get(i)).as(stored),
                    Conversion.NEAREST.to(kind, high.get(i)).as(stored))
                .as(kind));
  }

  private static Datum deadZone(Job job) {
    Tensor input = job.named(0);
    return input.zip(
        limited(input, job.parameter("LowerValue", "-0.5"), job.parameter("UpperValue", "0.5")),
        (u, inside) -> rules(job).apply(BinaryOp.SUBTRACT, u, inside));
  }

  private static Datum converted(Job job) {
    Tensor input = job.input(0);
    Kind kind = job.outputKind().orElse(input.kind());
    if (!job.block().text("ConvertRealWorld", "").startsWith("Stored")) {
      return input.map(x -> job.conversion().to(kind, x));
    }
    return input.map(
        x ->
            job.conversion()
                .to(
                    new Kind.Plain(kind.storage()),
                    x.kind() instanceof Kind.Fixed ? x.as(new Kind.Plain(x.kind().storage())) : x)
                .as(kind));
  }
}
