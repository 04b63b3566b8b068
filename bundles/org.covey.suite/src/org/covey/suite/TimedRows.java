package org.covey.suite;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.log.LogTiming;
import org.covey.frontend.log.RecordedLog;

/** Notices a log that is about to be read as a test, whose rows would run at the wrong speed. */
public final class TimedRows {
  private static final int NANO_DIGITS = 9;

  private TimedRows() {}

  /** A warning if the file has times and no {@code repeat}, and its rows are not one step apart. */
  public static Optional<Problem> mismatch(TestReader reader, Machine machine) {
    Path file = reader.rows().file();
    List<String> notes = reader.noteNames();
    if (notes.isEmpty()
        || machine.period().isEmpty()
        || reader.rows().repeatColumn() != TestRows.ABSENT
        || !Files.isRegularFile(file)) {
      return Optional.empty();
    }
    BigDecimal period = machine.period().get();
    Set<String> names = Set.copyOf(reader.rows().header().cells());
    for (String note :
        notes.stream()
            .filter(
                note -> RecordedLog.mayHoldTimes(note, note.equals(reader.rows().header().cell(0))))
            .toList()) {
      try (RecordedLog log = new RecordedLog(file, names, new LogTiming(note, ""))) {
        long step = 0;
        for (RecordedLog.Sample row = log.next(); row != null; row = log.next(), step++) {
          BigDecimal time = BigDecimal.valueOf(row.time(), NANO_DIGITS);
          BigDecimal due = period.multiply(BigDecimal.valueOf(step));
          if (time.subtract(due).abs().multiply(BigDecimal.valueOf(2)).compareTo(period) >= 0) {
            return Optional.of(
                Problem.warning(
                    log.at(row.row(), log.timeColumn().orElse(0)),
                    "this row was recorded %s s after the first, but as a test's row it runs after %s s; add the file as a recorded log, with add-log, to have it resampled"
                        .formatted(plain(time), plain(due))));
          }
        }
      } catch (InputException noTimes) {
        // The column is a note like any other, and is warned of as one.
      }
    }
    return Optional.empty();
  }

  private static String plain(BigDecimal seconds) {
    return seconds.stripTrailingZeros().toPlainString();
  }
}
