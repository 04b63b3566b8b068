package org.covey.simulink.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.simulink.action.Evaluator;
import org.covey.simulink.action.Labels;
import org.covey.simulink.action.MatlabFunction;
import org.covey.simulink.action.Routine;
import org.covey.simulink.action.Step;
import org.covey.simulink.action.StepParser;
import org.covey.simulink.action.StepWriter;
import org.covey.simulink.action.Syntax;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Namer;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.file.Node;

/** A chart's graphical, MATLAB, truth table and Simulink functions. */
final class ChartFunctions {
  private final Translation chart;
  private final Lines definitions = new Lines();
  private final Map<Node, MatlabFunction> written = new HashMap<>();
  private final Map<Node, Routine> flows = new HashMap<>();

  ChartFunctions(Translation chart) {
    this.chart = chart;
  }

  static boolean isGraphical(Node function) {
    return Tree.isFunction(function)
        && !function.get("eml", "isEML").equals("1")
        && !TruthTable.isOne(function)
        && function.get("simulink", "blockName").isEmpty();
  }

  /** Graphical functions that nothing calls are kept, since their transitions are goals. */
  Lines finish() {
    for (Node function : chart.tree().all(ChartFunctions::isGraphical)) {
      chart.attempt(
          function,
          () ->
              flow(
                  function,
                  StepParser.header(function.get("labelString")).parameters().stream()
                      .<Datum>map(name -> Tensor.of(Term.real(0)))
                      .toList()));
    }
    return definitions;
  }

  List<Datum> call(Node function, List<Datum> arguments, Evaluator caller) {
    if (isGraphical(function)) {
      return flow(function, arguments).call(arguments, caller);
    } else if (!function.get("simulink", "blockName").isEmpty()) {
      return chart
          .connections()
          .simulinkFunction(function, typed(function, arguments))
          .call(arguments, caller);
    }
    return written.computeIfAbsent(function, this::read).call(arguments, caller);
  }

  private MatlabFunction read(Node function) {
    Rules rules =
        function.get("eml", "isEML").equals("1")
            ? new Rules(true, chart.rules().saturates(), false)
            : chart.rules();
    List<StepParser.Definition> text =
        TruthTable.isOne(function)
            ? List.of(TruthTable.read(function, rules))
            : StepParser.functions(function.get("eml", "script"));
    return MatlabFunction.of(
        text,
        new MatlabFunction.Home(
            new ChartScope(chart, function),
            rules,
            chart.script(),
            definitions,
            name -> declared(function, name)));
  }

  private Optional<Node> dataOf(Node function, String name) {
    return function.children("data").stream()
        .filter(data -> data.get("name").equals(name))
        .findFirst();
  }

  private Optional<Datum> declared(Node function, String name) {
    return dataOf(function, name).flatMap(chart.data()::declared);
  }

  /** Parameters without a type take the arguments'. */
  private List<Datum> typed(Node function, List<Datum> arguments) {
    List<String> names = StepParser.header(function.get("labelString")).parameters();
    Routine.requireCount(names.size(), arguments.size());
    return IntStream.range(0, names.size())
        .mapToObj(i -> declared(function, names.get(i)).orElse(arguments.get(i).blank()))
        .toList();
  }

  private Routine flow(Node function, List<Datum> arguments) {
    Routine known = flows.get(function);
    if (known != null) {
      return known;
    }
    StepParser.Header header = StepParser.header(function.get("labelString"));
    Namer namer = chart.script().namer().inner();
    List<Datum> parameters =
        Routine.parameters(header.parameters(), typed(function, arguments), namer);
    List<Datum> types =
        header.results().stream()
            .map(
                name ->
                    dataOf(function, name)
                        .map(chart.data()::initialOf)
                        .orElse(Tensor.of(Term.real(0))))
            .toList();
    boolean returns = Routine.isOneScalar(types);
    List<Datum> results =
        returns ? Routine.parameters(header.results(), types, namer) : new ArrayList<>();
    Lines start = new Lines();
    for (int i = 0; i < types.size() && !returns; i++) {
      results.add(chart.data().local(header.results().get(i), types.get(i)));
      StepWriter.store(results.get(i), types.get(i), chart.rules(), start);
    }
    bind(function, header.parameters(), parameters);
    bind(function, header.results(), results);
    if (chart.rules().isMatlab()) {
      addTemporaries(function);
    }
    for (Node data :
        chart.tree().members(function, member -> member.get("scope").equals("TEMPORARY_DATA"))) {
      StepWriter.store(chart.data().of(data), chart.data().initialOf(data), chart.rules(), start);
    }
    Routine routine =
        new Routine(chart.script().namer().function(header.name()), parameters, results, returns);
    flows.put(function, routine);

    Lines body =
        (start.isEmpty()
                ? new Lines()
                : new Lines().add("entry:" + start.compact(StateWriter.WIDTH)))
            .add(new StateWriter(chart).contents(function));
    String result =
        returns
            ? " -> " + results.get(0).tensor().text() + ": " + results.get(0).tensor().typeText()
            : "";
    definitions.paragraph(new Lines().braced("flow " + routine.signature() + result, body));
    return routine;
  }

  private void addTemporaries(Node function) {
    Tree tree = chart.tree();
    for (Node transition : tree.members(function, member -> member.kind().equals("transition"))) {
      for (Step step :
          Step.walk(
                  Labels.transition(transition.get("labelString"), chart.rules())
                      .conditionActions())
              .toList()) {
        for (Syntax target :
            step instanceof Step.Assign assign ? assign.targets() : List.<Syntax>of()) {
          if (target instanceof Syntax.Name name
              && tree.find(function, name.path(), node -> true).isEmpty()) {
            tree.addTemporary(function, name.name());
          }
        }
      }
    }
  }

  private void bind(Node function, List<String> names, List<Datum> variables) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      chart
          .data()
          .bind(
              dataOf(function, name).orElseThrow(() -> new Refusal(name + " is not declared")),
              variables.get(i));
    }
  }
}
