package org.covey.ui.editor;

import org.covey.ui.text.SourceEditor;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.text.undo.DocumentUndoManagerRegistry;
import org.eclipse.text.undo.IDocumentUndoManager;
import org.eclipse.ui.actions.ActionFactory;
import org.jspecify.annotations.Nullable;

/**
 * Undo or Redo, which looks like the platform's action. That one builds a progress dialog each
 * time, in case it is needed, which takes longer than the step.
 */
final class HistoryStep extends Action {
  private final ActionFactory direction;
  private final IPropertyChangeListener mirror = event -> mirror();
  private @Nullable IAction stock;
  private @Nullable IDocument document;

  HistoryStep(ActionFactory direction) {
    this.direction = direction;
    setId(direction.getId());
    setActionDefinitionId(direction.getCommandId());
  }

  /** Stands in for that editor's action from now on. */
  void follow(SourceEditor editor) {
    release();
    document = editor.session().document();
    stock = editor.getAction(getId());
    if (stock != null) {
      stock.addPropertyChangeListener(mirror);
      setImageDescriptor(stock.getImageDescriptor());
    }
    mirror();
  }

  void release() {
    if (stock != null) {
      stock.removePropertyChangeListener(mirror);
    }
    stock = null;
    document = null;
  }

  private void mirror() {
    setEnabled(stock != null && stock.isEnabled());
    if (stock != null) {
      setText(stock.getText());
      setToolTipText(stock.getToolTipText());
    }
  }

  @Override
  public void run() {
    IDocumentUndoManager history =
        document == null ? null : DocumentUndoManagerRegistry.getDocumentUndoManager(document);
    try {
      if (history != null && direction.equals(ActionFactory.UNDO)) {
        history.undo();
      } else if (history != null) {
        history.redo();
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }
}
