package org.covey.api.request;

import java.util.Locale;

/** What a suite or a model can be written as. */
public enum ExportFormat {
  C,
  UNITY,
  GTEST,
  JUNIT,
  XLSX,
  CSV,
  JAVA,
  C_CODE,
  /** The requirements with their verdicts and tests, as a spreadsheet. */
  REQUIREMENTS,
  REQIF;

  public boolean isHarness() {
    return this == C || this == UNITY || this == GTEST;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
