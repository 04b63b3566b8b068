package org.covey.frontend.log;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the formal requirements stand in one log.
 *
 * @param steps its rows of values
 * @param seconds from its first row to its last; null if it has no times
 */
public record LogVerdicts(
    String file, long steps, @Nullable BigDecimal seconds, List<Entry> requirements) {

  /**
   * One requirement. Steps count from 1. Only one that is violated has a step and a trigger.
   *
   * @param status violated, met or untriggered
   * @param line of the row in the file
   * @param time the row's, as it is written
   * @param pending whether the log ends while an obligation is open and not yet late
   */
  public record Entry(
      String name,
      String status,
      @Nullable Long step,
      @Nullable Integer line,
      String time,
      @Nullable Long triggerStep,
      @Nullable Integer triggerLine,
      String triggerTime,
      boolean pending) {
    public boolean isViolated() {
      return step != null;
    }
  }

  public boolean passed() {
    return requirements.stream().noneMatch(Entry::isViolated);
  }
}
