package org.covey.sirius.workbench;

import java.util.List;
import java.util.stream.Stream;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.core.commands.operations.IOperationHistory;
import org.eclipse.core.commands.operations.IOperationHistoryListener;
import org.eclipse.core.commands.operations.OperationHistoryFactory;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.layout.TreeColumnLayout;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IEditorPart;

/**
 * Does for the columns of a Sirius table what Sirius leaves undone. It does not draw the cells
 * again after a column has gone, it clips their headers, and it cannot select a column.
 */
final class TableColumns {
  private static final String COLUMN = "org.eclipse.sirius.table.ui.dTableColumn";
  private static final int HEADER_MARGIN = 24;
  private static final int ROW_MARGIN = 56;
  private static final int TINT_ALPHA = 60;

  private final IEditorPart editor;
  private final TreeViewer viewer;
  private final Tree tree;
  private List<TreeColumn> drawn;
  private List<String> fitted = List.of();
  private List<EObject> selected = List.of();

  TableColumns(IEditorPart editor) {
    this.editor = editor;
    viewer = (TreeViewer) Sirius.call(editor, "getViewer");
    tree = viewer.getTree();
    drawn = widgets();
    // When an operation, its undo or its redo has ended, Sirius's own update is already queued.
    IOperationHistory history = OperationHistoryFactory.getOperationHistory();
    IOperationHistoryListener listener = event -> Ui.later(this::straighten);
    history.addOperationHistoryListener(listener);
    tree.addListener(SWT.Dispose, event -> history.removeOperationHistoryListener(listener));
    Ui.later(this::straighten);
    tree.addListener(SWT.PaintItem, this::tint);
    tree.addListener(SWT.Selection, event -> select(List.of()));
  }

  /** Those after the column of row labels. */
  private List<TreeColumn> widgets() {
    return Stream.of(tree.getColumns()).skip(1).toList();
  }

  private List<String> headers() {
    return Stream.concat(widgets().stream().map(TreeColumn::getText), rowLabels()).toList();
  }

  private Stream<String> rowLabels() {
    return Stream.of(tree.getItems())
        .flatMap(group -> Stream.concat(Stream.of(group), Stream.of(group.getItems())))
        .map(TreeItem::getText);
  }

  private void straighten() {
    if (tree.isDisposed() || (widgets().equals(drawn) && headers().equals(fitted))) {
      return;
    }
    // Otherwise each new width would be an edit.
    Sirius.call(editor, "enablePropertiesUpdate", false);
    try {
      if (!widgets().equals(drawn)) {
        putInOrder();
        viewer.refresh();
      }
      drawn = widgets();
      fitted = headers();
      fitHeaders();
    } finally {
      Sirius.call(editor, "enablePropertiesUpdate", true);
    }
  }

  /** Sirius replays moves one by one, at places that count the columns it has just taken out. */
  private void putInOrder() {
    List<Object> wanted = Sirius.list(Object.class, viewer.getInput(), "getColumns");
    if (!widgets().stream().map(each -> each.getData(COLUMN)).toList().equals(wanted)) {
      Object manager = Sirius.call(editor, "getTableViewer");
      widgets().forEach(TreeColumn::dispose);
      for (int i = 0; i < wanted.size(); i++) {
        Sirius.call(manager, "addNewColumn", wanted.get(i), i + 1, true);
      }
    }
  }

  private void fitHeaders() {
    GC measure = new GC(tree);
    int labels = rowLabels().mapToInt(label -> measure.textExtent(label).x).max().orElse(0);
    widen(tree.getColumn(0), labels + ROW_MARGIN);
    measure.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    for (TreeColumn column : widgets()) {
      if ((Boolean) Sirius.call(column.getData(COLUMN), "isVisible")) {
        widen(column, measure.textExtent(column.getText()).x + HEADER_MARGIN);
      }
    }
    measure.dispose();
  }

  private void widen(TreeColumn column, int needed) {
    int width = Math.max(needed, column.getWidth());
    column.setWidth(width);
    ((TreeColumnLayout) tree.getParent().getLayout())
        .setColumnData(column, new ColumnPixelData(width));
  }

  /** Scrolls to a column or a line. A column is tinted until the user selects something else. */
  void reveal(List<EObject> shown) {
    select(shown);
    // An editor that has just come to the front does not know its width yet.
    tree.getDisplay().timerExec(Sirius.RETRY_MS, this::showSelected);
    shown.stream()
        .filter(each -> each.eClass().getName().equals("DLine"))
        .forEach(line -> viewer.setSelection(new StructuredSelection(line), true));
  }

  private void showSelected() {
    if (!tree.isDisposed()) {
      widgets().stream().filter(this::isSelected).forEach(tree::showColumn);
    }
  }

  private void select(List<EObject> shown) {
    selected = shown;
    tree.redraw();
  }

  private boolean isSelected(TreeColumn column) {
    return selected.stream().anyMatch(each -> each.equals(column.getData(COLUMN)));
  }

  private void tint(Event cell) {
    if (isSelected(tree.getColumn(cell.index))) {
      int alpha = cell.gc.getAlpha();
      cell.gc.setAlpha(TINT_ALPHA);
      cell.gc.setBackground(Colour.SELECTED.color());
      cell.gc.fillRectangle(((TreeItem) cell.item).getBounds(cell.index));
      cell.gc.setAlpha(alpha);
    }
  }
}
