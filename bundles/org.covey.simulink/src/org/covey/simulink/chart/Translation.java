package org.covey.simulink.chart;

import java.util.Optional;
import java.util.function.Supplier;
import org.covey.simulink.action.Frame;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Script;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.file.Node;
import org.covey.simulink.workspace.Workspace;

/** What the parts of one chart's translation share. */
final class Translation {
  private final Job job;
  private final Tree tree;
  private final Rules rules;
  private final Spellings spellings;
  private final Connections connections;
  private final ChartData data;
  private final Events events;
  private final Messages messages;
  private final ChartFunctions functions;
  private final Lines before = new Lines();
  private final Lines after = new Lines();

  @SuppressWarnings(
      "NullAway.Init") // The parts keep this object, and use only what is set before them.
  Translation(Job job, Node chart, boolean isAlone) {
    this.job = job;
    tree = new Tree(chart);
    rules = rulesOf(chart);
    connections = new Connections(job, tree, isAlone);
    spellings = new Spellings(tree, job.block().name(), job.signals().script().namer());
    data = new ChartData(this);
    events = new Events(this);
    messages = new Messages(this);
    functions = new ChartFunctions(this);
  }

  static Rules rulesOf(Node chart) {
    boolean isMatlab =
        chart.get("actionLanguage").equals("2") || chart.get("type").equals("EML_CHART");
    return new Rules(
        isMatlab,
        chart.get("saturateOnIntegerOverflow").equals("1"),
        !isMatlab
            && (chart.get("actionLanguage").equals("1") || chart.get("enableBitOps").equals("1")));
  }

  Job job() {
    return job;
  }

  Script script() {
    return job.signals().script();
  }

  Workspace workspace() {
    return job.block().innerWorkspace();
  }

  Tree tree() {
    return tree;
  }

  Rules rules() {
    return rules;
  }

  Spellings spellings() {
    return spellings;
  }

  Connections connections() {
    return connections;
  }

  ChartData data() {
    return data;
  }

  Events events() {
    return events;
  }

  Messages messages() {
    return messages;
  }

  ChartFunctions functions() {
    return functions;
  }

  /** Statements that run just before the chart does. */
  Lines before() {
    return before;
  }

  /** Statements that run just after it. */
  Lines after() {
    return after;
  }

  /** For one action of the state, function or chart. */
  Frame frame(Node context) {
    return new Frame(new ChartScope(this, context), rules, script());
  }

  <T> Optional<T> attempt(Node place, Supplier<T> work) {
    return job.signals().findings().attempt(job.block().path() + tree.pathOf(place), work);
  }
}
