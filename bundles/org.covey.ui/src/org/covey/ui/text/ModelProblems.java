package org.covey.ui.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** Keeps a model's markers in step with its checks and with the faults that its suite ran into. */
public final class ModelProblems {
  private static final ObservedValue<List<Path>> FOLLOWED = new ObservedValue<>(List.of());

  private ModelProblems() {}

  /** The models whose problems come from their editors. */
  public static ObservedValue<List<Path>> followed() {
    return FOLLOWED;
  }

  static void follow(Session session, Widget owner) {
    FOLLOWED.set(Stream.concat(FOLLOWED.get().stream(), Stream.of(session.path())).toList());
    Markers markers = new Markers();
    session.checked().watch(owner, any -> markers.replace(problemsOf(session)));
    session.coverage().watch(owner, any -> markers.replace(problemsOf(session)));
    session.original().drawing().watch(owner, any -> markers.replace(problemsOf(session)));
    // They describe the editor's text, which may never be saved.
    owner.addListener(
        SWT.Dispose,
        event -> {
          markers.replace(List.of());
          List<Path> others = new ArrayList<>(FOLLOWED.get());
          others.remove(session.path());
          FOLLOWED.set(others);
        });
  }

  private static List<Problem> problemsOf(Session session) {
    CheckedText checked = session.checked().get();
    // A suite repeats some of the model's warnings.
    Set<String> said =
        checked.problems().stream().map(Problem::message).collect(Collectors.toSet());
    Stream<Problem> found =
        session.suite().get().filter(suite -> !session.isSuiteStale()).stream()
            .flatMap(suite -> suite.file().findings().stream())
            .filter(finding -> !finding.test().isEmpty() || !said.contains(finding.message()))
            .map(
                finding ->
                    Problem.warning(
                        finding.at(session.path()),
                        finding.message()
                            + (finding.test().isEmpty() ? "" : " (test " + finding.test() + ")")));
    return Stream.concat(checked.problems().stream().map(session.original()::placed), found)
        .map(problem -> session.holds(problem.at()) ? visibleIn(checked.text(), problem) : problem)
        .toList();
  }

  /** A problem between two characters, or at the end of the text, gets one to underline. */
  static Problem visibleIn(String text, Problem problem) {
    Location at = problem.at();
    if (at.offset() + at.length() == 0 || text.isEmpty()) {
      return problem;
    }
    int start = Math.min(at.offset(), text.length() - 1);
    int length = Math.max(1, Math.min(at.length(), text.length() - start));
    Location wide = new Location(at.file(), at.line(), at.column(), start, length, at.block());
    return problem.isError()
        ? Problem.error(wide, problem.message())
        : Problem.warning(wide, problem.message());
  }
}
