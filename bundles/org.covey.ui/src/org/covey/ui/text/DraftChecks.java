package org.covey.ui.text;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.covey.frontend.RequirementDraft;
import org.covey.frontend.file.ModelSource;
import org.covey.ui.session.Recomputation;
import org.covey.ui.session.Session;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;

/** Checks a file of requirements as it is typed, against the model that it is named after. */
final class DraftChecks {
  private static final int DELAY_MS = 250;

  private final Markers markers = new Markers();
  private String names = "";
  private volatile Optional<ModelSource> open = Optional.empty();

  /** Declares the model's names, once a check has found them. */
  String names() {
    return names;
  }

  /** The supplier gives the model's session if it is open, whose text may not be saved. */
  void follow(Path file, ISourceViewer viewer, Supplier<Optional<Session>> session) {
    Recomputation<RequirementDraft> checking =
        new Recomputation<>(
            "Checking",
            viewer.getDocument(),
            text ->
                RequirementDraft.check(
                    open.or(() -> RequirementDraft.modelOf(file).map(ModelSource::of)),
                    Map.of(file.toString(), text)),
            draft -> publish(draft, viewer.getDocument().get()));
    Runnable check =
        () -> {
          open = session.get().map(Session::modelSource);
          checking.schedule(DELAY_MS);
        };
    StyledText widget = viewer.getTextWidget();
    // The model may have changed meanwhile.
    widget.addListener(SWT.FocusIn, event -> check.run());
    viewer.addTextListener(
        event -> {
          if (event.getDocumentEvent() != null) {
            check.run();
          }
        });
    widget.addListener(
        SWT.Dispose,
        event -> {
          checking.cancel();
          markers.replace(List.of());
        });
    check.run();
  }

  private void publish(RequirementDraft draft, String text) {
    names = draft.names();
    markers.replace(
        draft.problems().stream().map(each -> ModelProblems.visibleIn(text, each)).toList());
  }
}
