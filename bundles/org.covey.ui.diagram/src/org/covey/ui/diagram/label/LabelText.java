package org.covey.ui.diagram.label;

import java.util.Optional;
import org.covey.language.assist.MissingPeriod;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditDraft;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.SymbolKind;
import org.covey.language.edit.SymbolText;
import org.covey.language.edit.TagEdits;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.Named;
import org.covey.language.model.State;
import org.covey.language.model.Tagged;
import org.covey.language.model.Task;
import org.covey.language.model.Transition;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Part;
import org.eclipse.emf.ecore.EObject;

/**
 * The text of a part as the user edits it in place.
 *
 * @param change what typing another text does
 * @param before the model's text that would precede it, for completion
 * @param after and the text that would follow it
 * @param nameLength how much at its start is a name, which is selected first
 */
record LabelText(
    String text,
    java.util.function.Function<String, Change> change,
    String before,
    String after,
    int nameLength,
    String hint) {
  private static final String SKIPS_NAME = "//";
  private static final String KEYS =
      "  \u00b7  Ctrl+Space completes  \u00b7  Shift+Enter starts a line";

  static Optional<LabelText> of(Source source, Part part) {
    EObject element = part.element();
    if (part instanceof Edge && !(element instanceof Transition)) {
      return Optional.empty();
    }
    int start = source.locationOf(element).offset();
    String before = source.text().substring(0, start);
    String after = "\n" + source.text().substring(start);
    if (element instanceof Transition transition) {
      String text = TransitionEdits.labelOf(source, transition);
      return Optional.of(
          new LabelText(
              text,
              typed -> TransitionEdits.setLabel(source, transition, typed),
              before + "-> S : ",
              after,
              text.length(),
              "event [guard] {action} / action" + KEYS));
    } else if (element instanceof Flow flow) {
      return Optional.of(
          new LabelText(
              DeclarationEdits.signatureOf(source, flow),
              typed -> DeclarationEdits.setSignature(source, flow, typed),
              before + "flow ",
              " {}" + after,
              Spelling.quote(flow.getName()).length(),
              "name(x: type) -> y: type"));
    } else if (element instanceof State state) {
      return Optional.of(ofState(source, state, before, after));
    } else if (element instanceof Function || element instanceof Task) {
      return Optional.of(
          new LabelText(
              EditDraft.written(source, element),
              typed -> DeclarationEdits.setFunction(source, (Named) element, typed),
              before,
              after,
              0,
              "Enter keeps it" + KEYS));
    }
    Named named = (Named) element;
    if (SymbolKind.of(named).isEmpty()) {
      return Optional.of(
          new LabelText(
              named.getName(),
              typed -> DeclarationEdits.rename(source, named, Fragments.name(typed)),
              "",
              "",
              named.getName().length(),
              "Type the name"));
    }
    SymbolText symbol = SymbolText.of(source, named);
    String keywords = symbol.kind().keywords() + " ";
    return Optional.of(
        new LabelText(
            symbol.text().substring(keywords.length()),
            typed -> DeclarationEdits.change(source, named, SymbolText.parse(keywords + typed)),
            before + keywords,
            after,
            Spelling.quote(named.getName()).length(),
            (symbol.kind().isEvent()
                    ? "name"
                    : symbol.kind().isBlock() ? "name = equation" : "name: type")
                + KEYS));
  }

  static LabelText ofPeriod(Source source) {
    return new LabelText(
        MissingPeriod.SECONDS,
        typed -> DeclarationEdits.setPeriod(source, typed),
        "",
        "",
        MissingPeriod.SECONDS.length(),
        "This counts seconds, so the model needs a period. Type the seconds that a step takes, and press Enter.");
  }

  static LabelText ofTags(Source source, Tagged element) {
    String text = TagEdits.textOf(element);
    return new LabelText(
        text,
        typed -> TagEdits.set(source, element, typed),
        SKIPS_NAME,
        "",
        text.length(),
        "The requirements that it implements, such as REQ-1, REQ-2");
  }

  /** The model's text up to the end of what is typed, with a state's short forms spelled out. */
  String upTo(String typed) {
    int actions = typed.indexOf('\n') + 1;
    boolean hasHead = before.endsWith(SKIPS_NAME) && actions > 0 && typed.indexOf(':', actions) > 0;
    return before
        + (hasHead
            ? typed.substring(0, actions) + StateEdits.spelledOut(typed.substring(actions))
            : typed);
  }

  /** The name on the first line, and the actions below it. */
  private static LabelText ofState(Source source, State state, String before, String after) {
    String text = (state.getName() + "\n" + StateEdits.actionsOf(source, state)).strip();
    java.util.function.Function<String, Change> change =
        typed -> {
          String[] parts = (typed.strip() + "\n").split("\\R", 2);
          if (parts[0].contains(":")
              && !parts[0].equals(state.getName())
              && !parts[0].startsWith("'")) {
            throw new EditRefusal(
                "The first line is the name; Shift+Enter starts a line for the actions.");
          }
          return StateEdits.setLabel(source, state, Fragments.name(parts[0]), parts[1]);
        };
    String hint = "The name, then entry:, during:, exit: or on EVENT: actions" + KEYS;
    if (state.getMembers().isEmpty()) {
      return new LabelText(
          text,
          change,
          before + "state S { " + SKIPS_NAME,
          "\n}" + after,
          state.getName().length(),
          hint);
    }
    int first = source.locationOf(state.getMembers().get(0)).offset();
    return new LabelText(
        text,
        change,
        source.text().substring(0, first) + SKIPS_NAME,
        "\n" + source.text().substring(first),
        state.getName().length(),
        hint);
  }
}
