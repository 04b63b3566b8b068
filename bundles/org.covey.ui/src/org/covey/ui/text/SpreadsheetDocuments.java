package org.covey.ui.text;

import java.util.stream.Collectors;
import org.covey.core.source.InputException;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.sheet.SheetImport;
import org.eclipse.jface.text.IDocument;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.editors.text.FileDocumentProvider;

/** Gives a spreadsheet's tables as Covey text, which cannot be changed. */
final class SpreadsheetDocuments extends FileDocumentProvider {
  @Override
  protected boolean setDocumentContent(IDocument document, IEditorInput input, String encoding) {
    try {
      document.set(SheetImport.toText(ModelSource.of(SourceEditor.pathOf(input))));
    } catch (InputException e) {
      document.set(
          String.valueOf(e.getMessage())
              .lines()
              .map(line -> "// " + line + "\n")
              .collect(Collectors.joining()));
    }
    return true;
  }

  @Override
  public boolean isModifiable(Object element) {
    return false;
  }

  @Override
  public boolean isReadOnly(Object element) {
    return true;
  }
}
