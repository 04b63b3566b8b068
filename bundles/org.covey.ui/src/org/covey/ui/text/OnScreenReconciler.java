package org.covey.ui.text;

import org.covey.ui.look.Ui;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.jspecify.annotations.Nullable;

/** Leaves a text that is edited from another page uncoloured until it comes into sight. */
final class OnScreenReconciler extends PresentationReconciler {
  private @Nullable StyledText widget;
  private boolean isBehind;

  @Override
  public void install(ITextViewer viewer) {
    StyledText text = viewer.getTextWidget();
    widget = text;
    Runnable catchUp =
        () -> {
          if (isBehind && !text.isDisposed()) {
            isBehind = false;
            viewer.invalidateTextPresentation();
          }
        };
    // The focus mostly comes before the first painting, and then no stale colour is seen.
    text.addListener(SWT.FocusIn, event -> catchUp.run());
    text.addListener(SWT.Paint, event -> Ui.later(catchUp));
    super.install(viewer);
  }

  @Override
  protected @Nullable TextPresentation createPresentation(IRegion damage, IDocument document) {
    if (widget != null && !widget.isVisible()) {
      isBehind = true;
      return null;
    }
    return super.createPresentation(damage, document);
  }
}
