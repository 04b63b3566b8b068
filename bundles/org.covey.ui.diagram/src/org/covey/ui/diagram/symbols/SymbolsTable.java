package org.covey.ui.diagram.symbols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.SymbolKind;
import org.covey.language.edit.SymbolText;
import org.covey.language.model.Chart;
import org.covey.language.model.Container;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.names.Paths;
import org.covey.language.source.Source;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.look.Ui;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CellEditor;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerEditor;
import org.eclipse.jface.viewers.ColumnViewerEditorActivationStrategy;
import org.eclipse.jface.viewers.ComboBoxCellEditor;
import org.eclipse.jface.viewers.EditingSupport;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.viewers.TableViewerEditor;
import org.eclipse.jface.viewers.TextCellEditor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Lists the model's data, events, blocks and enumerations, and edits them cell by cell. */
public final class SymbolsTable {
  private static final List<SymbolKind> ADDED =
      List.of(
          SymbolKind.INPUT,
          SymbolKind.INPUT_EVENT,
          SymbolKind.OUTPUT,
          SymbolKind.LOCAL,
          SymbolKind.LOCAL_EVENT,
          SymbolKind.CONSTANT,
          SymbolKind.BLOCK,
          SymbolKind.ENUMERATION);

  private final Drawing drawing;
  private final Composite root;
  private final TableViewer viewer;
  private final Text entry;
  private final Runnable leave;
  private final List<Named> symbols = new ArrayList<>();
  private List<String> packed = List.of();
  private final Map<Named, List<ElementField>> fields = new HashMap<>();

  /** Esc in it runs the action. */
  public SymbolsTable(Composite parent, Drawing drawing, Runnable leave) {
    this.leave = leave;
    this.drawing = drawing;
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(root);
    Label title = Ui.label(root, "Symbols");
    GridDataFactory.swtDefaults().indent(6, 0).grab(true, false).applyTo(title);
    addTools(new ToolBar(root, SWT.FLAT | SWT.RIGHT));
    Composite holder = new Composite(root, SWT.NONE);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, true).applyTo(holder);
    holder.setLayout(new FillLayout());
    viewer = new TableViewer(holder, SWT.FULL_SELECTION | SWT.MULTI | SWT.BORDER);
    viewer.getTable().setHeaderVisible(true);
    viewer.setContentProvider(ArrayContentProvider.getInstance());
    List.of(ElementFields.NAME, ElementFields.KIND, ElementFields.TYPE, ElementFields.VALUE)
        .forEach(this::addColumn);
    entry = new Text(root, SWT.SINGLE | SWT.BORDER);
    entry.setMessage("Add: input speed: 0..250");
    entry.setToolTipText("Type a declaration, and press Enter (Insert)");
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).applyTo(entry);
    listenToKeys();
    drawing.shown().watch(shown -> refresh());
  }

  /** Puts the keyboard into the field for a new row. */
  public void takeKeys() {
    entry.setFocus();
  }

  private void listenToKeys() {
    Table table = viewer.getTable();
    TableViewerEditor.create(
        viewer,
        new ColumnViewerEditorActivationStrategy(viewer),
        ColumnViewerEditor.TABBING_HORIZONTAL | ColumnViewerEditor.TABBING_MOVE_TO_ROW_NEIGHBOR);
    entry.addListener(SWT.DefaultSelection, event -> drawing.attempt(this::addTyped));
    entry.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_UP && !symbols.isEmpty()) {
            event.doit = false;
            table.setSelection(
                table.getSelectionIndex() < 0 ? symbols.size() - 1 : table.getSelectionIndex());
            table.setFocus();
          } else if (event.keyCode == SWT.ESC) {
            leave.run();
          }
        });
    table.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.INSERT) {
            entry.setFocus();
          } else if (event.character == SWT.CR || event.keyCode == SWT.F2) {
            event.doit = false;
            editSelected();
          } else if (event.keyCode == SWT.ESC) {
            leave.run();
          }
        });
  }

  /** Starts at the name; Tab goes on to the next cell. */
  public void editSelected() {
    int row = viewer.getTable().getSelectionIndex();
    if (row >= 0) {
      viewer.editElement(row, 0);
    }
  }

  /** Without a keyword, it is of the kind of the selected row, or an input. */
  private void addTyped() {
    String typed = entry.getText().strip();
    if (typed.isEmpty()) {
      return;
    }
    boolean hasKind =
        Stream.of(SymbolKind.values()).anyMatch(kind -> typed.startsWith(kind.keywords() + " "));
    SymbolKind usual =
        selected().stream()
            .flatMap(symbol -> SymbolKind.of(symbol).stream())
            .findFirst()
            .orElse(SymbolKind.INPUT);
    int row = add(SymbolText.parse(hasKind ? typed : usual.keywords() + " " + typed));
    viewer.getTable().setSelection(row);
    entry.setText("");
  }

  public TableViewer viewer() {
    return viewer;
  }

  public List<Named> selected() {
    return IntStream.of(viewer.getTable().getSelectionIndices()).mapToObj(symbols::get).toList();
  }

  public void deleteSelected() {
    drawing.attempt(() -> drawing.edit(DeclarationEdits.delete(drawing.source(), selected())));
  }

  private void addTools(ToolBar bar) {
    Menu menu = new Menu(bar);
    for (SymbolKind kind : ADDED) {
      String title =
          Character.toUpperCase(kind.keywords().charAt(0)) + kind.keywords().substring(1);
      Ui.item(menu, title, () -> drawing.attempt(() -> add(kind)));
    }
    bar.setMenu(menu);
    ToolItem add = new ToolItem(bar, SWT.PUSH);
    add.setText(" Add \u25be ");
    add.setToolTipText("Add an input, an output, an event, a variable or a block");
    add.addListener(
        SWT.Selection,
        event -> {
          menu.setLocation(bar.toDisplay(add.getBounds().x, add.getBounds().height));
          menu.setVisible(true);
        });
    ToolItem remove = new ToolItem(bar, SWT.PUSH);
    remove.setText(" Delete ");
    remove.setToolTipText("Delete the selected symbols");
    remove.addListener(SWT.Selection, event -> deleteSelected());
  }

  private void add(SymbolKind kind) {
    String name = Fragments.freshName(drawing.source(), kind.isEvent() ? "event" : kind.keywords());
    viewer.editElement(add(SymbolText.blank(kind, name)), 0);
  }

  /** Gives its row. A local symbol goes into the chart that is shown. */
  private int add(SymbolText symbol) {
    Source source = drawing.source();
    boolean local = symbol.kind() == SymbolKind.LOCAL || symbol.kind() == SymbolKind.LOCAL_EVENT;
    Container owner =
        local ? (Container) drawing.scene().graph().sheet().element() : source.model();
    Change change = DeclarationEdits.add(source, owner, symbol);
    drawing.edit(change);
    return symbols.indexOf(change.subjects().get(0));
  }

  /** Rows are numbers, so that the selection outlives each new parse. */
  private void refresh() {
    symbols.clear();
    fields.clear();
    EObject shown = drawing.scene().graph().sheet().element();
    drawing.source().names().declarations().stream()
        .filter(named -> SymbolKind.of(named).isPresent())
        .filter(
            named ->
                named.eContainer() instanceof Model
                    || (shown instanceof Chart && EcoreUtil.isAncestor(shown, named)))
        .forEach(symbols::add);
    if (viewer.getTable().getItemCount() == symbols.size()) {
      // The rows stay, so that Tab can go on from a cell that it has just changed.
      viewer.update(IntStream.range(0, symbols.size()).boxed().toArray(), null);
    } else {
      ISelection selection = viewer.getSelection();
      viewer.setInput(IntStream.range(0, symbols.size()).boxed().toList());
      viewer.setSelection(selection);
    }
    Table table = viewer.getTable();
    List<String> texts = symbols.stream().map(this::rowText).toList();
    // Packing is slow, and most edits leave the symbols alone.
    if (!texts.equals(packed) || texts.isEmpty()) {
      packed = texts;
      for (TableColumn column : table.getColumns()) {
        column.pack();
        column.setWidth(Math.max(56, Math.min(column.getWidth(), 150)));
      }
    }
  }

  private String rowText(Named symbol) {
    return Paths.qualified(symbol) + " " + drawing.source().textOf(symbol);
  }

  private Optional<ElementField> field(Object row, String name) {
    return Optional.of((Integer) row)
        .filter(index -> index < symbols.size())
        .map(symbols::get)
        .flatMap(
            symbol ->
                fields
                    .computeIfAbsent(symbol, key -> ElementFields.of(drawing.source(), key))
                    .stream()
                    .filter(field -> field.name().equals(name))
                    .findFirst());
  }

  private void addColumn(String name) {
    TableViewerColumn column = new TableViewerColumn(viewer, SWT.NONE);
    column.getColumn().setText(name);
    column.setLabelProvider(
        ColumnLabelProvider.createTextProvider(
            row -> field(row, name).map(ElementField::value).orElse("")));
    column.setEditingSupport(new Cells(name));
  }

  private final class Cells extends EditingSupport {
    private final String name;
    private final TextCellEditor text = new TextCellEditor(viewer.getTable());
    private final ComboBoxCellEditor choice =
        new ComboBoxCellEditor(viewer.getTable(), new String[0], SWT.READ_ONLY);

    Cells(String name) {
      super(viewer);
      this.name = name;
    }

    @Override
    protected boolean canEdit(Object row) {
      return field(row, name).isPresent();
    }

    @Override
    protected CellEditor getCellEditor(Object row) {
      List<String> choices = field(row, name).orElseThrow().choices();
      choice.setItems(choices.toArray(String[]::new));
      return choices.isEmpty() ? text : choice;
    }

    @Override
    protected Object getValue(Object row) {
      ElementField field = field(row, name).orElseThrow();
      return field.choices().isEmpty() ? field.value() : field.choices().indexOf(field.value());
    }

    @Override
    protected void setValue(Object row, Object value) {
      field(row, name)
          .ifPresent(
              field -> FieldProperties.set(drawing, symbols.get((Integer) row), field, value));
    }
  }
}
