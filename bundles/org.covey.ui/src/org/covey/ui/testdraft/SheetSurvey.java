package org.covey.ui.testdraft;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;

/** What it takes a pass over a whole sheet to know: the steps of its rows, and how it runs. */
public final class SheetSurvey {
  private static final Set<String> DONT_CARE = Set.of("", "*");

  private final TestSheet sheet;
  private final Optional<SheetRun> run;

  /** For each row, and then the end. It is 0 after a row whose length is not known. */
  private final long[] firstSteps;

  private final int knownRows;
  private final List<SheetRun.Difference> differences;
  private final boolean expectsAnything;
  private final BitSet changing = new BitSet();

  public SheetSurvey(TestSheet sheet, Optional<BigDecimal> period, Optional<SheetRun> run) {
    this.sheet = sheet;
    this.run = run;
    firstSteps = new long[sheet.rowCount() + 1];
    firstSteps[0] = 1;
    int row = 0;
    for (; row < sheet.rowCount(); row++) {
      long steps = sheet.steps(row, period).orElse(run.isPresent() ? run.get().stepsOf(row) : 0);
      if (steps <= 0) {
        break;
      }
      firstSteps[row + 1] = LongMath.saturatedAdd(firstSteps[row], steps);
    }
    knownRows = row;
    differences = run.map(SheetRun::differences).orElse(List.of());
    expectsAnything =
        IntStream.range(0, sheet.columns().size())
            .filter(column -> sheet.columns().get(column).role() == TestSheet.Role.OUTPUT)
            .anyMatch(
                column ->
                    IntStream.range(0, sheet.rowCount())
                        .anyMatch(each -> !DONT_CARE.contains(sheet.cell(each, column))));
    for (int column = 0; column < sheet.columns().size(); column++) {
      changing.set(column, findChange(column));
    }
  }

  private boolean findChange(int column) {
    String first = sheet.rowCount() == 0 ? "" : sheet.cell(0, column);
    return isPattern(first)
        || IntStream.range(1, sheet.rowCount())
            .anyMatch(row -> !sheet.cell(row, column).equals(first));
  }

  /** Whether a cell's text gives more than one value, as a ramp or a pulse does. */
  public static boolean isPattern(String cell) {
    return cell.contains("..") || cell.contains(" for ");
  }

  public TestSheet sheet() {
    return sheet;
  }

  public Optional<SheetRun> run() {
    return run;
  }

  public List<SheetRun.Difference> differences() {
    return differences;
  }

  public boolean expectsAnything() {
    return expectsAnything;
  }

  public boolean changes(int column) {
    return changing.get(column);
  }

  /** Counts from 1, and is 0 if it is not known. The row may be the one after the last. */
  public long firstStep(int row) {
    return row < firstSteps.length ? firstSteps[row] : 0;
  }

  /** The same for the row's last step. */
  public long lastStep(int row) {
    return Math.max(0, firstStep(row + 1) - 1);
  }

  /** The row that has this step, or the nearest. */
  public int rowOf(long step) {
    int found = Arrays.binarySearch(firstSteps, 0, knownRows + 1, step);
    return Math.max(0, Math.min(sheet.rowCount() - 1, found >= 0 ? found : -found - 2));
  }
}
