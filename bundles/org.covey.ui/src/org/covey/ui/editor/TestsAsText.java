package org.covey.ui.editor;

import org.covey.exchange.suite.SuiteFolder;
import org.eclipse.core.runtime.content.IContentType;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IEditorAssociationOverride;

/** Opens a suite's CSV files as plain text: they are tests, not tables. */
public final class TestsAsText implements IEditorAssociationOverride {
  @Override
  public IEditorDescriptor overrideDefaultEditor(
      IEditorInput input, IContentType type, IEditorDescriptor editor) {
    boolean isTest =
        input instanceof IFileEditorInput file
            && file.getName().endsWith(".csv")
            && file.getFile().getParent().findMember(SuiteFolder.SUITE_FILE) != null;
    return isTest
        ? PlatformUI.getWorkbench().getEditorRegistry().findEditor(EditorsUI.DEFAULT_TEXT_EDITOR_ID)
        : editor;
  }

  @Override
  public IEditorDescriptor overrideDefaultEditor(
      String name, IContentType type, IEditorDescriptor editor) {
    return editor;
  }

  @Override
  public IEditorDescriptor[] overrideEditors(
      IEditorInput input, IContentType type, IEditorDescriptor[] editors) {
    return editors;
  }

  @Override
  public IEditorDescriptor[] overrideEditors(
      String name, IContentType type, IEditorDescriptor[] editors) {
    return editors;
  }
}
