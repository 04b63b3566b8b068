package org.covey.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellReference;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.Status;
import org.covey.report.GoalResult;
import org.covey.suite.ErrorEntry;
import org.covey.suite.Tally;
import org.jspecify.annotations.Nullable;

/** A file or a sheet of the model, with what is known of the goals on each line. */
final class SourceListing {
  private static final List<Status> WORST_FIRST =
      List.of(Status.UNDECIDED, Status.JUSTIFIED, Status.UNREACHABLE, Status.COVERED);
  private static final int NOTES_PER_LINE = 6;
  private static final int CELLS_PER_LINE = 4;

  private final String anchor;
  private final String title;
  private final boolean isSheet;
  private final NavigableMap<Integer, List<String>> rows;
  private final int omitted;
  private final Map<Integer, List<GoalResult>> goals = new HashMap<>();
  private final Map<Integer, List<Doubt>> doubts = new HashMap<>();

  /**
   * The goals of a line or a cell: the worst status, how many are covered, and where to read on.
   */
  record Mark(Status status, String count, String anchor, Tally tally) {}

  /** A line of text has one cell. The notes are its goals that are not covered. */
  record Line(
      String anchor,
      int number,
      @Nullable Mark mark,
      List<Cell> cells,
      List<Note> notes,
      @Nullable Long moreNotes,
      List<Doubt> doubts) {}

  /** An operation that is not proved safe. */
  record Doubt(InvariantVerdict.Result status, HtmlLink link) {}

  record Cell(String text, @Nullable Mark mark) {}

  record Note(Status status, Criterion criterion, HtmlLink link) {
    static Note of(GoalResult goal) {
      return new Note(goal.status(), goal.entry().criterion(), HtmlLink.to(goal));
    }
  }

  /** The allowance is in lines of text; a sheet may have some cells for each. */
  SourceListing(
      int index,
      String title,
      boolean isSheet,
      NavigableMap<Integer, List<String>> all,
      int allowance) {
    anchor = "s" + index;
    this.title = title;
    this.isSheet = isSheet;
    int width = all.values().stream().mapToInt(List::size).max().orElse(1);
    long shown = isSheet ? Math.max(1, (long) allowance * CELLS_PER_LINE / width) : allowance;
    rows =
        all.keySet().stream()
            .skip(shown)
            .findFirst()
            .map(end -> all.headMap(end, false))
            .orElse(all);
    omitted = all.size() - rows.size();
  }

  static SourceListing ofText(int index, String title, String text, int allowance) {
    NavigableMap<Integer, List<String>> lines = new TreeMap<>();
    text.lines().forEach(line -> lines.put(lines.size() + 1, List.of(line)));
    return new SourceListing(index, title, false, lines, allowance);
  }

  void mark(ErrorEntry error, String anchor) {
    if (error.status() != InvariantVerdict.Result.PROVED) {
      doubts
          .computeIfAbsent(error.line(), line -> new ArrayList<>())
          .add(new Doubt(error.status(), new HtmlLink(anchor, error.title())));
    }
  }

  void mark(GoalResult goal) {
    goals.computeIfAbsent(goal.entry().line(), line -> new ArrayList<>()).add(goal);
  }

  /** Empty if the line is not shown. */
  String anchorOf(int line) {
    return rows.containsKey(line) ? anchor + "-" + line : "";
  }

  static String columnName(int column) {
    return CellReference.convertNumToColString(column - 1);
  }

  String title() {
    return title;
  }

  boolean isSheet() {
    return isSheet;
  }

  @Nullable Long omitted() {
    return HtmlLinks.rest(omitted, 0);
  }

  List<String> columns() {
    return IntStream.rangeClosed(1, rows.firstEntry().getValue().size())
        .mapToObj(SourceListing::columnName)
        .toList();
  }

  Iterator<List<Line>> chunks() {
    return DetailBudget.inChunks(
        rows.entrySet().stream().map(row -> line(row.getKey(), row.getValue())));
  }

  private Line line(int number, List<String> texts) {
    List<GoalResult> here = goals.getOrDefault(number, List.of());
    Map<Integer, List<GoalResult>> byColumn =
        here.stream().collect(Collectors.groupingBy(goal -> goal.entry().character()));
    List<Note> notes = here.stream().filter(goal -> !goal.isCovered()).map(Note::of).toList();
    return new Line(
        anchorOf(number),
        number,
        markOf(here),
        IntStream.range(0, texts.size())
            .mapToObj(i -> new Cell(texts.get(i), markOf(byColumn.getOrDefault(i + 1, List.of()))))
            .toList(),
        notes.stream().limit(NOTES_PER_LINE).toList(),
        HtmlLinks.rest(notes.size(), NOTES_PER_LINE),
        doubts.getOrDefault(number, List.of()));
  }

  private static @Nullable Mark markOf(List<GoalResult> goals) {
    Tally tally = GoalResult.tally(goals);
    return goals.stream()
        .min(Comparator.comparing(goal -> WORST_FIRST.indexOf(goal.status())))
        .map(
            worst ->
                new Mark(
                    worst.status(),
                    tally.covered() + "/" + tally.total(),
                    HtmlLink.to(worst).anchor(),
                    tally))
        .orElse(null);
  }
}
