package org.covey.ui.testedit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.suite.TestSheet;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ShownSignals;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/**
 * Asks a {@link CellForm}'s questions, and shows the text that the answers give or what is wrong
 * with it.
 */
final class CellDialog extends Dialog {
  private static final int FIELD_WIDTH = 44;

  private final CellForm form;
  private final SheetEdits edits;
  private final int row;
  private final int column;
  private final List<Text> fields = new ArrayList<>();
  private List<TestSheet.Cell> cells = List.of();
  private @Nullable Label preview;

  CellDialog(CellForm form, SheetEdits edits, int row, int column) {
    super(Ui.shell());
    this.form = form;
    this.edits = edits;
    this.row = row;
    this.column = column;
  }

  List<TestSheet.Cell> cells() {
    return cells;
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    String name = ShownSignals.filter().get().label(edits.sheet().columns().get(column).name());
    shell.setText(form.title() + (column == 0 ? "" : ": " + name));
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 2;
    for (CellForm.Field field : form.fields(edits, row, column)) {
      Text text = new Text(Ui.labelled(area, field.label()), SWT.BORDER);
      text.setText(field.text());
      text.setMessage(field.hint());
      text.setToolTipText(LegacyActionTools.escapeMnemonics(field.hint()));
      GridDataFactory.fillDefaults()
          .grab(true, false)
          .hint(convertWidthInCharsToPixels(FIELD_WIDTH), SWT.DEFAULT)
          .applyTo(text);
      text.addModifyListener(event -> check());
      fields.add(text);
    }
    preview = new Label(area, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .span(2, 1)
        .hint(1, convertHeightInCharsToPixels(3))
        .applyTo(preview);
    return area;
  }

  @Override
  public void create() {
    super.create();
    check();
    fields.get(0).selectAll();
  }

  private void check() {
    cells = form.cells(row, column, fields.stream().map(field -> field.getText().strip()).toList());
    TestSheet tried = edits.with(cells);
    Optional<String> problem =
        cells.stream()
            .flatMap(cell -> tried.problem(cell.row(), cell.column(), edits.machine()).stream())
            .findFirst();
    String text = cells.get(0).text();
    Label label = Objects.requireNonNull(preview);
    label.setForeground((problem.isPresent() ? Colour.UNDECIDED : Colour.MUTED).color());
    Ui.setText(
        label,
        problem.orElse(
            text.isEmpty()
                ? "Any value passes."
                : "The cell will read " + text + ", which you can also type."));
    getButton(IDialogConstants.OK_ID).setEnabled(problem.isEmpty());
  }
}
