package org.covey.ui.session;

import java.util.Optional;
import org.covey.core.machine.Machine;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.eclipse.core.commands.operations.IUndoContext;

/**
 * The test in the Suite view's grid, as it was last run. The run is of this sheet on this machine.
 *
 * @param undo where its edits are recorded
 */
public record EditedTest(
    String name,
    TestSheet sheet,
    Machine machine,
    SheetRun run,
    IUndoContext undo,
    InputSetter inputs) {
  /** Empty while no test is shown, or there is no model to run it on. */
  public static final ObservedValue<Optional<EditedTest>> NOW =
      new ObservedValue<>(Optional.empty());

  /** Edits the test from outside its grid. */
  public interface InputSetter {
    /** Gives an input a value for each step from the first on, as one undoable edit. */
    void set(int input, long firstStep, long[] values);
  }
}
