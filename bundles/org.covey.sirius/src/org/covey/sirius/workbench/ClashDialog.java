package org.covey.sirius.workbench;

import java.util.function.Function;
import java.util.stream.Collectors;
import org.covey.sirius.files.TextMerge;
import org.covey.ui.look.Ui;
import org.eclipse.emf.common.util.URI;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.PlatformUI;

/** Shows the lines that both an editor and the file have changed, and asks which to keep. */
final class ClashDialog extends MessageDialog {
  private static final int TAKE_FILE = 1;
  private static final int COLUMNS = 56;
  private static final int LINES = 8;

  private final TextMerge merge;

  private ClashDialog(TextMerge merge, URI file, String editor) {
    super(
        Ui.shell(),
        "Edits to the Same Lines",
        null,
        URI.decode(file.lastSegment())
            + " was saved while it had unsaved edits in "
            + editor
            + ". Choose a version of the lines below. The other edits of both are kept.",
        QUESTION,
        0,
        "Keep the &Unsaved",
        "Take the &Saved");
    this.merge = merge;
  }

  /** The merged text. It may be called on any thread, and asks only if there is a clash. */
  static String settle(TextMerge merge, URI file, String editor) {
    // Escape keeps the unsaved lines, since the file still has the others.
    return merge.clashes().isEmpty()
            || PlatformUI.getWorkbench()
                    .getDisplay()
                    .syncCall(() -> new ClashDialog(merge, file, editor).open())
                != TAKE_FILE
        ? merge.keepingUnsaved()
        : merge.keepingSaved();
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createCustomArea(Composite parent) {
    Composite both = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).equalWidth(true).applyTo(both);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(both);
    Ui.label(both, "Unsaved");
    Ui.label(both, "Saved");
    addSide(both, TextMerge.Clash::unsaved);
    addSide(both, TextMerge.Clash::saved);
    return both;
  }

  private void addSide(Composite parent, Function<TextMerge.Clash, String> side) {
    Text text =
        new Text(parent, SWT.READ_ONLY | SWT.BORDER | SWT.H_SCROLL | SWT.V_SCROLL | SWT.MULTI);
    text.setFont(JFaceResources.getTextFont());
    text.setText(
        merge.clashes().stream()
            .map(side)
            .map(lines -> lines.isBlank() ? "(deleted)" : lines.stripTrailing().stripIndent())
            .collect(Collectors.joining("\n…\n")));
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(convertWidthInCharsToPixels(COLUMNS), convertHeightInCharsToPixels(LINES))
        .applyTo(text);
  }

  @Override
  protected boolean customShouldTakeFocus() {
    return false;
  }
}
