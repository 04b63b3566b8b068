package org.covey.ui.diagram.label;

import java.util.List;
import org.covey.language.assist.Completion;
import org.covey.language.assist.Proposal;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Text;

/** Offers the language's completions in a label's text field. */
final class Completer extends ContentProposalAdapter {
  private final Text text;
  private final LabelText label;
  private final String file;

  /** From an offset near the caret to the same place in the model's text. */
  private int shift;

  private static final class Offer extends ContentProposal {
    private final Proposal proposal;

    Offer(Proposal proposal) {
      super(
          proposal.text(),
          proposal.label() + (proposal.detail().isEmpty() ? "" : "  \u2013  " + proposal.detail()),
          null);
      this.proposal = proposal;
    }
  }

  Completer(Text text, LabelText label, String file) {
    super(text, new TextContentAdapter(), null, KeyStroke.getInstance(SWT.CTRL, ' '), null);
    this.text = text;
    this.label = label;
    this.file = file;
    setContentProposalProvider(this::offers);
    setProposalAcceptanceStyle(PROPOSAL_IGNORE);
    setPopupSize(new org.eclipse.swt.graphics.Point(380, 180));
    addContentProposalListener(
        (IContentProposalListener) offer -> accept(((Offer) offer).proposal));
  }

  private IContentProposal[] offers(String typed, int caret) {
    String head = label.upTo(typed.substring(0, caret));
    shift = head.length() - caret;
    List<Proposal> proposals =
        label.before().isEmpty()
            ? List.of()
            : Completion.at(file, head + typed.substring(caret) + label.after(), head.length());
    return proposals.stream()
        .filter(proposal -> proposal.offset() >= shift)
        .map(Offer::new)
        .toArray(IContentProposal[]::new);
  }

  private void accept(Proposal proposal) {
    int offset = proposal.offset() - shift;
    text.setSelection(offset, Math.max(offset + proposal.length(), text.getCaretPosition()));
    text.insert(proposal.text());
  }
}
