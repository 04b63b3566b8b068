package org.covey.ui.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.ui.session.Checked;
import org.covey.ui.session.ModelKind;
import org.covey.ui.session.Session;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** Keeps a file's markers, and so its squiggles and the Problems view, in step with the checks. */
final class ProblemMarkers {
  private static final String TYPE = "org.covey.ui.problem";
  private static final int MOST = 500;

  private final IFile file;
  private final Session session;

  ProblemMarkers(IFile file, Session session) {
    this.file = file;
    this.session = session;
  }

  void follow(Widget owner) {
    session.checked().watch(owner, any -> update());
    session.coverage().watch(owner, any -> update());
    // They describe the editor's text, which may never be saved.
    owner.addListener(SWT.Dispose, event -> replace(List.of(), ""));
  }

  private void update() {
    Checked checked = session.checked().get();
    Stream<Problem> found =
        session.suite().get().filter(suite -> !session.coverage().get().stale()).stream()
            .flatMap(suite -> suite.file().findings().stream())
            .map(
                finding ->
                    Problem.warning(
                        finding.at(session.path()),
                        finding.message()
                            + (finding.test().isEmpty() ? "" : " (test " + finding.test() + ")")));
    replace(Stream.concat(checked.problems().stream(), found).toList(), checked.text());
  }

  private void replace(List<Problem> problems, String text) {
    ICoreRunnable change =
        monitor -> {
          if (file.exists()) {
            file.deleteMarkers(TYPE, false, IResource.DEPTH_ZERO);
            for (Problem problem : problems.subList(0, Math.min(MOST, problems.size()))) {
              file.createMarker(TYPE, attributes(problem, text));
            }
          }
        };
    try {
      file.getWorkspace().run(change, null, IWorkspace.AVOID_UPDATE, null);
    } catch (CoreException e) {
      ILog.of(ProblemMarkers.class).log(e.getStatus());
    }
  }

  private Map<String, Object> attributes(Problem problem, String text) {
    Map<String, Object> attributes = new HashMap<>();
    attributes.put(IMarker.MESSAGE, problem.message());
    attributes.put(
        IMarker.SEVERITY, problem.isError() ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING);
    Location at = problem.at();
    if (session.kind() == ModelKind.SPREADSHEET) {
      attributes.put(IMarker.LOCATION, "row " + at.line() + ", column " + at.column());
    } else if (!session.holds(at)) {
      attributes.put(IMarker.LOCATION, at.toString());
    } else {
      attributes.put(IMarker.LINE_NUMBER, at.line());
      if (at.offset() + at.length() > 0 && !text.isEmpty()) {
        int start = Math.min(at.offset(), text.length() - 1);
        attributes.put(IMarker.CHAR_START, start);
        attributes.put(IMarker.CHAR_END, Math.min(text.length(), start + Math.max(1, at.length())));
      }
    }
    return attributes;
  }
}
