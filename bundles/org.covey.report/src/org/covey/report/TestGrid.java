package org.covey.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.ValueText;
import org.covey.suite.TestReader;

/**
 * A test's steps as rows of text, with ramps and waits written out. They are read as they are
 * needed.
 */
public record TestGrid(Machine machine, ReplayedTest test) {

  /**
   * Steps with equal inputs and equal expected outputs.
   *
   * @param line in the test's file
   * @param values the inputs, then the outputs; one that is not checked is empty, and one with a
   *     tolerance has that too
   */
  public record Row(
      int line, long firstStep, long repeat, List<String> values, List<String> notes) {}

  /** The inputs, then the outputs. */
  public List<Port> ports() {
    return Stream.concat(machine.inputs().stream(), machine.outputs().stream()).toList();
  }

  /** The headings of the columns that the model does not know. */
  public List<String> noteNames() {
    try (TestReader reader = open()) {
      return reader.noteNames();
    }
  }

  public void forEach(Consumer<Row> action) {
    try (TestReader reader = open()) {
      long step = 1;
      for (TestReader.Row row = reader.next(); row != null; row = reader.next()) {
        List<String> values =
            new ArrayList<>(ValueText.format(machine.inputs(), row.hold().inputs()));
        List<String> expected = ValueText.format(machine.outputs(), row.expected(), row.checked());
        for (int i = 0; i < expected.size(); i++) {
          values.add(row.tolerance(i).cellFor(expected.get(i)));
        }
        action.accept(new Row(row.cells().line(), step, row.hold().repeat(), values, row.notes()));
        step += row.hold().repeat();
      }
    }
  }

  private TestReader open() {
    return test.folder().open(test.entry(), machine);
  }
}
