package org.covey.ui.session;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.covey.language.edit.TextEdit;
import org.eclipse.core.commands.operations.AbstractOperation;
import org.eclipse.core.commands.operations.IOperationHistory;
import org.eclipse.core.commands.operations.IOperationHistoryListener;
import org.eclipse.core.commands.operations.IUndoContext;
import org.eclipse.core.commands.operations.IUndoableOperation;
import org.eclipse.core.commands.operations.OperationHistoryEvent;
import org.eclipse.core.commands.operations.OperationHistoryFactory;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.RewriteSessionEditProcessor;
import org.eclipse.text.edits.MultiTextEdit;
import org.eclipse.text.edits.ReplaceEdit;
import org.eclipse.text.undo.DocumentUndoManagerRegistry;
import org.eclipse.text.undo.IDocumentUndoManager;

/** The document's one undo stack, which also takes changes to what is kept beside the text. */
public final class UndoStack {
  /** For more, it is cheaper to have the text widget start afresh than to follow each. */
  private static final int MOST_SINGLE_EDITS = 8;

  private final IOperationHistory history = OperationHistoryFactory.getOperationHistory();
  private final Map<IUndoableOperation, Extra> extras = new WeakHashMap<>();
  private final IOperationHistoryListener listener = this::followHistory;
  private final IDocument document;
  private final Runnable stepped;
  private final IDocumentUndoManager manager;

  /** A change outside the text, such as to a diagram's layout. */
  public record Extra(Runnable redo, Runnable undo) {}

  UndoStack(IDocument document, Runnable stepped) {
    this.stepped = stepped;
    this.document = document;
    DocumentUndoManagerRegistry.connect(document);
    manager = DocumentUndoManagerRegistry.getDocumentUndoManager(document);
    manager.connect(this);
    history.addOperationHistoryListener(listener);
  }

  void apply(List<TextEdit> edits) {
    MultiTextEdit all = new MultiTextEdit();
    edits.forEach(edit -> all.addChild(new ReplaceEdit(edit.offset(), edit.length(), edit.text())));
    manager.commit();
    manager.beginCompoundChange();
    try {
      if (edits.size() <= MOST_SINGLE_EDITS) {
        all.apply(document, MultiTextEdit.NONE);
      } else {
        new RewriteSessionEditProcessor(document, all, MultiTextEdit.NONE).performEdits();
      }
    } catch (BadLocationException e) {
      throw new IllegalArgumentException("an edit lies outside the text", e);
    } finally {
      manager.endCompoundChange();
    }
  }

  void apply(List<TextEdit> edits, Extra extra) {
    if (edits.isEmpty()) {
      manager.commit();
      history.add(new Placeholder(manager.getUndoContext()));
    } else {
      apply(edits);
    }
    extras.put(history.getUndoOperation(manager.getUndoContext()), extra);
    extra.redo().run();
  }

  private void followHistory(OperationHistoryEvent event) {
    boolean undone = event.getEventType() == OperationHistoryEvent.UNDONE;
    if ((undone || event.getEventType() == OperationHistoryEvent.REDONE)
        && event.getOperation().hasContext(manager.getUndoContext())) {
      Extra extra = extras.get(event.getOperation());
      if (extra != null) {
        (undone ? extra.undo() : extra.redo()).run();
      }
      stepped.run();
    }
  }

  void dispose() {
    history.removeOperationHistoryListener(listener);
    manager.disconnect(this);
    DocumentUndoManagerRegistry.disconnect(document);
  }

  /** Holds the place in the history of a change that leaves the text alone. */
  private static final class Placeholder extends AbstractOperation {
    Placeholder(IUndoContext context) {
      super("Change");
      addContext(context);
    }

    @Override
    public IStatus execute(IProgressMonitor monitor, IAdaptable info) {
      return Status.OK_STATUS;
    }

    @Override
    public IStatus redo(IProgressMonitor monitor, IAdaptable info) {
      return Status.OK_STATUS;
    }

    @Override
    public IStatus undo(IProgressMonitor monitor, IAdaptable info) {
      return Status.OK_STATUS;
    }
  }
}
