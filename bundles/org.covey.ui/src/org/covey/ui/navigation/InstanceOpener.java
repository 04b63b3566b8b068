package org.covey.ui.navigation;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.Instance;
import org.covey.language.names.Components;
import org.covey.language.names.Paths;
import org.covey.suite.InstanceCoverage;
import org.covey.ui.session.Session;

/** Opens the component of an instance, with what the whole model's suite has covered in it. */
public final class InstanceOpener {
  private InstanceOpener() {}

  /** With {@code together}, a goal counts as covered if it is in any instance of the component. */
  public static void open(Session whole, Instance instance, boolean together) {
    List<InstanceCoverage> all =
        whole
            .suite()
            .get()
            .filter(any -> !whole.isSuiteStale())
            .map(suite -> InstanceCoverage.of(suite.file()))
            .orElse(List.of());
    Optional<InstanceCoverage> own =
        all.stream().filter(each -> each.instance().equals(Paths.qualified(instance))).findFirst();
    Optional<InstanceCoverage> shown =
        own.flatMap(
                one ->
                    all.stream()
                        .filter(
                            each ->
                                together
                                    && each.instance().isEmpty()
                                    && each.source().equals(one.source()))
                        .findFirst())
            .or(() -> own);
    Components.bodyOf(instance)
        .flatMap(body -> FileOpener.open(Path.of(whole.current().sourceOf(body).file())))
        // The suite knows the component as it is saved.
        .filter(editor -> !editor.isDirty())
        .ifPresent(
            editor ->
                shown.ifPresent(
                    coverage -> {
                      editor.session().showMeasured(coverage.goals());
                      editor
                          .getEditorSite()
                          .getActionBars()
                          .getStatusLineManager()
                          .setMessage(
                              "Coverage of "
                                  + coverage.title()
                                  + ", by the suite of "
                                  + whole.path().getFileName());
                    }));
  }
}
