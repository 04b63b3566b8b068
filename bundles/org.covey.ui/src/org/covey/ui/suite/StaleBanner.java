package org.covey.ui.suite;

import java.util.Optional;
import org.covey.suite.TestListing;
import org.covey.ui.generate.Generations;
import org.covey.ui.look.Banner;
import org.covey.ui.run.SuiteRuns;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.testdraft.SuiteDrafts;
import org.eclipse.swt.widgets.Composite;

/** Warns above a view of the suite when the suite no longer fits its model. */
public final class StaleBanner {
  private StaleBanner() {}

  public static void create(Composite parent) {
    Banner banner =
        new Banner(
            parent,
            link ->
                Focus.sessionOfSuite()
                    .ifPresent(
                        switch (link) {
                          case "replay" -> SuiteRuns::replay;
                          case "measure" -> StaleBanner::measure;
                          default -> Generations::ask;
                        }));
    Runnable update =
        () -> {
          Optional<Session> session = Focus.sessionOfSuite();
          if (Focus.suite().get().isPresent() && session.isEmpty()) {
            banner.show("The model of this suite was not found.");
          } else if (session.isPresent() && session.get().isSuiteStale()) {
            banner.show(
                "Stale: the model has changed since this suite was made. <a href=\"replay\">Replay it</a> or <a>generate again</a>.");
          } else if (Focus.suite().get().filter(OpenSuite::hasEditedTests).isPresent()) {
            banner.show(
                "A test was edited after this coverage was measured. <a href=\"measure\">Measure it again</a>.");
          } else {
            banner.hide();
          }
        };
    Focus.suite().watch(parent, suite -> update.run());
    Focus.watch(parent, Session::coverage, Coverage.NONE, coverage -> update.run());
  }

  /**
   * A suite that cannot be measured in passing, such as one with path goals, is left to the worker.
   */
  private static void measure(Session session) {
    SuiteDrafts.of(session)
        .change(
            "Measure the Suite",
            TestListing::remeasure,
            suite -> {
              if (suite.hasEditedTests()) {
                SuiteRuns.update(session);
              }
            });
  }
}
