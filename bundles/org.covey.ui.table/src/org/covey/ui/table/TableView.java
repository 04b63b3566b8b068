package org.covey.ui.table;

import java.util.Optional;
import org.covey.language.model.Column;
import org.covey.language.names.Paths;
import org.covey.language.table.edit.GapEdits;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.link.RequirementDrag;
import org.covey.ui.look.Colour;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.Session;
import org.covey.ui.table.edit.CellClipboard;
import org.covey.ui.table.edit.CellTyping;
import org.covey.ui.table.edit.GridBindings;
import org.covey.ui.table.edit.GridCommands;
import org.covey.ui.table.edit.GridMenu;
import org.covey.ui.table.edit.TableEditing;
import org.covey.ui.table.findings.FindingsPane;
import org.covey.ui.table.findings.GridDefect;
import org.covey.ui.table.findings.LiveTableCheck;
import org.covey.ui.table.grid.CellTips;
import org.covey.ui.table.grid.GridCell;
import org.covey.ui.table.grid.GridOverlay;
import org.covey.ui.table.grid.GridSheet;
import org.covey.ui.table.grid.TableGrid;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** One table's grid with its findings below, joined to the session. */
final class TableView {
  private final Session session;
  private final TableEditing editing;
  private final StatusLine status;
  private final SashForm control;
  private final TableGrid grid;
  private final FindingsPane findings;
  private final LiveTableCheck inspection;
  private final CellTyping typing;
  private final GridCommands commands;
  private final CellClipboard clipping;

  TableView(Composite parent, GridSheet first, TableEditing editing, StatusLine status) {
    this.editing = editing;
    this.status = status;
    session = editing.session();
    control = new SashForm(parent, SWT.VERTICAL);
    grid = new TableGrid(control, first);
    findings = new FindingsPane(control, this::lookAt, this::fillGap);
    control.setWeights(74, 26);
    control.setMaximizedControl(grid.control());
    inspection = new LiveTableCheck(session, control);
    typing = new CellTyping(grid, editing, this::display);
    commands = new GridCommands(grid, editing, typing);
    clipping = new CellClipboard(grid, editing, commands);
    GridBindings.install(grid, commands, typing);
    CellTips.install(grid);
    Colour.follow(grid.control(), this::decorate);
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(new GridMenu(grid, commands, typing, clipping, session)::fill);
    grid.control().setMenu(menu.createContextMenu(grid.control()));
    grid.onSelection(this::announceSelection);
    RequirementDrag.onto(grid.control(), point -> grid.cellAt(point.x, point.y).flatMap(this::aim));
    inspection.report().watch(control, report -> showFindings());
    session.coverage().watch(control, coverage -> decorate());
    session.breakpoints().watch(control, breakpoints -> decorate());
    session.changes().watch(control, changes -> decorate());
    session.highlight().watch(control, this::showFired);
  }

  Control control() {
    return control;
  }

  TableGrid grid() {
    return grid;
  }

  GridCommands commands() {
    return commands;
  }

  CellClipboard clipping() {
    return clipping;
  }

  void show(GridSheet sheet) {
    typing.cancel();
    display(sheet);
  }

  private void display(GridSheet sheet) {
    grid.show(sheet);
    showFindings();
  }

  private void showFindings() {
    findings.show(grid.sheet(), inspection.report().get());
    if (control.getVisible()) {
      status.summarise(CellTyping.hintFor(grid.sheet()).orElse(findings.summary()));
    }
    // The grid does not change its size while the check is under way.
    if (!findings.isEmpty() || findings.isSettled()) {
      control.setMaximizedControl(findings.isEmpty() ? grid.control() : null);
    }
    decorate();
  }

  private void decorate() {
    grid.show(
        new GridOverlay(
            session.changes().get().isEmpty() ? session.coverage().get() : Coverage.NONE,
            session.highlight().get().fired(),
            session.breakpoints().get(),
            findings.warnings(),
            findings.stressed(),
            session.changes().get()));
  }

  private void showFired(Highlight highlight) {
    GridSheet sheet = grid.sheet();
    sheet.table().getColumns().stream()
        .filter(column -> highlight.fired().contains(Paths.goalId(column)))
        .findFirst()
        .flatMap(column -> sheet.headerOf(column.getName()))
        .ifPresent(grid::reveal);
    decorate();
  }

  private void announceSelection() {
    GridSheet sheet = grid.sheet();
    GridCell cell = grid.cursor();
    findings.selectAt(cell);
    decorate();
    sheet
        .columnOf(cell)
        .map(EObject.class::cast)
        .or(() -> Optional.ofNullable(sheet.lineOf(cell).element()))
        .ifPresent(element -> session.select(sheet.source(), element, this));
  }

  /** Selects the column that a requirement dropped on the cell would be linked to. */
  private Optional<LinkTarget> aim(GridCell cell) {
    Optional<Column> column = grid.sheet().columnOf(cell);
    if (column.isPresent() && grid.cursor().column() != cell.column()) {
      grid.select(cell);
    }
    return column.flatMap(found -> LinkTarget.ofGoal(session, Paths.goalId(found)));
  }

  private void lookAt(GridDefect defect) {
    for (int i = defect.stressed().size() - 1; i >= 0; i--) {
      grid.reveal(defect.stressed().get(i));
    }
    decorate();
  }

  private void fillGap(GridDefect gap) {
    if (editing.perform(source -> GapEdits.fill(source, grid.sheet().table(), gap.fix()))) {
      grid.select(new GridCell(grid.sheet().table().getColumns().size(), 0));
      grid.control().forceFocus();
    }
  }
}
