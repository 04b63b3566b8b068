package org.covey.ui.session;

import java.util.Locale;

/** The kinds of file that the editor opens. */
public enum ModelKind {
  COVEY,
  C,
  /** Shown as the Covey text that it stands for, which cannot be edited. */
  SPREADSHEET;

  public static ModelKind of(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    if (name.endsWith(".c")) {
      return C;
    }
    return name.endsWith(".csv") || name.endsWith(".xlsx") ? SPREADSHEET : COVEY;
  }
}
