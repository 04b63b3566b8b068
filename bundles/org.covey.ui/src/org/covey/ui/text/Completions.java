package org.covey.ui.text;

import java.util.function.Supplier;
import org.covey.language.assist.Completion;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.CompletionProposal;
import org.eclipse.jface.text.contentassist.ContentAssistant;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.jspecify.annotations.Nullable;

/** Offers the language's proposals in the text viewer's list. */
final class Completions implements IContentAssistProcessor {
  private final Supplier<String> before;

  private final String file;

  private Completions(String file, Supplier<String> before) {
    this.file = file;
    this.before = before;
  }

  /**
   * The supplier gives the text that counts as standing before the viewer's. Imports are found from
   * the file.
   */
  static ContentAssistant assistant(String file, Supplier<String> before) {
    ContentAssistant assistant = new ContentAssistant();
    assistant.setContentAssistProcessor(
        new Completions(file, before), IDocument.DEFAULT_CONTENT_TYPE);
    assistant.enableAutoInsert(true);
    assistant.enableColoredLabels(true);
    return assistant;
  }

  @Override
  public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
    String head = before.get();
    return Completion.at(file, head + viewer.getDocument().get(), head.length() + offset).stream()
        .map(
            proposal ->
                new CompletionProposal(
                    proposal.text(),
                    proposal.offset() - head.length(),
                    proposal.length(),
                    proposal.text().length(),
                    null,
                    proposal.label() + "  –  " + proposal.detail(),
                    null,
                    null))
        .toArray(ICompletionProposal[]::new);
  }

  @Override
  public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
    return new IContextInformation[0];
  }

  @Override
  public char[] getCompletionProposalAutoActivationCharacters() {
    return new char[0];
  }

  @Override
  public char[] getContextInformationAutoActivationCharacters() {
    return new char[0];
  }

  @Override
  public @Nullable String getErrorMessage() {
    return null;
  }

  @Override
  public @Nullable IContextInformationValidator getContextInformationValidator() {
    return null;
  }
}
