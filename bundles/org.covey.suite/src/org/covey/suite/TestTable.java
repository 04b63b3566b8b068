package org.covey.suite;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.frontend.file.CsvInput;

/** A test's CSV as text, for showing it without the model. The columns leave out {@code repeat}. */
public record TestTable(List<String> columns, List<Row> rows) {
  /** Steps count from 1. */
  public record Row(long firstStep, long repeat, List<String> cells) {}

  static TestTable read(Path file, List<String> names, Optional<BigDecimal> period) {
    try (TestRows csv = new TestRows(file, names, Map.of())) {
      List<Row> rows = new ArrayList<>();
      long step = 1;
      for (CsvInput.Row row = csv.next(); row != null; row = csv.next()) {
        long repeat = csv.lengthOf(row, period).steps();
        rows.add(new Row(step, repeat, csv.withoutRepeat(row)));
        step += repeat;
      }
      return new TestTable(csv.withoutRepeat(csv.header()), rows);
    }
  }
}
