package org.covey.ui.text;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.FrontEnd;
import org.covey.ui.session.ObservedValue;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;

/** The problems that one check has found: in the Problems view, and underlined in their files. */
public final class Markers {
  private static final String TYPE = "org.covey.ui.problem";
  private static final int MOST = 500;
  private static final Map<Markers, List<Problem>> BY_CHECK = new LinkedHashMap<>();
  private static final ObservedValue<List<Problem>> ALL = new ObservedValue<>(List.of());

  private final List<IMarker> made = new ArrayList<>();

  /** The problems of all checks. */
  public static ObservedValue<List<Problem>> all() {
    return ALL;
  }

  public void replace(List<Problem> problems) {
    List<Problem> shown = problems.stream().limit(MOST).toList();
    BY_CHECK.compute(this, (key, old) -> shown.isEmpty() ? null : shown);
    ALL.set(BY_CHECK.values().stream().flatMap(List::stream).distinct().toList());
    IWorkspace workspace = ResourcesPlugin.getWorkspace();
    try {
      workspace.run(monitor -> mark(workspace, shown), null, IWorkspace.AVOID_UPDATE, null);
    } catch (CoreException e) {
      ILog.of(Markers.class).log(e.getStatus());
    }
  }

  private void mark(IWorkspace workspace, List<Problem> problems) throws CoreException {
    if (!made.stream().allMatch(IMarker::exists)) {
      // A marker goes with its file when that is renamed, and keeps only its id.
      Set<Long> ids = made.stream().map(IMarker::getId).collect(Collectors.toSet());
      made.clear();
      Stream.of(workspace.getRoot().findMarkers(TYPE, false, IResource.DEPTH_INFINITE))
          .filter(marker -> ids.contains(marker.getId()))
          .forEach(made::add);
    }
    workspace.deleteMarkers(made.toArray(IMarker[]::new));
    made.clear();
    for (Problem problem : problems) {
      for (IFile file :
          workspace.getRoot().findFilesForLocationURI(new File(problem.at().file()).toURI())) {
        if (file.exists()) {
          made.add(file.createMarker(TYPE, attributes(problem)));
        }
      }
    }
  }

  private static Map<String, Object> attributes(Problem problem) {
    Map<String, Object> attributes = new HashMap<>();
    attributes.put(IMarker.MESSAGE, problem.message());
    attributes.put(
        IMarker.SEVERITY, problem.isError() ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING);
    Location at = problem.at();
    // A spreadsheet's rows are not the lines of the text that it is shown as.
    if (!FrontEnd.of(at.file()).hasCells()) {
      attributes.put(IMarker.LINE_NUMBER, at.line());
      if (at.length() > 0) {
        attributes.put(IMarker.CHAR_START, at.offset());
        attributes.put(IMarker.CHAR_END, at.offset() + at.length());
      }
    }
    return attributes;
  }
}
