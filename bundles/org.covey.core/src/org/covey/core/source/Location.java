package org.covey.core.source;

import java.util.Comparator;

/**
 * A stretch of a user's file. Lines and columns count from 1; in a spreadsheet they are the cell's
 * row and column. The offset and length count characters, and are 0 where there is no text.
 */
public record Location(String file, int line, int column, int offset, int length) {
  /** For code that stands for nothing the user wrote. */
  public static final Location NONE = new Location("", 0, 0, 0, 0);

  public static final Comparator<Location> IN_ORDER =
      Comparator.comparing(Location::file)
          .thenComparingInt(Location::line)
          .thenComparingInt(Location::column);

  public static Location of(String file, int line, int column) {
    return new Location(file, line, column, 0, 0);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
