package org.covey.ui.text;

import org.covey.core.source.Location;
import org.covey.language.assist.MissingPeriod;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Period;
import org.covey.ui.session.Session;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.quickassist.IQuickAssistInvocationContext;
import org.eclipse.jface.text.quickassist.IQuickAssistProcessor;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** The source's quick fix for a model that counts seconds but has no period. */
record PeriodFix(Session session) implements IQuickAssistProcessor {
  static final String HINT = "Quick Fix (Ctrl+1) sets the period.";

  boolean applies() {
    return session.frontEnd().isWrittenInLanguage()
        && session.checked().get().problems().stream().anyMatch(MissingPeriod::isCauseOf)
        && session.parsed().get().syntaxProblems().isEmpty()
        && session.parsed().get().topLevel(Period.class).isEmpty();
  }

  /** Adds the line, and gives the place of its number, to be typed over. */
  Location apply() {
    Change change = DeclarationEdits.setPeriod(session.current(), MissingPeriod.SECONDS);
    session.apply(change);
    return change
        .result()
        .locationOf(
            change.result().topLevel(Period.class).get(0), ModelPackage.Literals.PERIOD__SECONDS);
  }

  @Override
  public ICompletionProposal[] computeQuickAssistProposals(IQuickAssistInvocationContext context) {
    session.current();
    return applies() ? new ICompletionProposal[] {new Offer()} : new ICompletionProposal[0];
  }

  @Override
  public boolean canFix(Annotation annotation) {
    return false;
  }

  @Override
  public boolean canAssist(IQuickAssistInvocationContext context) {
    return applies();
  }

  @Override
  public @Nullable String getErrorMessage() {
    return null;
  }

  private final class Offer implements ICompletionProposal {
    private Location number = Location.NONE;

    @Override
    public void apply(IDocument document) {
      number = PeriodFix.this.apply();
    }

    @Override
    public Point getSelection(IDocument document) {
      return new Point(number.offset(), number.length());
    }

    @Override
    public String getDisplayString() {
      return "Set the period: the seconds that a step takes";
    }

    @Override
    public @Nullable String getAdditionalProposalInfo() {
      return null;
    }

    @Override
    public @Nullable Image getImage() {
      return null;
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
      return null;
    }
  }
}
