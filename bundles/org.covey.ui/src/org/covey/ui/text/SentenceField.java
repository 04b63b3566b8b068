package org.covey.ui.text;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.RequirementDraft;
import org.covey.frontend.file.ModelSource;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Recomputation;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.contentassist.ContentAssistEvent;
import org.eclipse.jface.text.contentassist.ContentAssistant;
import org.eclipse.jface.text.contentassist.ICompletionListener;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistant;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.jface.text.source.SourceViewerConfiguration;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.events.VerifyEvent;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/**
 * A field for one sentence or formula about a model, with colours, completion, and its error and
 * timing diagram below. Enter and Tab are left to the dialog unless the list of proposals is open.
 */
public final class SentenceField {
  private static final String FILE = "formula";
  private static final String HEAD = "requirement '…': ";
  private static final String HINT = "Ctrl+Space proposes what may come next.";
  private static final int LINES = 3;
  private static final int DELAY_MS = 250;
  private static final int MARGIN = 4;

  private final Session session;
  private final Supplier<String> beside;
  private final Composite area;
  private final IDocument document = new Document();
  private final SourceViewer viewer;
  private final Label message;
  private final TimingDiagram diagram;
  private final Recomputation<RequirementDraft> checking;
  private volatile Function<String, RequirementDraft> check =
      any -> new RequirementDraft(List.of(), "");
  private RequirementDraft draft = new RequirementDraft(List.of(), "");
  private boolean isProposing;

  /**
   * The parent has a grid layout.
   *
   * @param beside gives the text of the file beside the model, or nothing if there is none
   */
  public SentenceField(Composite parent, Session session, Supplier<String> beside) {
    this.session = session;
    this.beside = beside;
    area = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().applyTo(area);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(area);
    viewer = new SourceViewer(area, null, SWT.BORDER | SWT.WRAP | SWT.V_SCROLL);
    StyledText widget = viewer.getTextWidget();
    widget.setFont(JFaceResources.getTextFont());
    widget.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    widget.setAlwaysShowScrollBars(false);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(1, LINES * widget.getLineHeight())
        .applyTo(viewer.getControl());
    message = new Label(area, SWT.WRAP);
    GridDataFactory.fillDefaults().hint(1, 2 * widget.getLineHeight()).applyTo(message);
    diagram = new TimingDiagram(area);
    checking = new Recomputation<>("Checking", document, text -> check.apply(text), this::publish);
    viewer.configure(new Configuration());
    viewer.setDocument(document);
    viewer.prependVerifyKeyListener(this::pressed);
    viewer.addTextListener(
        event -> {
          if (event.getDocumentEvent() != null) {
            changed();
          }
        });
    widget.addTraverseListener(event -> event.doit = !isProposing && leaves(event.detail));
    widget.addListener(SWT.Dispose, event -> checking.cancel());
    Colour.follow(widget, this::changed);
  }

  public Control control() {
    return area;
  }

  public String getText() {
    return document.get();
  }

  public void setText(String formula) {
    document.set(formula);
    viewer.getUndoManager().reset();
    viewer.setSelectedRange(formula.length(), 0);
  }

  public void setFocus() {
    viewer.getTextWidget().setFocus();
  }

  /** That of the latest check, which may lag behind the text. */
  public Optional<String> error() {
    return draft.problems().stream().filter(Problem::isError).map(Problem::message).findFirst();
  }

  private static boolean leaves(int traversal) {
    return traversal != SWT.TRAVERSE_ARROW_NEXT && traversal != SWT.TRAVERSE_ARROW_PREVIOUS;
  }

  private void pressed(VerifyEvent key) {
    int modifiers = key.stateMask & SWT.MODIFIER_MASK;
    int operation = -1;
    if (modifiers == SWT.CTRL && key.keyCode == ' ') {
      operation = ISourceViewer.CONTENTASSIST_PROPOSALS;
    } else if (modifiers == SWT.MOD1) {
      operation =
          switch (key.keyCode) {
            case 'z' -> ITextOperationTarget.UNDO;
            case 'y' -> ITextOperationTarget.REDO;
            case 'a' -> ITextOperationTarget.SELECT_ALL;
            default -> -1;
          };
    }
    if (operation >= 0 && viewer.canDoOperation(operation)) {
      viewer.doOperation(operation);
    }
    key.doit = operation < 0 && (isProposing || key.character != SWT.CR);
  }

  private void changed() {
    ModelSource model = session.modelSource();
    String others = beside.get();
    check =
        formula ->
            RequirementDraft.check(
                Optional.of(model),
                ImmutableMap.of(
                    "", others, FILE, formula.isBlank() ? "" : HEAD + oneMember(formula)));
    diagram.show(getText());
    publish(new RequirementDraft(List.of(), draft.names()));
    checking.schedule(DELAY_MS);
  }

  /** With as many characters, so that a problem's offset counts in the field too. */
  private static String oneMember(String formula) {
    return formula.replaceAll("\\R(?!\\h)|\\r", " ");
  }

  private void publish(RequirementDraft checked) {
    draft = checked;
    Optional<Problem> problem =
        draft.problems().stream().min(Comparator.comparing(Problem::severity));
    Colour ink =
        problem.map(each -> each.isError() ? Colour.ERROR : Colour.UNDECIDED).orElse(Colour.MUTED);
    message.setForeground(ink.color());
    Ui.setText(message, problem.map(each -> StringUtils.capitalize(each.message())).orElse(HINT));
    StyledText widget = viewer.getTextWidget();
    String text = widget.getText();
    TextPresentation colours = new TextPresentation();
    colours.setDefaultStyleRange(new StyleRange(0, text.length(), null, null));
    for (StyleRange style : Colouring.stylesOf(HEAD + oneMember(text), HEAD.length(), false)) {
      style.start -= HEAD.length();
      colours.addStyleRange(style);
    }
    problem.ifPresent(each -> colours.mergeStyleRange(underline(each.at(), text.length(), ink)));
    widget.setStyleRanges(
        Iterators.toArray(colours.getNonDefaultStyleRangeIterator(), StyleRange.class));
  }

  private static StyleRange underline(Location at, int size, Colour ink) {
    StyleRange style = new StyleRange();
    style.start = Math.min(Math.max(0, at.offset() - HEAD.length()), size);
    style.length = at.offset() < HEAD.length() ? size : Math.min(at.length(), size - style.start);
    style.underline = true;
    style.underlineStyle = SWT.UNDERLINE_ERROR;
    style.underlineColor = ink.color();
    return style;
  }

  private final class Configuration extends SourceViewerConfiguration
      implements ICompletionListener {
    @Override
    public @Nullable IPresentationReconciler getPresentationReconciler(ISourceViewer shown) {
      return null;
    }

    @Override
    public IContentAssistant getContentAssistant(ISourceViewer shown) {
      ContentAssistant assistant =
          Completions.assistant("", () -> draft.names() + "\n" + beside.get() + "\n" + HEAD);
      assistant.addCompletionListener(this);
      return assistant;
    }

    @Override
    public void assistSessionStarted(ContentAssistEvent event) {
      isProposing = true;
    }

    @Override
    public void assistSessionEnded(ContentAssistEvent event) {
      // The key that closed the list is still on its way.
      Ui.later(() -> isProposing = false);
    }

    @Override
    public void selectionChanged(ICompletionProposal proposal, boolean smartToggle) {}
  }
}
