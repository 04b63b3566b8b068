package org.covey.target.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.TestEntry;
import org.covey.suite.Tolerance;
import org.covey.suite.Tolerances;

/**
 * C code that a model's tests can be run on.
 *
 * @param glue the C that follows the file's own text, and that the settings name
 * @param model the machine whose names and values the tests are written in
 * @param inputs one for each input of the code's machine, in its order
 * @param presets likewise for its presets
 * @param initial the state of the model that the binding speaks of
 * @param initialAt where it does so
 * @param isOtherModel whether the model or its options are not those that the suite was made from
 */
public record Implementation(
    LoadedModel code,
    CSettings settings,
    String glue,
    Machine model,
    List<SignalLink> inputs,
    List<SignalLink> outputs,
    List<SignalLink> presets,
    Set<String> initial,
    Location initialAt,
    boolean isOtherModel) {
  public Implementation ofOtherModel() {
    return new Implementation(
        code, settings, glue, model, inputs, outputs, presets, initial, initialAt, true);
  }

  /** A C model, for tests in its own names. */
  public static Implementation of(LoadedModel code, CSettings settings, Tolerances tolerances) {
    Machine machine = code.machine();
    List<SignalLink> inputs = new ArrayList<>();
    List<SignalLink> outputs = new ArrayList<>();
    machine.inputs().forEach(port -> inputs.add(same(port, inputs.size(), Tolerance.NONE)));
    machine.outputs().forEach(port -> outputs.add(same(port, outputs.size(), tolerances.of(port))));
    Location start = FileErrors.start(code.source().path());
    return new Implementation(
        code,
        // The glue brings the driver in, so the settings must not do so again.
        settings.toBuilder().driver("").build(),
        settings.driverInclusion(),
        machine,
        inputs,
        outputs,
        List.of(),
        Set.of(),
        start,
        false);
  }

  private static SignalLink same(Port port, int index, Tolerance tolerance) {
    return new SignalLink(
        port,
        index,
        port.name(),
        port.name(),
        ValueScaling.none(port.domain(), tolerance),
        port.variable().at());
  }

  /** Refuses a test that presets state of which the binding says nothing. */
  void requireBound(TestEntry test) {
    for (String name : test.initial().keySet()) {
      if (!initial.contains(name)) {
        throw new InputException(
            initialAt,
            "test %s starts with '%s' at %s; say under \"initial\" in a binding where the C code keeps it, or give it null there"
                .formatted(test.name(), name, test.initial().get(name)));
      }
    }
  }
}
