package org.covey.sirius.services;

import java.util.List;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.SymbolKind;
import org.covey.language.edit.SymbolText;
import org.covey.language.load.Language;
import org.covey.language.model.Chart;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.source.Source;
import org.covey.sirius.services.UserPrompts.Question;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Shows and edits the data, events and blocks that labels and cells use. */
public final class DeclarationTools {
  private static final String HINT =
      "For example: input speed: 0..200, output lamp: bool, input event START";

  private final ToolEdits edits;

  public DeclarationTools() {
    this(new WorkbenchPrompts());
  }

  DeclarationTools(UserPrompts dialogue) {
    edits = new ToolEdits(dialogue);
  }

  /** The model's own declarations and instances, and the declarations inside the chart. */
  public List<Named> symbols(Chart chart) {
    return EcoreUtil2.getAllContentsOfType(chart.eContainer(), Named.class).stream()
        .filter(named -> SymbolKind.of(named).isPresent() || named instanceof Instance)
        .filter(
            named ->
                named.eContainer().equals(chart.eContainer())
                    || chart.equals(EcoreUtil2.getContainerOfType(named, Chart.class)))
        .toList();
  }

  public String symbolLabel(Named symbol) {
    ParsedText in = ParsedText.behind(symbol);
    return in.source().textOf(in.of(symbol));
  }

  /** Declares in the model to which the element belongs. */
  public EObject askSymbol(EObject element) {
    return edits.ask(
        element,
        new Question("Declare", HINT, "", false),
        (in, typed) -> DeclarationEdits.add(in.source(), in.source().model(), read(typed)));
  }

  public EObject setSymbol(Named symbol, String typed) {
    return edits.make(symbol, in -> change(in, symbol, typed));
  }

  private static Change change(ParsedText in, Named symbol, String typed) {
    if (symbol instanceof Instance) {
      throw new EditRefusal("An instance is edited in the text.");
    }
    return DeclarationEdits.change(in.source(), in.of(symbol), read(typed));
  }

  private static SymbolText read(String typed) {
    Source source = Language.parse("", typed);
    if (!source.syntaxProblems().isEmpty()) {
      throw new EditRefusal(source.syntaxProblems().get(0).message());
    }
    List<Member> members = source.model().getMembers();
    if (members.size() != 1 || SymbolKind.of(members.get(0)).isEmpty()) {
      throw new EditRefusal("Declare one variable, constant, event or block.");
    }
    return SymbolText.of(source, (Named) members.get(0));
  }
}
