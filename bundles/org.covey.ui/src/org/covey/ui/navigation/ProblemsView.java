package org.covey.ui.navigation;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import org.covey.core.source.Problem;
import org.covey.suite.ReportPhrases;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.ListingView;
import org.covey.ui.text.Markers;
import org.eclipse.swt.widgets.Composite;

/** What is wrong with the workspace's models, and with the files beside them. */
public final class ProblemsView extends ListingView {
  public static final String ID = "org.covey.ui.problems";

  @Override
  public void createPartControl(Composite parent) {

    createPanel(
        parent,
        new DetailList.Column("Kind", 1),
        new DetailList.Column("Problem", 7),
        new DetailList.Column("Place", 3));
    Markers.all().watch(parent, this::show);
  }

  private void show(List<Problem> problems) {
    show(
        count(problems),
        List.of(),
        problems.stream()
            .sorted(Comparator.comparing(problem -> !problem.isError()))
            .map(ProblemsView::rowWithFile)
            .toList());
  }

  static String count(List<Problem> problems) {
    long errors = problems.stream().filter(Problem::isError).count();
    return problems.isEmpty()
        ? "No problems"
        : ReportPhrases.count(errors, "error")
            + ", "
            + ReportPhrases.count(problems.size() - errors, "warning");
  }

  /** A block's path does not say which of the workspace's models it is in. */
  private static DetailList.Row rowWithFile(Problem problem) {
    DetailList.Row row = rowOf(problem);
    if (problem.at().block().isEmpty()) {
      return row;
    }
    String place = new File(problem.at().file()).getName() + ": " + problem.at().block();
    return new DetailList.Row(
        List.of(row.cells().get(0), problem.message(), place),
        row.ink(),
        row.detail(),
        row.chosen(),
        row.opened());
  }

  public static DetailList.Row rowOf(Problem problem) {
    return Navigation.row(
        problem.isError() ? "✗ error" : "⚠ warning",
        problem.isError() ? Colour.ERROR : Colour.UNDECIDED,
        problem.message(),
        problem.message(),
        problem.at());
  }
}
