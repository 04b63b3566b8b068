package org.covey.ui.problems;

import com.google.common.collect.Sets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.FrontEnd;
import org.covey.ui.look.Ui;
import org.covey.ui.text.Markers;
import org.covey.ui.text.ModelProblems;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;

/**
 * Checks the workspace's closed models, one at a time, whenever the user is not typing, and keeps
 * their markers.
 */
public final class ClosedModelChecks {
  private static final long START_DELAY_MS = 3000;

  /** Work waits until no key has been pressed for so long. */
  private static final long QUIET_MS = 600;

  private static final long ENDING_MS = 5000;

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ModelSurvey survey = new ModelSurvey();
  private final Job job = Job.createSystem("Checking closed models", this::work);
  private final Set<Path> changed = ConcurrentHashMap.newKeySet();
  private final Set<Path> opened = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean isListOutdated = new AtomicBoolean(true);
  private volatile long quietAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(START_DELAY_MS);

  private final Map<Path, Markers> markers = new HashMap<>();
  private Map<Path, List<Problem>> shown = Map.of();

  private ClosedModelChecks() {}

  /** Goes on until the result is run. */
  public static Runnable start(Display display) {
    ClosedModelChecks checks = new ClosedModelChecks();
    checks.job.setPriority(Job.DECORATE);
    IResourceChangeListener listener = event -> checks.hear(event.getDelta());
    IWorkspace workspace = ResourcesPlugin.getWorkspace();
    workspace.addResourceChangeListener(listener, IResourceChangeEvent.POST_CHANGE);
    display.addFilter(
        SWT.KeyDown,
        event -> checks.quietAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(QUIET_MS));
    Runnable stop =
        ModelProblems.followed()
            .watch(
                open -> {
                  checks.opened.addAll(open);
                  checks.show(checks.shown);
                  checks.job.schedule(QUIET_MS);
                });
    return () -> {
      workspace.removeResourceChangeListener(listener);
      stop.run();
      checks.end();
    };
  }

  /** The platform complains of a job that outlives it. */
  private void end() {
    job.cancel();
    try {
      job.join(ENDING_MS, null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void hear(IResourceDelta delta) {
    Stream.of(delta.getAffectedChildren()).forEach(this::hear);
    boolean comesOrGoes = delta.getKind() != IResourceDelta.CHANGED;
    if ((comesOrGoes || (delta.getFlags() & IResourceDelta.CONTENT) != 0)
        && delta.getResource() instanceof IFile file) {
      isListOutdated.compareAndSet(false, comesOrGoes);
      Optional.ofNullable(file.getLocation()).map(IPath::toPath).ifPresent(changed::add);
      job.schedule(QUIET_MS);
    }
  }

  private void work(IProgressMonitor monitor) throws CoreException {
    while (!monitor.isCanceled()) {
      if (System.nanoTime() - quietAt < 0) {
        job.schedule(QUIET_MS);
        return;
      }
      if (isListOutdated.getAndSet(false)) {
        survey.list(filesWithModelsExtensions());
      }
      Set<Path> heard = Set.copyOf(changed);
      if (!heard.isEmpty()) {
        changed.removeAll(heard);
        survey.changed(heard);
      }
      for (Path model : List.copyOf(opened)) {
        // The workspace does not see the settings that are saved beside a linked file.
        opened.remove(model);
        survey.doubt(model);
      }
      Optional<Path> next = survey.next(ModelProblems.followed().get());
      if (next.isEmpty() || check(next.get(), monitor::isCanceled)) {
        Map<Path, List<Problem>> found = survey.problems(ModelProblems.followed().get());
        Ui.later(() -> show(found));
      }
      if (next.isEmpty()) {
        return;
      }
    }
  }

  /** A fault of Covey's in one model must not end the checks of the others. */
  private boolean check(Path model, CancellationToken stopped) {
    try {
      return survey.check(model, stopped.orAfter(PATIENCE));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      ILog.of(ClosedModelChecks.class).error("Cannot check " + model, e);
      return true;
    }
  }

  private static Set<Path> filesWithModelsExtensions() throws CoreException {
    Set<Path> files = new HashSet<>();
    ResourcesPlugin.getWorkspace()
        .getRoot()
        .accept(
            resource -> {
              if (resource.getName().startsWith(".") || resource.getName().endsWith(".suite")) {
                return false;
              }
              if (resource.getType() == IResource.FILE
                  && FrontEnd.find(resource.getName()).isPresent()) {
                Optional.ofNullable(resource.requestResource().getLocation())
                    .map(IPath::toPath)
                    .ifPresent(files::add);
              }
              return true;
            },
            IResource.NONE);
    return files;
  }

  /** On the UI thread. A model may have been opened since its problems were found. */
  private void show(Map<Path, List<Problem>> found) {
    Map<Path, List<Problem>> next = new LinkedHashMap<>(found);
    ModelProblems.followed().get().forEach(next::remove);
    for (Path model : Sets.union(shown.keySet(), next.keySet())) {
      List<Problem> problems = next.getOrDefault(model, List.of());
      if (!problems.equals(shown.get(model))) {
        markers.computeIfAbsent(model, any -> new Markers()).replace(problems);
      }
    }
    markers.keySet().retainAll(next.keySet());
    shown = next;
  }
}
