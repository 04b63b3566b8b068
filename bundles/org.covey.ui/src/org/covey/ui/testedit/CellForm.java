package org.covey.ui.testedit;

import java.util.List;
import org.covey.core.machine.Domain;
import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.testdraft.SheetSurvey;

/** The small forms that write a cell's text for the user. */
public enum CellForm {
  RAMP("Ramp"),
  PULSE("Pulse"),
  UNTIL("Hold Until"),
  EXPECT("Expect with Tolerance");

  private static final String LENGTH = "steps, or a time such as 2 s";
  private static final String USUAL_LENGTH = "10";

  private final String title;

  /** The hint shows while the field is empty. */
  record Field(String label, String text, String hint) {}

  CellForm(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The column that it writes while the cursor is in this one, or -1. */
  int columnFor(TestSheet sheet, int cursor) {
    Role role = sheet.columns().get(cursor).role();
    return switch (this) {
      case RAMP, PULSE -> role == Role.INPUT || role == Role.OUTPUT ? cursor : -1;
      case UNTIL -> 0;
      case EXPECT -> role == Role.OUTPUT ? cursor : -1;
    };
  }

  String refusal() {
    return this == EXPECT
        ? "Select a cell of an output first."
        : "Select a cell of an input or an output first.";
  }

  /** They start from what the row has. */
  List<Field> fields(SheetEdits edits, int row, int column) {
    TestSheet sheet = edits.grownTo(row + 1);
    String repeat = sheet.cell(row, 0);
    Field lasts =
        new Field(
            "The row lasts:",
            repeat.isEmpty() || repeat.equals("1") ? USUAL_LENGTH : repeat,
            LENGTH);
    String cell = sheet.cell(row, column);
    String rest = edits.domainOf(column).map(domain -> domain.format(domain.simplest())).orElse("");
    String now = cell.isEmpty() || SheetSurvey.isPattern(cell) ? rest : cell;
    List<String> choices = edits.choices(column);
    String other = choices.stream().filter(choice -> !choice.equals(now)).findFirst().orElse("");
    String range = edits.domainOf(column).map(Domain::toString).orElse("");
    return switch (this) {
      case RAMP -> List.of(new Field("From:", now, range), new Field("To:", other, range), lasts);
      case PULSE ->
          List.of(
              new Field("Value:", other, range),
              new Field("For:", "1", LENGTH),
              new Field("Then:", now, range),
              new Field("Again after:", "", "empty for a single pulse"),
              lasts);
      case UNTIL ->
          List.of(
              new Field("Hold the inputs until:", "", "a condition on inputs and outputs"),
              new Field("Fail if not within:", "100", LENGTH));
      case EXPECT ->
          List.of(
              new Field(
                  "Value:",
                  SheetSurvey.isPattern(cell) ? "" : cell.split("±|\\+-", 2)[0].strip(),
                  "empty for any"),
              new Field("Give or take:", "", "0.1 or 2%; empty for exactly"));
    };
  }

  /** The answers are in the order of the fields. */
  List<TestSheet.Cell> cells(int row, int column, List<String> answers) {
    String first = answers.get(0);
    String second = answers.get(1);
    TestSheet.Cell lasts = new TestSheet.Cell(row, 0, answers.get(answers.size() - 1));
    return switch (this) {
      case RAMP -> List.of(new TestSheet.Cell(row, column, first + ".." + second), lasts);
      case PULSE -> {
        String again = answers.get(3).isEmpty() ? "" : " for " + answers.get(3);
        yield List.of(
            new TestSheet.Cell(
                row, column, first + " for " + second + " then " + answers.get(2) + again),
            lasts);
      }
      case UNTIL -> List.of(new TestSheet.Cell(row, 0, "until " + first + " within " + second));
      case EXPECT ->
          List.of(
              new TestSheet.Cell(
                  row,
                  column,
                  first.isEmpty() || second.isEmpty() ? first : first + " +- " + second));
    };
  }
}
