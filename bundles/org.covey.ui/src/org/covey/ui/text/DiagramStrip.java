package org.covey.ui.text;

import java.util.Optional;
import org.covey.language.assist.FormulaText;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** Shows a {@link TimingDiagram} under an editor while its caret is in a requirement's formula. */
final class DiagramStrip {
  private static final int DELAY_MS = 200;

  private final Composite editorArea;
  private final TimingDiagram diagram;
  private boolean hidesCaret;

  DiagramStrip(Composite parent) {
    Composite both = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(both);
    editorArea = new Composite(both, SWT.NONE);
    editorArea.setLayout(new FillLayout());
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(editorArea);
    diagram = new TimingDiagram(both);
    Ui.setShown(diagram.control(), false);
  }

  /** Where the editor puts its own controls. */
  Composite editorArea() {
    return editorArea;
  }

  void follow(ISourceViewer viewer) {
    StyledText widget = viewer.getTextWidget();
    Runnable update =
        () -> {
          if (!widget.isDisposed() && viewer.getDocument() != null) {
            show(FormulaText.around(viewer.getDocument().get(), viewer.getSelectedRange().x));
          }
        };
    // The text learns its new height only when it is next painted.
    widget.addPaintListener(
        event -> {
          if (hidesCaret && editorArea.getSize().y < editorArea.getParent().getSize().y) {
            hidesCaret = false;
            Ui.later(
                () -> {
                  if (!widget.isDisposed()) {
                    viewer.revealRange(viewer.getSelectedRange().x, 0);
                  }
                });
          }
        });
    widget.addCaretListener(event -> widget.getDisplay().timerExec(DELAY_MS, update));
    widget.addModifyListener(event -> widget.getDisplay().timerExec(DELAY_MS, update));
  }

  private void show(Optional<String> formula) {
    formula.ifPresent(diagram::show);
    if (formula.isPresent() != diagram.control().getVisible()) {
      Ui.setShown(diagram.control(), formula.isPresent());
      hidesCaret = formula.isPresent();
    }
  }
}
