package org.covey.ui.testedit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.suite.SheetRun;
import org.covey.suite.TestSheet;
import org.covey.suite.TestSheet.Role;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.testdraft.SheetSurvey;

/**
 * Which columns of a test are shown. One that has been shown since the test was chosen stays, so
 * that no edit takes a column from under the cursor.
 */
final class ColumnChoice {
  private final Set<String> kept = new HashSet<>();
  private final Set<String> forced = new HashSet<>();

  private final boolean showsOutputs;

  /**
   * In a test of the user's, an output that is not checked yet, or is always the same, is still to
   * be seen.
   */
  ColumnChoice(boolean showsOutputs) {
    this.showsOutputs = showsOutputs;
  }

  /** Shows a column whatever the filter says, as for a wrong cell in it. */
  void force(String name) {
    forced.add(name);
  }

  /** For when the user has changed the filter. */
  void release() {
    forced.clear();
  }

  /**
   * The sheet's columns: repeat, inputs, outputs and notes, with the pinned signals first among
   * theirs.
   */
  List<Integer> shown(SheetSurvey survey, SignalFilter filter) {
    List<TestSheet.Column> all = survey.sheet().columns();
    for (int column = 0; column < all.size(); column++) {
      if (survey.sheet().rowCount() <= 1
          || survey.changes(column)
          || (showsOutputs && all.get(column).role() == Role.OUTPUT)) {
        kept.add(all.get(column).name());
      }
    }
    survey.differences().forEach(wrong -> kept.add(all.get(wrong.column()).name()));
    survey
        .run()
        .flatMap(SheetRun::failure)
        .ifPresent(failure -> kept.add(all.get(failure.column()).name()));
    List<Integer> shown = new ArrayList<>(withRole(all, Role.REPEAT));
    for (Role role : List.of(Role.INPUT, Role.OUTPUT)) {
      List<Integer> signals = withRole(all, role);
      Set<Integer> chosen =
          new LinkedHashSet<>(
              filter.apply(
                  signals,
                  column -> all.get(column).name(),
                  column -> kept.contains(all.get(column).name())));
      if (signals.stream().noneMatch(column -> kept.contains(all.get(column).name()))
          && filter.text().isBlank()) {
        // The filter hides none of them then, and the first edit must not change that.
        chosen.forEach(column -> kept.add(all.get(column).name()));
      }
      signals.stream()
          .filter(column -> forced.contains(all.get(column).name()))
          .forEach(chosen::add);
      shown.addAll(chosen);
    }
    shown.addAll(withRole(all, Role.NOTE));
    return shown;
  }

  private static List<Integer> withRole(List<TestSheet.Column> all, Role role) {
    return IntStream.range(0, all.size())
        .filter(column -> all.get(column).role() == role)
        .boxed()
        .toList();
  }
}
