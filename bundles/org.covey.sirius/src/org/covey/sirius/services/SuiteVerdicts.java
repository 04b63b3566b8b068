package org.covey.sirius.services;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.source.InputException;
import org.covey.frontend.file.ModelSource;
import org.covey.language.resource.TextResource;
import org.covey.suite.GoalEntry;
import org.covey.suite.SuiteFolder;
import org.covey.ui.session.OpenSuite;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;

/**
 * A file's suite, for the coverage layer. It answers at once, even to the first question and the
 * first after an edit: a later answer would need a refresh, which Sirius puts on the undo stack.
 */
public final class SuiteVerdicts extends AdapterImpl {
  private final TextResource resource;
  private Optional<OpenSuite> suite = Optional.empty();
  private Optional<String> judgedText = Optional.empty();
  private Map<String, GoalEntry> verdicts = Map.of();

  private SuiteVerdicts(TextResource resource) {
    this.resource = resource;
    SuiteFolder folder = SuiteFolder.besides(path());
    try {
      if (Files.exists(folder.suiteFile())) {
        suite = Optional.of(new OpenSuite(folder)).filter(found -> found.model().equals(path()));
      }
    } catch (InputException unreadable) {
      // The Suite view reports it when the editor opens.
      suite = Optional.empty();
    }
  }

  public static synchronized SuiteVerdicts of(TextResource resource) {
    if (EcoreUtil.getExistingAdapter(resource, SuiteVerdicts.class)
        instanceof SuiteVerdicts known) {
      return known;
    }
    SuiteVerdicts fresh = new SuiteVerdicts(resource);
    resource.eAdapters().add(fresh);
    return fresh;
  }

  @Override
  public boolean isAdapterForType(Object type) {
    return type == SuiteVerdicts.class;
  }

  /** Where the model's file is on disk. */
  public Path path() {
    return Path.of(resource.source().file());
  }

  /** Takes a suite over, and tells whether the layer now has something else to show. */
  public synchronized boolean adopt(OpenSuite next) {
    Map<String, GoalEntry> old = current();
    suite = Optional.of(next);
    judgedText = Optional.empty();
    return !current().equals(old);
  }

  synchronized Optional<GoalEntry> on(String goal) {
    return Optional.ofNullable(current().get(goal));
  }

  private Map<String, GoalEntry> current() {
    String text = resource.text();
    if (!judgedText.equals(Optional.of(text))) {
      judgedText = Optional.of(text);
      verdicts =
          suite
              .filter(shown -> !shown.folder().isStale(shown.file(), new ModelSource(path(), text)))
              .map(shown -> byId(shown.file().goals()))
              .orElse(Map.of());
    }
    return verdicts;
  }

  private static Map<String, GoalEntry> byId(List<GoalEntry> goals) {
    return goals.stream().collect(Collectors.toMap(GoalEntry::id, goal -> goal, (a, b) -> a));
  }
}
