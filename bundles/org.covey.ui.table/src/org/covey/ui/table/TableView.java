package org.covey.ui.table;

import java.util.Optional;
import org.covey.language.names.Paths;
import org.covey.language.table.edit.Gaps;
import org.covey.ui.look.Ink;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.Session;
import org.covey.ui.table.edit.Bindings;
import org.covey.ui.table.edit.Clipping;
import org.covey.ui.table.edit.Commands;
import org.covey.ui.table.edit.Editing;
import org.covey.ui.table.edit.GridMenu;
import org.covey.ui.table.edit.Typing;
import org.covey.ui.table.findings.Defect;
import org.covey.ui.table.findings.FindingsPane;
import org.covey.ui.table.findings.Inspection;
import org.covey.ui.table.grid.Cell;
import org.covey.ui.table.grid.Grid;
import org.covey.ui.table.grid.Overlay;
import org.covey.ui.table.grid.Sheet;
import org.covey.ui.table.grid.Tips;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** One table's grid with its findings below, joined to the session. */
final class TableView {
  private final Session session;
  private final Editing editing;
  private final StatusLine status;
  private final SashForm control;
  private final Grid grid;
  private final FindingsPane findings;
  private final Inspection inspection;
  private final Typing typing;
  private final Commands commands;
  private final Clipping clipping;

  TableView(Composite parent, Sheet first, Editing editing, StatusLine status) {
    this.editing = editing;
    this.status = status;
    session = editing.session();
    control = new SashForm(parent, SWT.VERTICAL);
    grid = new Grid(control, first);
    findings = new FindingsPane(control, this::lookAt, this::fillGap);
    control.setWeights(74, 26);
    control.setMaximizedControl(grid.control());
    inspection = new Inspection(session, control);
    typing = new Typing(grid, editing, this::display);
    commands = new Commands(grid, editing, typing);
    clipping = new Clipping(grid, editing, commands);
    Bindings.install(grid, commands, typing);
    Tips.install(grid);
    Ink.follow(grid.control(), this::decorate);
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(new GridMenu(grid, commands, typing, clipping, session)::fill);
    grid.control().setMenu(menu.createContextMenu(grid.control()));
    grid.onSelection(this::announceSelection);
    inspection.report().watch(control, report -> showFindings());
    session.coverage().watch(control, coverage -> decorate());
    session.breakpoints().watch(control, breakpoints -> decorate());
    session.highlight().watch(control, this::showFired);
  }

  Control control() {
    return control;
  }

  Grid grid() {
    return grid;
  }

  Commands commands() {
    return commands;
  }

  Clipping clipping() {
    return clipping;
  }

  void show(Sheet sheet) {
    typing.cancel();
    display(sheet);
  }

  private void display(Sheet sheet) {
    grid.show(sheet);
    showFindings();
  }

  private void showFindings() {
    findings.show(grid.sheet(), inspection.report().get());
    if (control.getVisible()) {
      status.summarise(Typing.hintFor(grid.sheet()).orElse(findings.summary()));
    }
    // The grid does not change its size while the check is under way.
    if (!findings.isEmpty() || findings.isSettled()) {
      control.setMaximizedControl(findings.isEmpty() ? grid.control() : null);
    }
    decorate();
  }

  private void decorate() {
    grid.show(
        new Overlay(
            session.coverage().get(),
            session.highlight().get().fired(),
            session.breakpoints().get(),
            findings.warnings(),
            findings.stressed()));
  }

  private void showFired(Highlight highlight) {
    Sheet sheet = grid.sheet();
    sheet.table().getColumns().stream()
        .filter(column -> highlight.fired().contains(Paths.goalId(column)))
        .findFirst()
        .flatMap(column -> sheet.headerOf(column.getName()))
        .ifPresent(grid::reveal);
    decorate();
  }

  private void announceSelection() {
    Sheet sheet = grid.sheet();
    Cell cell = grid.cursor();
    findings.selectAt(cell);
    decorate();
    sheet
        .columnOf(cell)
        .map(EObject.class::cast)
        .or(() -> Optional.ofNullable(sheet.lineOf(cell).element()))
        .ifPresent(element -> session.select(sheet.source(), element, this));
  }

  private void lookAt(Defect defect) {
    for (int i = defect.stressed().size() - 1; i >= 0; i--) {
      grid.reveal(defect.stressed().get(i));
    }
    decorate();
  }

  private void fillGap(Defect gap) {
    if (editing.perform(source -> Gaps.fill(source, grid.sheet().table(), gap.fix()))) {
      grid.select(new Cell(grid.sheet().table().getColumns().size(), 0));
      grid.control().forceFocus();
    }
  }
}
