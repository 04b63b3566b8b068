package org.covey.ui.run;

import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.ExternalCommand;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.frontend.ModelOptions;
import org.covey.suite.SuiteFolder;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * A suite, and what it is run on.
 *
 * @param model what the suite was made from
 * @param subject the model itself, or the C file that implements it
 * @param against null unless a command gives the outputs
 */
record RunTarget(
    Kind kind,
    Path model,
    SuiteFolder folder,
    Path subject,
    @Nullable ExternalCommand against,
    List<String> tolerances) {
  /** What gives the outputs. */
  enum Kind {
    MODEL,
    CODE,
    COMMAND
  }

  static RunTarget of(Kind kind, Session session, Path subject) {
    return new RunTarget(kind, session.path(), session.suiteFolder(), subject, null, List.of());
  }

  /** For example {@code stopwatch.suite on stopwatch.c}. */
  String title() {
    return folder.path().getFileName()
        + (kind == Kind.COMMAND ? " against the command" : " on " + subject.getFileName());
  }

  /** The user has agreed to replace the file of JUnit results, if one is given. */
  Request request(@Nullable Path junit, Path recordings) {
    return new Request.RecordedRun(run(junit), recordings);
  }

  private Request.Run run(@Nullable Path junit) {
    return new Request.Run(
        Focus.sourceOf(subject),
        ModelOptions.NONE,
        folder.path(),
        false,
        new BindingChoice(null, tolerances),
        against,
        GoalChoice.NONE,
        null,
        junit,
        null,
        junit != null);
  }
}
