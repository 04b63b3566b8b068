package org.covey.ui.text;

import org.covey.core.source.Location;
import org.covey.language.assist.Descriptions;
import org.covey.language.source.Source;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.jspecify.annotations.Nullable;

/** Leads from a name to its declaration. */
record DefinitionLink(SourceEditor editor, Location name, Location declaration)
    implements IHyperlink {
  /** Null where there is no link, as the viewer wants it. */
  static IHyperlink @Nullable [] at(SourceEditor editor, int offset) {
    Source source = editor.session().current();
    return Descriptions.nameAt(source, offset)
        .map(
            use ->
                new IHyperlink[] {
                  new DefinitionLink(editor, use.at(), source.locationOfName(use.target()))
                })
        .orElse(null);
  }

  @Override
  public IRegion getHyperlinkRegion() {
    return new Region(name.offset(), name.length());
  }

  @Override
  public String getTypeLabel() {
    return "Definition";
  }

  @Override
  public String getHyperlinkText() {
    return "Go to Definition";
  }

  @Override
  public void open() {
    editor.goTo(declaration);
  }
}
