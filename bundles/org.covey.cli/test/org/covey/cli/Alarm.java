package org.covey.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.covey.frontend.file.Json;
import org.covey.suite.RunResults;
import org.covey.suite.TraceEntry;

/** A small timed model with requirements, for the tests of how those are traced and judged. */
final class Alarm {
  /** The horn sounds from the third step after a trip, until a reset. */
  static final String MODEL =
      """
      input door: bool
      input glass: bool
      input reset: bool
      output horn: bool
      chart Alarm (enterAtReset) {
        default -> Quiet
        state Quiet { -> Tripped @R-2 : [door || glass] }
        state Tripped { -> Sounding : after(3, tick) }
        state Sounding {
          entry: horn = true
          exit: horn = false
          -> Quiet @R-10 : [reset]
        }
      }
      """;

  static final String REQUIREMENTS =
      """
      requirement R-10 "A reset silences the horn."
      requirement R-2 "The horn follows a break-in.": whenever !reset && (door || glass) the Alarm shall within 3 ticks satisfy horn
      """;

  static final String HEADER = "repeat,door,glass,reset,horn\n";
  static final String IDLE = HEADER + "5,0,0,0,0\n";
  static final String BREAK_IN = HEADER + "1,1,0,0,0\n2,0,0,0,0\n1,0,0,0,1\n";

  private Alarm() {}

  /** By their names, in the order of the file that {@code run --results} wrote. */
  static Map<String, TraceEntry> traced(Bench bench, String results) {
    Map<String, TraceEntry> byName = new LinkedHashMap<>();
    Json.parse(bench.read(results), RunResults.class)
        .requirements()
        .forEach(each -> byName.put(each.name(), each));
    return byName;
  }
}
