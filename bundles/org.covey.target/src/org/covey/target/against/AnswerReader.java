package org.covey.target.against;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.frontend.file.CsvInput;
import org.covey.suite.TestReader;
import org.covey.suite.TestScript;
import org.covey.suite.Tolerance;
import org.covey.suite.Tolerances;
import org.covey.suite.recording.OutputRecorder;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/** Reads what a command answers to one test, and compares it as it comes. */
final class AnswerReader {
  private static final int LONGEST_LINE = 1 << 20;
  private static final int LONGEST_QUOTE = 80;
  private static final int ABSENT = -1;

  private final List<Port> outputs;
  private final List<Tolerance> tolerances;
  private final BitSet wanted;
  private final long steps;
  private final TestScript script;
  private final int[] columns;
  private int width;
  private volatile Position position;
  private final AnswerJudge judge;
  private final OutputRecorder recorder;

  /**
   * The first wrong value. Reading goes on after it only for the sake of the judge and the
   * recorder.
   */
  private volatile @Nullable Wrong difference;

  /** The step whose answer is awaited: 0 for the header, and one past the last for the end. */
  record Position(long step, Location at) {}

  /**
   * What was wrong.
   *
   * @param isSilence whether the answers ended too soon, so that the cause is how the command ended
   */
  record Wrong(Problem problem, boolean isSilence) {}

  /** The wanted outputs are those that the test checks at some step. */
  AnswerReader(
      List<Port> outputs,
      Tolerances tolerances,
      BitSet wanted,
      long steps,
      TestScript script,
      AnswerJudge judge,
      OutputRecorder recorder) {
    this.recorder = recorder;
    this.judge = judge;
    this.outputs = outputs;
    this.tolerances = outputs.stream().map(tolerances::of).toList();
    this.wanted = wanted;
    this.steps = steps;
    this.script = script;
    columns = new int[outputs.size()];
    position = new Position(0, script.at());
  }

  Position position() {
    return position;
  }

  Optional<Wrong> difference() {
    return Optional.ofNullable(difference);
  }

  Optional<Wrong> compare(InputStream stream) {
    Optional<Wrong> last = read(stream);
    return difference().or(() -> last);
  }

  private Optional<Wrong> read(InputStream stream) {
    try {
      return compare(
          CsvReader.builder()
              .maxBufferSize(LONGEST_LINE)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .ofCsvRecord(new InputStreamReader(stream, UTF_8))
              .iterator());
    } catch (CsvParseException | UncheckedIOException e) {
      return wrong("the answer is not CSV, or a line of it never ends");
    }
  }

  private Optional<Wrong> compare(Iterator<CsvRecord> lines) {
    List<String> header = next(lines);
    if (header == null) {
      return steps == 0 ? Optional.empty() : silence("the command wrote no header");
    }
    width = header.size();
    for (int i = 0; i < outputs.size(); i++) {
      columns[i] = columnOf(CsvInput.tidy(outputs.get(i).name()), header);
      if (columns[i] == ABSENT && wanted.get(i)) {
        return wrong(
            "the command's header %s must name the output '%s' once; if the command has no such output, use %s"
                .formatted(quoted(header), outputs.get(i).name(), Setting.UNCHECKED));
      }
    }
    long step = 0;
    for (TestReader.Row row = script.nextRow(); row != null; row = script.nextRow()) {
      Location at = script.at();
      List<String> passed = null;
      for (long i = 0; i < row.hold().repeat(); i++) {
        step++;
        position = difference == null ? new Position(step, at) : position;
        List<String> cells = next(lines);
        if (cells == null) {
          return silence("the command answered only %s of %s steps".formatted(step - 1, steps));
        }
        if (cells.size() != width) {
          return wrong(
              "the answer %s does not have the header's %s cells".formatted(quoted(cells), width));
        } else if (difference == null && !cells.equals(passed)) {
          difference = compare(cells, row).orElse(null);
        }
        if (judge.isOpen()) {
          judge.hear(step, row.hold().inputs(), output -> cellOf(output, cells));
        }
        if (recorder.isOpen()) {
          if (!cells.equals(passed)) {
            record(step, cells, row);
          }
          recorder.answered(step);
        } else if (difference != null && !judge.isOpen()) {
          return difference();
        }
        passed = cells;
      }
    }
    if (difference != null) {
      return difference();
    }
    position = new Position(steps + 1, script.at());
    List<String> more = next(lines);
    return more == null
        ? Optional.empty()
        : wrong("the command wrote " + quoted(more) + " after its answer to the last step");
  }

  private void record(long step, List<String> cells, TestReader.Row row) {
    for (int i = 0; i < outputs.size(); i++) {
      Port port = outputs.get(i);
      String cell = cellOf(i, cells);
      boolean isChecked = wanted.get(i) && row.checked().get(i);
      if (cell != null) {
        boolean passes = !isChecked || mismatch(i, cell, row).isEmpty();
        OptionalLong value = valueOf(port, cell);
        if (value.isEmpty() && isChecked && passes) {
          // A label passes without the spaces that a cell cannot keep.
          value = OptionalLong.of(row.expected()[i]);
        }
        recorder.actual(step, i, SignalValue.given(value, isChecked, passes));
      }
      Type type = port.domain().type();
      long expected = row.expected()[i];
      recorder.expected(
          step,
          i,
          isChecked
              ? SignalValue.within(
                  expected, row.tolerance(i, type, tolerances.get(i)).window(type, expected))
              : null);
    }
  }

  private @Nullable String cellOf(int output, List<String> cells) {
    return columns[output] == ABSENT ? null : CsvInput.clean(cells.get(columns[output]));
  }

  /** Empty if the output can have no such value. */
  static OptionalLong valueOf(Port output, String cell) {
    try {
      // C prints the sign of a NaN.
      return OptionalLong.of(output.domain().parse(cell.equalsIgnoreCase("-nan") ? "nan" : cell));
    } catch (IllegalArgumentException e) {
      return OptionalLong.empty();
    }
  }

  private Optional<Wrong> compare(List<String> cells, TestReader.Row row) {
    for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
      String cell = CsvInput.clean(cells.get(columns[i]));
      String words = row.checked().get(i) ? mismatch(i, cell, row) : "";
      if (!words.isEmpty()) {
        position = new Position(position.step(), script.at(i));
        return wrong(words);
      }
    }
    return Optional.empty();
  }

  private static @Nullable List<String> next(Iterator<CsvRecord> lines) {
    while (lines.hasNext()) {
      List<String> cells = lines.next().getFields();
      if (cells.size() > 1 || !cells.get(0).isBlank()) {
        return cells;
      }
    }
    return null;
  }

  private static int columnOf(String name, List<String> header) {
    List<String> names =
        header.stream().map(cell -> CsvInput.clean(cell.replace("\uFEFF", ""))).toList();
    boolean exact = names.contains(name);
    int[] found =
        IntStream.range(0, names.size())
            .filter(i -> exact ? names.get(i).equals(name) : names.get(i).equalsIgnoreCase(name))
            .toArray();
    return found.length == 1 ? found[0] : ABSENT;
  }

  /** Empty if the cell passes. */
  private String mismatch(int output, String cell, TestReader.Row row) {
    long expected = row.expected()[output];
    Port port = outputs.get(output);
    Domain domain = port.domain();
    String wantedText = domain.format(expected);
    if (cell.equals(wantedText)
        || (domain.isEnumeration() && cell.equals(CsvInput.clean(wantedText)))) {
      return "";
    }
    Tolerance tolerance = row.tolerance(output, domain.type(), tolerances.get(output));
    OptionalLong actual = valueOf(port, cell);
    if (actual.isEmpty()) {
      return "%s is '%s', expected %s%s"
          .formatted(
              port.name(),
              shown(cell),
              wantedText,
              domain.isEnumeration() ? "; answer with one of the labels " + domain : "");
    }
    return actual.getAsLong() == expected
            || tolerance.window(domain.type(), expected).contains(actual.getAsLong())
        ? ""
        : "%s is %s, expected %s%s"
            .formatted(port.name(), shown(cell), wantedText, tolerance.suffix());
  }

  private static String quoted(List<String> cells) {
    return "'" + shown(String.join(",", cells)) + "'";
  }

  private static String shown(String text) {
    return printable(StringUtils.abbreviate(text, LONGEST_QUOTE));
  }

  /** Without what a terminal would obey. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\t]]", "?");
  }

  private Optional<Wrong> wrong(String message) {
    long step = position.step();
    String prefix = step < 1 || step > steps ? "" : "step " + step + ": ";
    return Optional.of(new Wrong(Problem.error(position.at(), prefix + message), false));
  }

  private Optional<Wrong> silence(String message) {
    return Optional.of(new Wrong(Problem.error(position.at(), message), true));
  }
}
