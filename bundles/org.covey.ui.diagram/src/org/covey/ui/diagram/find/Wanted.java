package org.covey.ui.diagram.find;

import com.google.common.base.CharMatcher;
import java.util.Locale;

/** Text that is looked for, whatever its letter case and spacing. */
public record Wanted(String squeezed) {
  public static Wanted of(String typed) {
    return new Wanted(squeeze(typed));
  }

  private static String squeeze(String text) {
    return CharMatcher.whitespace().removeFrom(text).toLowerCase(Locale.ROOT);
  }

  public boolean isIn(String text) {
    return !squeezed.isEmpty() && squeeze(text).contains(squeezed);
  }

  boolean isAllOf(String text) {
    return squeeze(text).equals(squeezed);
  }
}
