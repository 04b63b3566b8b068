package org.covey.frontend.file;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A user's CSV file in memory, for editing. A row that is not edited is written as it stood, and
 * the empty rows, separator, line ends and encoding stay.
 */
public final class CsvDocument {
  private final CsvLayout layout;
  private final List<Line> lines = new ArrayList<>();
  private final String ending;

  /**
   * A row that has any text.
   *
   * @param number in the file as it was read, or 0
   * @param gap the empty rows above it
   * @param fields as they stand in the file
   * @param verbatim its text, if that is more than its fields with separators between them
   */
  public record Line(int number, String gap, List<String> fields, @Nullable String verbatim) {
    public static final Line EMPTY = new Line(0, "", List.of(), null);

    /** As {@link CsvInput} gives it. */
    public String cell(int index) {
      return index >= 0 && index < fields.size() ? CsvInput.clean(fields.get(index)) : "";
    }

    public Line with(int index, String text) {
      if (cell(index).equals(text)) {
        return this;
      }
      List<String> changed = padded(index + 1);
      changed.set(index, CsvOutput.asText(text));
      return withFields(changed);
    }

    /** A copy of its fields, with empty ones up to this many. */
    public List<String> padded(int size) {
      List<String> all = new ArrayList<>(fields);
      all.addAll(Collections.nCopies(Math.max(0, size - all.size()), ""));
      return all;
    }

    public Line withFields(List<String> others) {
      return new Line(number, gap, List.copyOf(others), null);
    }
  }

  private CsvDocument(Path file) throws IOException {
    layout = CsvLayout.of(file);
    List<String> text =
        StringUtils.removeStart(new String(Files.readAllBytes(file), layout.charset()), "\uFEFF")
            .lines()
            .toList();
    Interner<String> words = Interners.newStrongInterner();
    int done = 0;
    try (CsvReader<CsvRecord> reader = CsvInput.readerFor(layout.separator()).ofCsvRecord(file)) {
      for (CsvRecord row : reader) {
        List<String> fields = row.getFields().stream().map(words::intern).toList();
        if (fields.stream().anyMatch(field -> !CsvInput.clean(field).isEmpty())) {
          int first = (int) row.getStartingLineNumber() - 1;
          int breaks = fields.stream().mapToInt(CsvDocument::breaksIn).sum();
          int end = Math.min(text.size(), first + breaks + 1);
          // The writer would quote a field that starts like a comment.
          boolean isPlain = breaks == 0 && StringUtils.containsNone(text.get(first), '"', '#');
          lines.add(
              new Line(
                  first + 1,
                  joined(text.subList(done, first)),
                  fields,
                  isPlain ? null : joined(text.subList(first, end))));
          done = end;
        }
      }
    }
    ending = joined(text.subList(done, text.size()));
  }

  /** Refuses what {@link CsvInput} does. */
  public static CsvDocument read(Path file) {
    try (CsvInput input = CsvInput.open(file)) {
      Stream.generate(input::next).takeWhile(Objects::nonNull).forEach(row -> {});
    }
    return FileErrors.read(file, () -> new CsvDocument(file));
  }

  private static int breaksIn(String field) {
    return field.indexOf('\n') < 0 && field.indexOf('\r') < 0
        ? 0
        : (int) (field + ".").lines().count() - 1;
  }

  private String joined(List<String> text) {
    return text.isEmpty() ? "" : String.join(layout.lineEnd().toString(), text) + layout.lineEnd();
  }

  public List<Line> lines() {
    return Collections.unmodifiableList(lines);
  }

  /** Writes the file with these rows in place of its own. */
  public void write(Iterable<Line> rows, OutputStream stream) throws IOException {
    Writer out = layout.start(stream);
    CsvWriter csv = layout.rowsTo(out);
    for (Line row : rows) {
      out.write(row.gap());
      if (row.verbatim() == null) {
        csv.writeRecord(row.fields());
      } else {
        out.write(row.verbatim());
      }
    }
    out.write(ending);
    out.flush();
  }
}
