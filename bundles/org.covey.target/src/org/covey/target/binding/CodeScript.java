package org.covey.target.binding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.frontend.ValueText;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestReader;
import org.covey.suite.TestScript;
import org.covey.suite.Tolerance;
import org.covey.suite.ToleranceBand;
import org.jspecify.annotations.Nullable;

/**
 * Streams a test in the values that the C code takes. Once a value had to be rounded, the test's
 * expected values answer another question; from there on they are what the model gives for the
 * values that the C code gets.
 */
public final class CodeScript implements AutoCloseable {
  private final Implementation implementation;
  private final TestEntry test;
  private final TestScript script;
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final long[] presets;
  private @Nullable Interpreter model;
  private Outcome outcome = Outcome.RUNNING;
  private boolean isRounded;
  private TestReader.@Nullable Row row;
  private long[] codeInputs = {};
  private long[] modelInputs = {};
  private long left;
  private long @Nullable [] ahead;

  /**
   * Steps with equal inputs and equal expected outputs.
   *
   * @param hold has the inputs of the C code's machine
   * @param expected has the model's outputs
   */
  @SuppressWarnings("ArrayRecordComponent") // As in a hold, the array is never changed.
  public record Row(
      Hold hold, long[] expected, BitSet checked, Map<Integer, Tolerance> tolerances) {
    /** The wider of the cell's and the binding's. */
    Tolerance tolerance(SignalLink output) {
      return tolerances
          .getOrDefault(output.index(), Tolerance.NONE)
          .orWider(
              output.conversion().tolerance(),
              output.port().domain().type(),
              expected[output.index()]);
    }
  }

  public CodeScript(Implementation implementation, SuiteFolder folder, TestEntry test) {
    this.implementation = implementation;
    this.test = test;
    implementation.requireBound(test);
    List<Rounding> start = implementation.presets().stream().map(this::preset).toList();
    presets = start.stream().mapToLong(Rounding::code).toArray();
    if (Stream.concat(implementation.inputs().stream(), implementation.presets().stream())
        .anyMatch(link -> link.conversion().mayRound())) {
      startModel(folder, start);
    }
    script = new TestScript(folder, test, implementation.model());
  }

  private Rounding preset(SignalLink link) {
    Port port = link.port();
    Object given = test.initial().get(port.name());
    return explained(
        link,
        () -> "test " + test.name(),
        () -> {
          if (given == null && port.variable().startsFree()) {
            throw new IllegalArgumentException("its \"initial\" in suite.json gives no value");
          }
          return rounded(
              link,
              given == null
                  ? port.variable().initial(port.element())
                  : ValueText.parseWithin(port.domain(), given.toString()));
        });
  }

  private void startModel(SuiteFolder folder, List<Rounding> start) {
    long[] values = folder.stimulus(test, implementation.model()).presetValues();
    for (int i = 0; i < start.size(); i++) {
      int index = implementation.model().presets().indexOf(implementation.presets().get(i).port());
      if (index >= 0) {
        values[index] = start.get(i).model();
      }
    }
    model = new Interpreter(implementation.model());
    outcome = model.reset(values, Observer.NONE);
  }

  private Rounding rounded(SignalLink link, long value) {
    Rounding rounding = Rounding.of(link.conversion(), value);
    if (!rounding.isExact()) {
      isRounded = true;
      warnings.add(
          Problem.warning(
              link.at(),
              "%s cannot hold every value that the tests give '%s'; after such a value, they expect what the model does with the rounded one"
                  .formatted(link.symbol(), link.port().name())));
    }
    return rounding;
  }

  public long[] presets() {
    return presets.clone();
  }

  /** Null at the end. */
  public @Nullable Row next() {
    if (left == 0 && ahead == null && !readRow()) {
      return null;
    }
    TestReader.Row read = Objects.requireNonNull(row);
    if (!isRounded) {
      while (left > 0 && model != null && outcome.isRunning()) {
        stepModel();
      }
      left = 0;
      return new Row(
          new Hold(codeInputs, read.hold().repeat()),
          read.expected(),
          read.checked(),
          read.tolerances());
    }
    long[] expected = ahead == null ? stepModel() : ahead;
    if (expected == null) {
      warnings.add(
          Problem.warning(
              script.at(),
              "%s is cut short here: with rounded values, the model stops, faults or meets inputs that it excludes"
                  .formatted(test.name())));
      return null;
    }
    long repeat = 0;
    do {
      repeat++;
      ahead = left > 0 ? stepModel() : null;
    } while (Arrays.equals(ahead, expected));
    return new Row(new Hold(codeInputs, repeat), expected, read.checked(), read.tolerances());
  }

  private boolean readRow() {
    TestReader.Row read = script.nextRow();
    if (read == null) {
      return false;
    }
    row = read;
    left = read.hold().repeat();
    modelInputs = read.hold().inputs().clone();
    codeInputs = new long[implementation.inputs().size()];
    for (int i = 0; i < codeInputs.length; i++) {
      SignalLink link = implementation.inputs().get(i);
      Rounding value = explained(link, this::line, () -> rounded(link, modelInputs[link.index()]));
      codeInputs[i] = value.code();
      modelInputs[link.index()] = value.model();
    }
    return true;
  }

  /** The model's outputs; null, and the step is still left, if it has none. */
  private long @Nullable [] stepModel() {
    if (model == null || !outcome.isRunning()) {
      return null;
    }
    outcome = model.step(modelInputs, Observer.NONE);
    if (!(outcome instanceof Outcome.Normal)) {
      return null;
    }
    left--;
    return model.outputs();
  }

  /** What passes for an output that the row checks. */
  public ToleranceBand windowOf(SignalLink output, Row expecting) {
    return explained(
        output,
        this::line,
        () ->
            output
                .conversion()
                .within(expecting.tolerance(output))
                .window(expecting.expected()[output.index()]));
  }

  private String line() {
    return script.at().file() + ":" + script.at().line();
  }

  private static <T> T explained(SignalLink link, Supplier<String> where, Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (IllegalArgumentException e) {
      throw new InputException(
          link.at(),
          "%s cannot hold '%s' as %s has it: %s"
              .formatted(link.symbol(), link.port().name(), where.get(), e.getMessage()));
    }
  }

  /** Whether the expected values now come from the model. */
  boolean isRounded() {
    return isRounded;
  }

  Location at() {
    return script.at();
  }

  Location at(SignalLink output) {
    return script.at(output.index());
  }

  /** Complete once the last row is read. */
  public List<Problem> warnings() {
    List<Problem> all = new ArrayList<>(warnings);
    all.addAll(script.warnings());
    return all;
  }

  @Override
  public void close() {
    script.close();
  }
}
