package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.covey.ui.look.Perspective;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Closes the editors after a test, and fails it if the workbench logged an error meanwhile. */
public final class EditorCleanup implements BeforeEachCallback, AfterEachCallback {
  private final List<IStatus> errors = new CopyOnWriteArrayList<>();
  private final ILogListener listener =
      (status, bundle) -> {
        if (status.matches(IStatus.ERROR)) {
          errors.add(status);
        }
      };

  @Override
  public void beforeEach(ExtensionContext context) {
    errors.clear();

    Platform.addLogListener(listener);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Workbench.closeEditors();
    Perspective.MODELLING.show();
    Platform.removeLogListener(listener);
    assertThat(errors).isEmpty();
  }
}
