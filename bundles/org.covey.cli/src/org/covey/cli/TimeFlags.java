package org.covey.cli;

import org.covey.frontend.log.LogTiming;
import picocli.CommandLine.Option;

/** Where a log has its times. */
final class TimeFlags {
  @Option(
      names = "--time",
      paramLabel = "COLUMN",
      description = "The column with the times. Default: the one called time or timestamp.")
  private String time = "";

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "ns, us, ms, s, min or h. Default: the unit in its header, else seconds.")
  private String unit = "";

  LogTiming timing() {
    return new LogTiming(time, unit);
  }
}
