package org.covey.language.load;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.task.DeepTask;
import org.covey.language.model.Member;
import org.covey.language.syntax.Spelling;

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
    String lines = "define %1$s = %2$s\ninvariant %1$s_holds: %1$s";
    SideFile side =
        new SideFile("", lines.formatted(name, new ConditionNames(machine).spelled(text)));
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

  /** The condition in today's names, given the former name of each port that was renamed. */
  public static String renamed(String text, Map<String, String> formerNames) {
    Map<String, String> names = new HashMap<>();
    formerNames.forEach(
        (name, former) -> {
          names.put(former, name);
          // An array is named without its index.
          int index = former.indexOf('[');
          if (index > 0 && name.endsWith(former.substring(index))) {
            names.put(former.substring(0, index), name.substring(0, name.indexOf('[')));
          }
        });
    return ConditionNames.respelled(
        text,
        (path, isState) ->
            Optional.ofNullable(isState ? null : names.get(path))
                .map(name -> Spelling.quotePath(Splitter.on('.').splitToList(name))));
  }
}
