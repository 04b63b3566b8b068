package org.covey.frontend.sheet;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellReference;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.CsvInput;

/**
 * A cell with its text trimmed. Every place in a merged region holds the region's first cell.
 *
 * @param sheet empty in a CSV file
 * @param flaw why the text is not what its author typed, or empty
 */
public record SheetCell(String file, String sheet, int row, int column, String text, String flaw) {

  static SheetCell of(Path file, String sheet, int row, int column, String text) {
    return new SheetCell(file.toString(), sheet, row, column, CsvInput.tidy(text), "");
  }

  static List<SheetCell> row(
      Path file, String sheet, int row, int width, IntFunction<String> texts) {
    return IntStream.range(0, width)
        .mapToObj(i -> of(file, sheet, row, i + 1, texts.apply(i)))
        .toList();
  }

  SheetCell withText(String other) {
    return new SheetCell(file, sheet, row, column, other, flaw);
  }

  SheetCell withFlaw(String reason) {
    return new SheetCell(file, sheet, row, column, text, reason);
  }

  public boolean isEmpty() {
    return text.isEmpty() && flaw.isEmpty();
  }

  /** This cell, now that its text matters. */
  public SheetCell sound() {
    if (!flaw.isEmpty()) {
      throw error(flaw);
    }
    return this;
  }

  String key() {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Such as {@code B7} or {@code Modes!B7}. */
  public String name() {
    return (sheet.isEmpty() ? "" : sheet + "!")
        + CellReference.convertNumToColString(column - 1)
        + row;
  }

  public Location at() {
    return Location.of(file, row, column);
  }

  public Problem problem(Problem.Severity severity, String message) {
    return new Problem(severity, at(), "cell " + name() + ": " + message);
  }

  public InputException error(String message) {
    return new InputException(List.of(problem(Problem.Severity.ERROR, message)));
  }
}
