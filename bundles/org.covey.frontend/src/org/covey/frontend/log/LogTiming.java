package org.covey.frontend.log;

/**
 * What the user says about the times in logs.
 *
 * @param column empty for the one whose name says so, if there is one
 * @param unit of its numbers; empty for the one in its header, or else seconds
 */
public record LogTiming(String column, String unit) {
  public static final LogTiming USUAL = new LogTiming("", "");
}
