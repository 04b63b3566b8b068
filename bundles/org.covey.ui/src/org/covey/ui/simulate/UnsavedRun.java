package org.covey.ui.simulate;

import java.util.Optional;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;

/** Knows whether a run by hand has steps that are kept nowhere, and asks before they are lost. */
final class UnsavedRun {
  private final Session session;
  private boolean isUnsaved;

  /** Present while the user is being asked: the latest thing that would replace the run. */
  private Optional<Runnable> waiting = Optional.empty();

  UnsavedRun(Session session) {
    this.session = session;
  }

  void set(boolean unsaved) {
    isUnsaved = unsaved;
  }

  /** Saves the steps up to the frame's. */
  void save(StepFrame frame) {
    KeptRuns.save(session, frame, frame.step(), () -> set(false), () -> {});
  }

  /** Replaces the run at once if nothing would be lost, and else if the user agrees. */
  void replace(Optional<StepFrame> run, Runnable replace, Runnable refused) {
    if (!isUnsaved || run.filter(frame -> !frame.stimulus().holds().isEmpty()).isEmpty()) {
      replace.run();
      return;
    }
    if (waiting.isEmpty()) {
      // Not now, as the click that chose the other run is still being handled.
      Ui.later(
          () ->
              KeptRuns.askBeforeLosing(
                  session,
                  run.get(),
                  this::proceed,
                  () -> {
                    waiting = Optional.empty();
                    refused.run();
                  }));
    }
    waiting = Optional.of(replace);
  }

  private void proceed() {
    Optional<Runnable> replace = waiting;
    waiting = Optional.empty();
    isUnsaved = false;
    replace.ifPresent(Runnable::run);
  }
}
