package org.covey.ui.text;

import java.util.stream.Collectors;
import org.covey.core.source.InputException;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.sheet.SheetImport;
import org.covey.simulink.SimulinkImport;
import org.covey.simulink.SimulinkOptions;
import org.eclipse.jface.text.IDocument;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.editors.text.FileDocumentProvider;

/** Gives a spreadsheet or a Simulink model as Covey text, which cannot be changed. */
final class TranslatedDocuments extends FileDocumentProvider {
  @Override
  protected boolean setDocumentContent(IDocument document, IEditorInput input, String encoding) {
    try {
      ModelSource file = ModelSource.of(SourceEditor.pathOf(input));
      document.set(
          file.isSimulink()
              ? SimulinkImport.of(file.path(), file.bytes(), SimulinkOptions.NONE).text()
              : SheetImport.toText(file));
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
