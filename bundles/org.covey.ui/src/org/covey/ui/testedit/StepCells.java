package org.covey.ui.testedit;

import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.suite.ReportPhrases;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DataGrid;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.session.ReportedFailure;
import org.covey.ui.testdraft.SheetDraft;
import org.covey.ui.testdraft.SheetSurvey;
import org.eclipse.swt.SWT;

/**
 * What the cells of a test say and how they look. A value that the row above has too is faint, so
 * that changes stand out. Columns are the sheet's.
 */
final class StepCells {
  private static final int SAMPLE_ROWS = 200;
  private static final String PROBLEM_MARK = "⚠ ";
  private static final String NARROWEST = "0000";
  private static final int ALWAYS_WHOLE = 4;
  private static final int WIDEST = 36;
  private static final int LONGEST_UNBROKEN = 11;
  private static final Pattern WORD_START = Pattern.compile("(?<=[_. ])|(?<=\\p{Ll})(?=\\p{Lu})");

  private final TestSheet sheet;
  private final SheetSurvey survey;
  private final Optional<Machine> machine;
  private final SignalFilter filter;
  private final Optional<ReportedFailure> reported;

  /** The draft has been read. */
  StepCells(SheetDraft draft, SignalFilter filter) {
    sheet = draft.sheet().orElseThrow();
    survey = draft.survey().orElseThrow();
    machine = draft.machine();
    reported = ReportedFailure.of(draft.entry().name());
    this.filter = filter;
  }

  /** The cell at which an implementation failed, with why as its text. */
  Optional<TestSheet.Cell> reported() {
    return reported.map(
        failure ->
            new TestSheet.Cell(
                survey.rowOf(failure.step()),
                sheet.columnOfField(failure.field() - 1),
                failure.message()));
  }

  private Optional<String> reportedAt(int row, int column) {
    return reported()
        .filter(cell -> cell.row() == row && cell.column() == column)
        .map(TestSheet.Cell::text);
  }

  TestSheet sheet() {
    return sheet;
  }

  SheetSurvey survey() {
    return survey;
  }

  Role roleOf(int column) {
    return sheet.columns().get(column).role();
  }

  /** A long name takes two lines, since columns are what the room is short of. */
  String title(int column) {
    String name = sheet.columns().get(column).name();
    if (roleOf(column) == Role.REPEAT) {
      return "Repeat";
    }
    String label = filter.label(name);
    int middle = label.length() / 2;
    int cut =
        WORD_START
            .matcher(label)
            .results()
            .map(MatchResult::start)
            .filter(at -> label.length() > LONGEST_UNBROKEN && at < label.length())
            .min(Comparator.comparingInt(at -> Math.abs(at - middle)))
            .orElse(0);
    return (filter.isPinned(name) ? SignalFilter.PIN_MARK : "")
        + (cut == 0 ? label : label.substring(0, cut) + "\n" + label.substring(cut));
  }

  String describe(int column) {
    TestSheet.Column found = sheet.columns().get(column);
    return switch (found.role()) {
      case REPEAT -> "How long the row lasts: 10, 2.5 s, or until speed > 30 within 500";
      case INPUT ->
          filter.describe(found.name())
              + rangeOf(Machine::inputs, found)
              + ". A value, a ramp 0..10, or a pulse 1 for 2 then 0";
      case OUTPUT ->
          filter.describe(found.name())
              + rangeOf(Machine::outputs, found)
              + ". Expected: a value, 5 +- 0.1, or empty for any";
      case NOTE -> found.name() + ": a note, which is not checked";
    };
  }

  private String rangeOf(Function<Machine, List<Port>> ports, TestSheet.Column column) {
    return machine.map(each -> ": " + ports.apply(each).get(column.index()).domain()).orElse("");
  }

  /** The longest text of some of the rows and of those that are marked. */
  List<String> samples(int column) {
    IntStream rows =
        Streams.concat(
            IntStream.range(0, Math.min(sheet.rowCount(), SAMPLE_ROWS)),
            IntStream.of(sheet.rowCount() - 1),
            survey.differences().stream()
                .limit(SAMPLE_ROWS)
                .filter(wrong -> wrong.column() == column)
                .mapToInt(SheetRun.Difference::row));
    String longest =
        rows.filter(row -> row >= 0 && row < sheet.rowCount())
            .mapToObj(row -> text(row, column))
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    boolean isMarked =
        survey
            .run()
            .flatMap(SheetRun::failure)
            .filter(failure -> failure.column() == column)
            .isPresent();
    boolean hasArrow =
        machine
            .flatMap(each -> new SheetEdits(sheet, each, List.of()).domainOf(column))
            .filter(Domain::isEnumeration)
            .isPresent();
    return List.of(
        NARROWEST,
        (isMarked ? PROBLEM_MARK : "")
            + StringUtils.left(longest, WIDEST)
            + (hasArrow ? "00" : ""));
  }

  boolean isPinned(int column) {
    return filter.isPinned(sheet.columns().get(column).name());
  }

  boolean isOf(SheetDraft draft, SignalFilter other) {
    return draft.sheet().orElseThrow() == sheet
        && draft.survey().orElseThrow() == survey
        && draft.machine().equals(machine)
        && ReportedFailure.of(draft.entry().name()).equals(reported)
        && other.equals(filter);
  }

  private String text(int row, int column) {
    String own = sheet.cell(row, column);
    return differenceAt(row, column)
        .map(
            wrong ->
                own
                    + " ✗ is "
                    + machine
                        .orElseThrow()
                        .outputs()
                        .get(wrong.output())
                        .domain()
                        .format(wrong.actual()))
        .orElse(own);
  }

  /** A run that lags behind the edits still tells of the cells that they have left alone. */
  private Optional<SheetRun> runOf(int row, int column) {
    TestSheet ran = survey.sheet();
    return survey
        .run()
        .filter(
            any ->
                machine.isPresent()
                    && ran.rowCount() == sheet.rowCount()
                    && ran.cell(row, column).equals(sheet.cell(row, column)));
  }

  private Optional<SheetRun.Difference> differenceAt(int row, int column) {
    return roleOf(column) == Role.OUTPUT
        ? runOf(row, column).flatMap(run -> run.differenceAt(row, column))
        : Optional.empty();
  }

  /** Why the cell cannot be read, or why the run ends there. */
  Optional<String> problem(int row, int column) {
    if (row >= sheet.rowCount()) {
      return Optional.empty();
    }
    return machine
        .flatMap(each -> sheet.problem(row, column, each))
        .or(
            () ->
                runOf(row, column)
                    .flatMap(SheetRun::failure)
                    .filter(failure -> failure.row() == row && failure.column() == column)
                    .map(SheetRun.Failure::message))
        .map(message -> withLabel(column, message));
  }

  /** The same, or how the model differs from it. */
  Optional<String> complaint(int row, int column) {
    return row >= sheet.rowCount()
        ? Optional.empty()
        : problem(row, column)
            .or(() -> differenceAt(row, column).map(this::inWords))
            .or(() -> reportedAt(row, column));
  }

  /** Messages name a signal as its file does, and the header may not. */
  String withLabel(int column, String message) {
    String name = sheet.columns().get(column).name();
    return StringUtils.replaceOnce(message, name, filter.describe(name));
  }

  String inWords(SheetRun.Difference wrong) {
    return withLabel(wrong.column(), wrong.message())
        + (wrong.count() > 1 ? " (" + ReportPhrases.count(wrong.count(), "wrong step") + ")" : "");
  }

  DataGrid.Cell cell(int row, int column, boolean isSelected) {
    Colour fill = isSelected ? Colour.SELECTED_FILL : Colour.BACKGROUND;
    if (row >= sheet.rowCount()) {
      return new DataGrid.Cell("", SWT.LEFT, Colour.MUTED, fill);
    }
    String text = text(row, column);
    if (problem(row, column).isPresent()) {
      return new DataGrid.Cell(
          PROBLEM_MARK + text, SWT.LEFT, Colour.UNDECIDED, Colour.UNDECIDED_FILL);
    } else if (differenceAt(row, column).isPresent()) {
      return new DataGrid.Cell(text, SWT.LEFT, Colour.ERROR, Colour.ERROR_FILL);
    } else if (reportedAt(row, column).isPresent()) {
      return new DataGrid.Cell(text + " ✗", SWT.LEFT, Colour.ERROR, Colour.ERROR_FILL);
    }
    boolean same =
        row > 0
            && roleOf(column) != Role.REPEAT
            && text.equals(sheet.cell(row - 1, column))
            && !SheetSurvey.isPattern(text);
    return new DataGrid.Cell(
        text,
        roleOf(column) == Role.REPEAT ? SWT.RIGHT : SWT.LEFT,
        same ? Colour.MUTED : inkOf(column),
        fill);
  }

  Colour inkOf(int column) {
    return roleOf(column) == Role.INPUT ? Colour.NUMBER : Colour.TEXT;
  }

  String tip(int row, int column) {
    String text = sheet.cell(row, column);
    return complaint(row, column).orElse(text.length() > ALWAYS_WHOLE ? text : "");
  }
}
