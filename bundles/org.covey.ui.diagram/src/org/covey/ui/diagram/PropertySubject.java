package org.covey.ui.diagram;

import java.util.Optional;
import org.covey.report.diagram.graph.Part;
import org.covey.ui.diagram.drawing.SelectionEdits;
import org.covey.ui.diagram.symbols.FieldProperties;
import org.covey.ui.diagram.symbols.SymbolsTable;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;

/** Tells the Properties view what is selected: a symbol, a part, or else the chart or model. */
final class PropertySubject implements ISelectionProvider {
  private final ListenerList<ISelectionChangedListener> listeners = new ListenerList<>();
  private final DiagramView view;
  private final SymbolsTable symbols;
  private ISelection selection = StructuredSelection.EMPTY;
  private boolean inSymbols;
  private boolean pending;

  PropertySubject(DiagramView view, SymbolsTable symbols) {
    this.view = view;
    this.symbols = symbols;
    view.drawing().shown().watch(any -> announceSoon());
    view.drawing().selection().watch(any -> announceSoon());
    view.canvas().addListener(SWT.FocusIn, event -> follow(false));
    // The press that activates the editor comes before the workbench listens to it.
    view.canvas().addListener(SWT.MouseUp, event -> follow(false));
    symbols.viewer().getTable().addListener(SWT.Selection, event -> follow(true));
  }

  private void follow(boolean symbolsTable) {
    inSymbols = symbolsTable;
    announceSoon();
  }

  /** Later, because the Properties view may be in the middle of the edit that caused it. */
  private void announceSoon() {
    if (!pending) {
      pending = true;
      Ui.later(this::announce);
    }
  }

  private void announce() {
    pending = false;
    if (view.canvas().isDisposed()) {
      return;
    }
    SelectionEdits editing = new SelectionEdits(view.drawing());
    Optional<EObject> element =
        symbols.selected().stream()
            .filter(any -> inSymbols)
            .map(EObject.class::cast)
            .findFirst()
            .or(() -> editing.single().or(editing::subject).map(Part::element));
    setSelection(
        new StructuredSelection(
            element.map(found -> new FieldProperties(view.drawing(), found)).stream().toList()));
  }

  @Override
  public ISelection getSelection() {
    return selection;
  }

  @Override
  public void setSelection(ISelection next) {
    selection = next;
    listeners.forEach(listener -> listener.selectionChanged(new SelectionChangedEvent(this, next)));
  }

  @Override
  public void addSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeSelectionChangedListener(ISelectionChangedListener listener) {
    listeners.remove(listener);
  }
}
