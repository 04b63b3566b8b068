package org.covey.ui.text;

import com.google.common.base.Strings;
import java.util.LinkedHashSet;
import java.util.Set;
import org.covey.language.assist.Descriptions;
import org.covey.language.assist.MissingPeriod;
import org.covey.language.source.Source;
import org.covey.ui.session.Session;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.text.DefaultInformationControl;
import org.eclipse.jface.text.DefaultTextHover;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.source.IAnnotationModelExtension2;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.SWT;
import org.jspecify.annotations.Nullable;

/** Shows the problems and goals under the mouse, and what the name there means. */
final class Hover extends DefaultTextHover implements ITextHoverExtension {
  private final Session session;
  private final ISourceViewer viewer;

  Hover(Session session, ISourceViewer viewer) {
    super(viewer);
    this.session = session;
    this.viewer = viewer;
  }

  /** The viewer asks on a thread of its own. */
  @Override
  @SuppressWarnings("deprecation")
  public @Nullable String getHoverInfo(ITextViewer text, IRegion region) {
    Set<String> parts = new LinkedHashSet<>();
    Source source = session.parsed().get();
    if (source.text().equals(text.getDocument().get())) {
      Descriptions.hover(source, region.getOffset()).ifPresent(parts::add);
    }
    ((IAnnotationModelExtension2) viewer.getAnnotationModel())
        .getAnnotationIterator(region.getOffset(), region.getLength(), true, true)
        .forEachRemaining(
            annotation ->
                parts.add(
                    annotation.isMarkedDeleted() ? "" : Strings.nullToEmpty(annotation.getText())));
    parts.remove("");
    if (session.frontEnd().isWrittenInLanguage()
        && session.checked().get().problems().stream()
            .anyMatch(
                problem -> MissingPeriod.isCauseOf(problem) && parts.contains(problem.message()))) {
      parts.add(Action.convertAccelerator(SWT.MOD1 | '1') + " sets the period.");
    }
    return parts.isEmpty() ? null : String.join("\n\n", parts);
  }

  /** Plain text, as the model's names may look like markup. */
  @Override
  public IInformationControlCreator getHoverControlCreator() {
    return shell -> new DefaultInformationControl(shell, (String) null, null);
  }
}
