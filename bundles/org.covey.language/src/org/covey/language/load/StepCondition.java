package org.covey.language.load;

import com.google.common.hash.Hashing;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.task.DeepTask;
import org.covey.language.model.Member;

/** A condition on the end of a step, written apart from its model in the names of the machine. */
public final class StepCondition {
  private StepCondition() {}

  /**
   * The check that an invariant with this one line as its condition has.
   *
   * @throws InputException if the text is no such condition
   */
  public static Monitor lower(String text, Machine machine) {
    String name = "until_" + Hashing.sha256().hashUnencodedChars(text);
    // A definition is always read as a formula, so "and" and "=" will do as in a requirement.
    SideFile side =
        new SideFile("", "define %1$s = %2$s\ninvariant %1$s_holds: %1$s".formatted(name, text));
    if (side.parse().topLevel(Member.class).size() != 2) {
      throw new InputException(Location.NONE, "'" + text + "' is more than one condition");
    }
    return DeepTask.call(
            "covey-lowering", () -> new ForeignModel(side, machine, null, true).lower())
        .orThrow()
        .specification()
        .monitors()
        .get(0);
  }
}
