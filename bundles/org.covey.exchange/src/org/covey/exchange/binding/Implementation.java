package org.covey.exchange.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.covey.c.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.model.Values;
import org.covey.exchange.suite.Script;
import org.covey.exchange.suite.TestEntry;
import org.covey.exchange.suite.TestReader;
import org.covey.exchange.suite.Tolerance;
import org.covey.exchange.suite.Tolerances;
import org.covey.exchange.suite.Window;

/**
 * C code that a model's tests can be run on.
 *
 * @param glue the C that follows the file's own text, and that the settings name
 * @param model the machine whose names and values the tests are written in
 * @param inputs one for each input of the code's machine, in its order
 * @param presets likewise for its presets
 * @param initial the state of the model that the binding speaks of
 * @param initialAt where it does so
 */
public record Implementation(
    LoadedModel code,
    CSettings settings,
    String glue,
    Machine model,
    List<Link> inputs,
    List<Link> outputs,
    List<Link> presets,
    Set<String> initial,
    Location initialAt) {

  /** A C model, for tests in its own names. */
  public static Implementation of(LoadedModel code, CSettings settings, Tolerances tolerances) {
    Machine machine = code.machine();
    List<Link> inputs = new ArrayList<>();
    List<Link> outputs = new ArrayList<>();
    machine.inputs().forEach(port -> inputs.add(same(port, inputs.size(), Tolerance.NONE)));
    machine.outputs().forEach(port -> outputs.add(same(port, outputs.size(), tolerances.of(port))));
    Location start = Location.of(code.source().path().toString(), 1, 1);
    return new Implementation(
        code, settings, "", machine, inputs, outputs, List.of(), Set.of(), start);
  }

  private static Link same(Port port, int index, Tolerance tolerance) {
    return new Link(
        port,
        index,
        port.name(),
        port.name(),
        Conversion.none(port.domain(), tolerance),
        port.variable().at());
  }

  /** The row's inputs as the C code takes them. */
  public long[] inputsOf(TestReader.Row row, Script script) {
    long[] values = row.hold().inputs();
    return inputs.stream()
        .mapToLong(link -> converted(link, values[link.index()], link.conversion()::toC, script))
        .toArray();
  }

  /** Warns, once for each input, that the C code gets another value than the model got. */
  public void noteRounding(TestReader.Row row, List<Problem> warnings) {
    for (Link link : inputs) {
      long value = row.hold().inputs()[link.index()];
      if (warnings.stream().noneMatch(warning -> warning.at().equals(link.at()))
          && link.conversion().rounds(value)) {
        warnings.add(
            Problem.warning(
                link.at(),
                "%s cannot hold every value that the tests give '%s', and gets the nearest; near a threshold, the C code may then decide otherwise"
                    .formatted(link.symbol(), link.port().name())));
      }
    }
  }

  /** What passes for an output that the row checks. */
  public Window windowOf(Link output, TestReader.Row row, Script script) {
    return converted(output, row.expected()[output.index()], output.conversion()::window, script);
  }

  private static <T> T converted(Link link, long value, LongFunction<T> convert, Script script) {
    try {
      return convert.apply(value);
    } catch (IllegalArgumentException e) {
      Location row = script.at();
      throw unfit(link, e, row.file() + ":" + row.line());
    }
  }

  private static InputException unfit(Link link, IllegalArgumentException cause, String where) {
    return new InputException(
        link.at(),
        "%s cannot hold '%s' as %s has it: %s"
            .formatted(link.symbol(), link.port().name(), where, cause.getMessage()));
  }

  /** The test's preset state as the C code takes it. */
  public long[] presetsOf(TestEntry test) {
    for (String name : test.initial().keySet()) {
      if (!initial.contains(name)) {
        throw new InputException(
            initialAt,
            "test %s starts with '%s' at %s; say under \"initial\" in a binding where the C code keeps it, or give it null there"
                .formatted(test.name(), name, test.initial().get(name)));
      }
    }
    return presets.stream().mapToLong(link -> presetOf(link, test)).toArray();
  }

  private static long presetOf(Link link, TestEntry test) {
    Port port = link.port();
    Object given = test.initial().get(port.name());
    try {
      if (given == null && port.variable().startsFree()) {
        throw new IllegalArgumentException("its \"initial\" in suite.json gives no value");
      }
      return link.conversion()
          .toC(
              given == null
                  ? port.variable().initial(port.element())
                  : Values.parseWithin(port.domain(), given.toString()));
    } catch (IllegalArgumentException e) {
      throw unfit(link, e, "test " + test.name());
    }
  }
}
