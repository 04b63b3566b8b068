package org.covey.simulink.block;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.simulink.action.ExpressionParser;
import org.covey.simulink.action.Syntax;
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
import org.covey.simulink.diagram.Port;
import org.covey.simulink.diagram.Wiring;

/** Blocks that compare, combine truth values, or choose. */
final class Decisions {
  /** {@link Terms#choose} or {@link Terms#select}. */
  interface Choice {
    Term of(Term condition, Term ifTrue, Term ifFalse);
  }

  private Decisions() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("Logic", Decisions::logic);
    catalogue.one(
        "RelationalOperator",
        job -> compared(job, job.block().text("Operator", ">="), job.input(0), job.input(1)));
    catalogue.one(
        "Compare To Zero",
        job ->
            compared(job, job.block().text("relop", "<="), job.input(0), Tensor.of(Term.real(0))));
    catalogue.one(
        "Compare To Constant",
        job ->
            compared(
                job, job.block().text("relop", "<="), job.input(0), asInput(job, "const", "3")));
    catalogue.one("Interval Test", Decisions::interval);
    catalogue.one("Switch", Decisions::twoWay);
    catalogue.one("MultiPortSwitch", Decisions::multiway);
    catalogue.many("If", Decisions::conditions);
    catalogue.many("SwitchCase", Decisions::cases);
    catalogue.one("Merge", Decisions::merge);
  }

  private static Tensor asInput(Job job, String parameter, String usual) {
    Kind kind = job.input(0).kind();
    return job.parameter(parameter, usual).map(x -> Conversion.NEAREST.to(kind, x));
  }

  private static Tensor truthValued(Job job, Tensor result) {
    Kind kind = job.declaredType().map(type -> type.tensor().kind()).orElse(Kinds.BOOL);
    return result.map(x -> Conversion.NEAREST.to(kind, x));
  }

  private static Tensor compared(Job job, String operator, Tensor left, Tensor right) {
    if (!operator.matches("[<>=~]=|[<>]")) {
      throw Refusal.unsupported("the operator " + operator);
    }
    return truthValued(
        job,
        left.zip(
            right, (a, b) -> Rules.MATLAB.compare(Relation.of(operator.replace('~', '!')), a, b)));
  }

  private static Datum interval(Job job) {
    Tensor input = job.named(0);
    Tensor above =
        input.zip(
            asInput(job, "lowlimit", "-0.5"),
            (u, low) ->
                Rules.MATLAB.compare(
                    job.block().isOn("IntervalClosedLeft", true) ? Relation.GE : Relation.GT,
                    u,
                    low));
    Tensor below =
        input.zip(
            asInput(job, "uplimit", "0.5"),
            (u, high) ->
                Rules.MATLAB.compare(
                    job.block().isOn("IntervalClosedRight", true) ? Relation.LE : Relation.LT,
                    u,
                    high));
    return truthValued(job, above.zip(below, Terms::and));
  }

  private static Datum logic(Job job) {
    String operator =
        job.block().require("Operator", "AND", "OR", "NAND", "NOR", "XOR", "NXOR", "NOT");
    int count = operator.equals("NOT") ? 1 : job.count("Inputs", "2");
    List<Tensor> inputs =
        job.inputs(count).stream().map(input -> input.map(Conversion::truth)).toList();
    BinaryOperator<Term> join =
        operator.endsWith("AND")
            ? Terms::and
            : operator.endsWith("XOR") ? (a, b) -> Terms.compare(Relation.NE, a, b) : Terms::or;
    Tensor joined =
        count == 1 && !operator.equals("NOT")
            ? Tensor.of(inputs.get(0).items().stream().reduce(join).orElseThrow())
            : inputs.stream()
                .reduce((a, b) -> a.zip(b, join))
                .orElseThrow(() -> new Refusal("it has no inputs"));
    return truthValued(job, operator.startsWith("N") ? joined.map(Terms::not) : joined);
  }

  /** The stated type, else the input type that holds all the others. */
  static Kind sharedKind(Job job, List<Tensor> inputs) {
    List<Kind> kinds =
        inputs.stream().filter(u -> !u.get(0).isLoose()).map(Tensor::kind).distinct().toList();
    return job.outputKind()
        .or(() -> kinds.size() > 1 ? Optional.empty() : kinds.stream().findFirst())
        .or(
            () ->
                Stream.of(Kinds.DOUBLE, Kinds.SINGLE)
                    .filter(kind -> kinds.isEmpty() || kinds.contains(kind))
                    .findFirst())
        .or(
            () ->
                kinds.stream()
                    .filter(wide -> kinds.stream().allMatch(other -> holds(wide, other)))
                    .findFirst())
        .orElseThrow(() -> new Refusal("its inputs differ in type; state the output's"));
  }

  private static boolean holds(Kind wide, Kind other) {
    Type type = other.storage();
    return wide instanceof Kind.Plain
        && other instanceof Kind.Plain
        && wide.storage().holds(type.exact(type.min()))
        && wide.storage().holds(type.exact(type.max()));
  }

  static Datum between(Job job, Tensor condition, Datum ifTrue, Datum ifFalse, Choice choice) {
    Iterator<Tensor> others = ifFalse.leaves().iterator();
    if (ifTrue.leaves().size() != ifFalse.leaves().size()) {
      throw new Refusal("its inputs are different buses");
    }
    boolean isOne =
        ifTrue instanceof Tensor a && a.largerOf(ifFalse.tensor()).size() == condition.size();
    Tensor test =
        isOne ? condition : job.site().name(job.block().name() + " condition", condition).tensor();
    return ifTrue.mapLeaves(
        "",
        (leaf, a) -> {
          Tensor b = others.next();
          Kind kind = leaf.isEmpty() ? sharedKind(job, List.of(a, b)) : a.kind();
          Tensor size = a.largerOf(b).largerOf(test);
          return Tensor.of(
              size.rows(),
              size.columns(),
              i ->
                  choice.of(
                      test.get(i),
                      job.conversion().to(kind, a.get(i)),
                      job.conversion().to(kind, b.get(i))));
        });
  }

  private static Datum twoWay(Job job) {
    String criterion =
        job.block().require("Criteria", "u2 >= Threshold", "u2 > Threshold", "u2 ~= 0");
    Tensor control = job.input(1);
    // With a boolean control Simulink ignores the threshold.
    Tensor condition =
        criterion.endsWith("0") || control.kind().equals(Kinds.BOOL)
            ? control.map(Conversion::truth)
            : control.zip(
                job.parameter("Threshold", "0"),
                (u, limit) ->
                    Rules.MATLAB.compare(
                        criterion.contains(">=") ? Relation.GE : Relation.GT,
                        u,
                        threshold(u, limit)));
    return between(job, condition, job.datum(0), job.datum(2), Terms::choose);
  }

  private static Term threshold(Term control, Term limit) {
    Term fitted = Conversion.NEAREST.to(control.kind(), limit);
    if (control.kind().isInteger() && fitted.number() != limit.number()) {
      throw new Refusal("its threshold does not fit its control input's type");
    }
    return fitted;
  }

  private static Datum multiway(Job job) {
    String order =
        job.block()
            .require(
                "DataPortOrder",
                "One-based contiguous",
                "Zero-based contiguous",
                "Specify indices");
    int first = order.startsWith("Zero") || job.block().isOn("zeroidx", false) ? 0 : 1;
    Term control = job.site().name(job.block().name() + " control", whole(job.input(0).scalar()));
    List<Term> tests =
        order.startsWith("Specify")
            ? listed(job, "DataPortIndices", control)
            : IntStream.range(0, job.count("Inputs", "3"))
                .mapToObj(i -> Rules.MATLAB.compare(Relation.EQ, control, Term.real(first + i)))
                .toList();
    boolean hasOwnDefault = job.block().text("DataPortForDefault", "").startsWith("Additional");
    if (tests.size() < 2) {
      throw Refusal.unsupported("a multiport switch with one data input");
    } else if (job.block().text("DiagnosticForDefault", "Error").equals("Error")) {
      job.site()
          .define(
              job.block().name() + " has a port",
              Terms.call("int32", Kinds.INT32, Terms.any(tests)),
              "int32 in 1..1");
    }
    int last = hasOwnDefault ? tests.size() : tests.size() - 1;
    Datum result = job.datum(last + 1);
    for (int i = last - 1; i >= 0; i--) {
      result = between(job, Tensor.of(tests.get(i)), job.datum(i + 1), result, Terms::choose);
    }
    return result;
  }

  private static Term whole(Term control) {
    return control.kind().isFloat()
        ? new Conversion(Conversion.Rounding.TOWARDS_ZERO, true).to(Kinds.INT32, control)
        : control;
  }

  /** For each entry of a list such as <code>{1, [2 3]}</code>, whether the control is in it. */
  private static List<Term> listed(Job job, String parameter, Term control) {
    if (!(ExpressionParser.parse(job.block().text(parameter, "{1}"))
        instanceof Syntax.Matrix list)) {
      throw Refusal.unsupported(parameter + " that is no list in braces");
    }
    return list.rows().stream()
        .flatMap(List::stream)
        .map(
            entry ->
                Terms.any(
                    job.block()
                        .workspace()
                        .evaluate(entry)
                        .tensor()
                        .map(x -> Rules.MATLAB.compare(Relation.EQ, control, x))
                        .items()))
        .toList();
  }

  private static List<Datum> conditions(Job job) {
    Map<String, Datum> inputs = new HashMap<>();
    for (int i = 0; i < job.count("NumInputs", "1"); i++) {
      inputs.put("u" + (i + 1), job.named(i));
    }
    String all =
        job.block().text("IfExpression", "u1 > 0")
            + ","
            + job.block().text("ElseIfExpressions", "");
    List<Term> tests =
        Stream.of(all.split(",(?![^(]*\\))"))
            .filter(text -> !text.isBlank())
            .map(text -> Conversion.truth(Functions.evaluate(job, text, inputs).scalar()))
            .toList();
    return firstOf(job, tests);
  }

  private static List<Datum> cases(Job job) {
    return firstOf(
        job,
        listed(
            job,
            "CaseConditions",
            job.site().name(job.block().name() + " control", whole(job.input(0).scalar()))));
  }

  /** An action signal for each test, and one for none. */
  private static List<Datum> firstOf(Job job, List<Term> tests) {
    Term number = Term.integer(tests.size());
    for (int i = tests.size() - 1; i >= 0; i--) {
      number = Terms.choose(tests.get(i), Term.integer(i), number);
    }
    Term branch = job.site().name(job.block().name() + " branch", number);
    Term isDue =
        job.sampledSite().equals(job.site()) ? Term.truth(true) : job.sampledSite().enable();
    return IntStream.rangeClosed(0, tests.size())
        .<Datum>mapToObj(
            i -> Tensor.of(Terms.and(isDue, Terms.compare(Relation.EQ, branch, Term.integer(i)))))
        .toList();
  }

  /** The output of whichever subsystem ran, else its own last value. */
  private static Datum merge(Job job) {
    job.block().require("AllowUnequalInputPortWidths", "off");
    Tensor written = job.parameter("InitialOutput", "[]");
    Datum[] merged = new Datum[1];
    Datum result =
        job.remember(
            "",
            written.size() == 0 ? Tensor.of(Term.real(0)) : written,
            job.site(),
            () -> merged[0] == null ? job.datum(0) : merged[0]);
    Wiring wiring = job.signals().wiring();
    for (int i = 0; i < job.count("Inputs", "2"); i++) {
      Datum input = job.datum(i);
      Port origin =
          wiring
              .driver(job.block(), i)
              .map(wiring::origin)
              .filter(port -> port.block().is("Outport"))
              .filter(port -> job.signals().callees().callerOf(port.block().parent()).isEmpty())
              .orElseThrow(
                  () ->
                      Refusal.unsupported(
                          "merging anything but the outputs of enabled, triggered and action subsystems"));
      Term ran = job.signals().sites().inside(origin.block().parent()).enable();
      result =
          between(
              job,
              Tensor.of(ran),
              input,
              input.shape().equals(result.shape()) ? result : input.blank(),
              Terms::select);
    }
    merged[0] = job.site().name(job.block().name(), result);
    return merged[0];
  }
}
