package org.covey.ui.simulate;

import java.util.Optional;
import java.util.function.LongConsumer;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;

/**
 * A row of the simulation's table.
 *
 * @param goal the id of the goal that it stands for, or empty
 * @param signal the name of the signal that it shows, or empty
 * @param setting how the user changes the value, if they can
 */
record WatchRow(
    String name,
    String value,
    boolean isHeading,
    String goal,
    String signal,
    Optional<Setting> setting) {
  /** A value that the user chooses. */
  record Setting(Domain domain, long value, LongConsumer set) {}

  static WatchRow heading(String title) {
    return new WatchRow(title, "", true, "", "", Optional.empty());
  }

  static WatchRow of(Port port, long value) {
    return new WatchRow(
        port.name(), port.domain().format(value), false, "", port.name(), Optional.empty());
  }

  WatchRow named(String label) {
    return new WatchRow(label, value, isHeading, goal, signal, setting);
  }

  /** A text across both columns. */
  static WatchRow wide(String text, String goal) {
    return new WatchRow(text, "", false, goal, "", Optional.empty());
  }

  static WatchRow settable(Port port, long value, LongConsumer set) {
    Domain domain = port.domain();
    String text = domain.type() == Type.BOOL ? (value == 0 ? "☐ 0" : "☑ 1") : domain.format(value);
    return new WatchRow(
        port.name(), text, false, "", port.name(), Optional.of(new Setting(domain, value, set)));
  }
}
