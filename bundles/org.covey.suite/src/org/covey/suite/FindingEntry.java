package org.covey.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.interpret.Outcome;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;

/**
 * A defect of the model.
 *
 * @param kind {@code gap}, {@code overlap}, {@code dead-column}, {@code fault}, {@code invariant},
 *     {@code overflow}, {@code unchecked}, {@code dead-code} or {@code stand-in}
 * @param witness values that show it, each a number or a label
 * @param box for a gap, the conditions of a column that would fill it
 * @param reachable from reset: {@code yes}, {@code no} or {@code undecided}
 * @param initial the free state that the trace starts from
 * @param trace the held inputs that lead to it from reset, each with its {@code repeat}
 * @param test the suite's test that shows it, or empty
 */
public record FindingEntry(
    String kind,
    String table,
    List<String> columns,
    Map<String, Object> witness,
    List<Side> box,
    String message,
    String reachable,
    Map<String, Object> initial,
    List<Map<String, Object>> trace,
    String test,
    String source,
    int line,
    int character,
    String block)
    implements PlaceEntry {

  public static final String OVERFLOW_MESSAGE = "signed arithmetic overflows and wraps around";

  /** The kind of what was left open. */
  public static final String UNCHECKED = "unchecked";

  /** The kind of a likely reason why much of the model is unreachable. */
  public static final String DEAD_CODE = "dead-code";

  /** The kind that names the parts of the model that the test replaces. */
  public static final String STAND_IN = "stand-in";

  private static final String FAULT = "fault";
  private static final String OVERFLOW = "overflow";

  /** A test with more rows than this is not copied into the suite's file as a trace. */
  private static final int LONGEST_COPY = 10_000;

  /** A column that marks any of these rows for the variable. */
  public record Side(String variable, List<String> rows) {}

  /** What the tests run into, once for each place, with the first test that does. */
  static List<FindingEntry> of(List<TestCase> tests, LoadedModel model) {
    Path path = model.source().path();
    Map<Object, FindingEntry> found = new LinkedHashMap<>();
    for (TestCase test : tests) {
      if (test.replay().outcome() instanceof Outcome.Fault fault) {
        Stimulus run = test.stimulus().cutTo(test.replay().steps());
        found.computeIfAbsent(fault, key -> of(fault, run, test.name(), model));
      }
      for (Location at : test.replay().overflows()) {
        found.putIfAbsent(at, seen(OVERFLOW, OVERFLOW_MESSAGE, test.name(), at, path));
      }
    }
    return List.copyOf(found.values());
  }

  /** A fault, with the run that ends in it. The test is empty if the run is none. */
  public static FindingEntry of(Outcome.Fault fault, Stimulus run, String test, LoadedModel model) {
    FindingEntry finding = seen(FAULT, fault.message(), test, fault.at(), model.source().path());
    return !test.isEmpty() && run.holds().size() > LONGEST_COPY
        ? finding
        : finding.withTrace(model, run);
  }

  /** One that no run shows. */
  public static FindingEntry at(Location at, String kind, String message, Path model) {
    return seen(kind, message, "", at, model);
  }

  /** This finding, with the run that leads to it. */
  public FindingEntry withTrace(LoadedModel model, Stimulus stimulus) {
    return withTrace(Presets.write(model, stimulus), traceOf(model, stimulus));
  }

  FindingEntry withTrace(Map<String, Object> presets, List<Map<String, Object>> rows) {
    return new FindingEntry(
        kind, table, columns, witness, box, message, reachable, presets, rows, test, source, line,
        character, block);
  }

  static List<Map<String, Object>> traceOf(LoadedModel model, Stimulus stimulus) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Hold hold : stimulus.holds()) {
      Map<String, Object> row = new LinkedHashMap<>(Map.of(TestRows.REPEAT, hold.repeat()));
      row.putAll(ValueText.toJson(model.machine().inputs(), hold.inputs()));
      rows.add(row);
    }
    return rows;
  }

  private static FindingEntry seen(
      String kind, String message, String test, Location at, Path model) {
    return new FindingEntry(
        kind,
        "",
        List.of(),
        Map.of(),
        List.of(),
        message,
        List.of(UNCHECKED, DEAD_CODE, STAND_IN).contains(kind) ? "undecided" : "yes",
        Map.of(),
        List.of(),
        test,
        PlaceEntry.sourceOf(at, model),
        at.line(),
        at.column(),
        at.block());
  }

  /** A warning does not fail a command. */
  public boolean isWarning() {
    return List.of(OVERFLOW, UNCHECKED, DEAD_CODE, STAND_IN).contains(kind);
  }

  /** Whether people are told of it in another place than the list of findings. */
  public boolean isToldApart() {
    return kind.equals(DEAD_CODE) || kind.equals(STAND_IN);
  }

  public static List<FindingEntry> standInsOf(LoadedModel model) {
    return model.warnings().stream()
        .filter(warning -> warning.severity() == Problem.Severity.STAND_IN_WARNING)
        .map(warning -> at(warning.at(), STAND_IN, warning.message(), model.source().path()))
        .toList();
  }

  public boolean isFault() {
    return kind.equals(FAULT);
  }

  /** The words that name the invariant or requirement that it refutes, or else none. */
  public String claim() {
    return List.of(InvariantEntry.KIND, RequirementEntry.KIND).contains(kind)
        ? StringUtils.substringBefore(message, "' is refuted. ")
        : "";
  }
}
