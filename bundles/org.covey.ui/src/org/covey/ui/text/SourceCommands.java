package org.covey.ui.text;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.assist.Descriptions;
import org.covey.language.assist.Formatter;
import org.covey.language.assist.MissingPeriod;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.ImportedRenames;
import org.covey.language.edit.TextEdit;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Period;
import org.covey.language.source.Occurrence;
import org.covey.language.source.Source;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.Session;
import org.eclipse.jface.dialogs.IInputValidator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.window.Window;

/** The commands of the source page. What cannot be done is said in the status line. */
public final class SourceCommands {
  private final SourceEditor editor;
  private final Session session;

  public SourceCommands(SourceEditor editor) {
    this.editor = editor;
    session = editor.session();
  }

  public void complete() {
    editor
        .getAdapter(ITextOperationTarget.class)
        .doOperation(ISourceViewer.CONTENTASSIST_PROPOSALS);
  }

  public void goToDefinition() {
    Source source = session.current();
    nameAtCaret(source).ifPresent(name -> editor.goTo(source.locationOfName(name)));
  }

  void rename() {
    Source source = session.current();
    if (source.syntaxProblems().isEmpty()) {
      nameAtCaret(source).ifPresent(element -> rename(source, element));
    } else {
      editor.tell("Mend the syntax errors first, so that every use of the name is found.");
    }
  }

  private void rename(Source source, Named element) {
    if (source.sourceOf(element) != source) {
      editor
          .openOther(source.locationOfName(element))
          .filter(owner -> !owner.session().equals(session))
          .map(owner -> owner.getAdapter(SourceEditor.class))
          .ifPresent(text -> new SourceCommands(text).rename());
      return;
    }
    IInputValidator possible =
        typed -> {
          try {
            DeclarationEdits.rename(source, element, Fragments.name(typed));
            return null;
          } catch (EditRefusal refusal) {
            return refusal.getMessage();
          }
        };
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            "Rename",
            "New name of the " + Descriptions.kindOf(element) + ":",
            element.getName(),
            possible);
    if (dialog.open() == Window.OK && session.current() == source) {
      String name = Fragments.name(dialog.getValue());
      List<ModelEditor> users =
          Importers.using(source, element).stream()
              .flatMap(user -> editor.openOther(user).stream())
              .toList();
      Map<Session, List<TextEdit>> edits = new LinkedHashMap<>();
      try {
        users.stream()
            .map(ModelEditor::session)
            .forEach(
                user -> edits.put(user, ImportedRenames.in(user.current(), source, element, name)));
      } catch (EditRefusal refusal) {
        Ui.refuse("Rename", String.valueOf(refusal.getMessage()));
        return;
      }
      edits.forEach(Session::apply);
      session.apply(DeclarationEdits.rename(source, element, name));
      if (!users.isEmpty()) {
        // They read this file from the disk, and would show errors until it is saved.
        Stream.concat(editor.openOther(session.path()).stream(), users.stream())
            .forEach(each -> Ui.page().saveEditor(each, false));
      }
    }
  }

  private Optional<Named> nameAtCaret(Source source) {
    Optional<Named> name =
        Descriptions.nameAt(source, editor.selection().getOffset()).map(Occurrence::target);
    if (name.isEmpty()) {
      editor.tell("Put the cursor on a name that the model declares.");
    }
    return name;
  }

  public void format() {
    try {
      session.apply(Formatter.format(session.current()));
    } catch (EditRefusal refusal) {
      editor.tell(String.valueOf(refusal.getMessage()));
    }
  }

  boolean lacksPeriod() {
    return session.frontEnd().isWrittenInLanguage()
        && session.checked().get().problems().stream().anyMatch(MissingPeriod::isCauseOf);
  }

  /** Adds a period if the model has none, and selects its number to be typed over. */
  public void setPeriod() {
    try {
      EditRefusal.ifBroken(session.current());
      if (session.current().topLevel(Period.class).isEmpty()) {
        session.apply(DeclarationEdits.setPeriod(session.current(), MissingPeriod.SECONDS));
      }
      Source source = session.current();
      source.topLevel(Period.class).stream()
          .findFirst()
          .map(period -> source.locationOf(period, ModelPackage.Literals.PERIOD__SECONDS))
          .ifPresent(number -> editor.selectAndReveal(number.offset(), number.length()));
    } catch (EditRefusal refusal) {
      editor.tell(String.valueOf(refusal.getMessage()));
    }
  }

  public void toggleComment() {
    ITextSelection selection = editor.selection();
    boolean commented =
        session
            .document()
            .get()
            .lines()
            .skip(selection.getStartLine())
            .limit(selection.getEndLine() - selection.getStartLine() + 1L)
            .allMatch(line -> line.strip().startsWith("//"));
    editor
        .getAdapter(ITextOperationTarget.class)
        .doOperation(commented ? ITextOperationTarget.STRIP_PREFIX : ITextOperationTarget.PREFIX);
  }

  public void toggleBreakpointAtCaret() {
    toggleBreakpoint(editor.selection().getStartLine());
  }

  /** Lines count from 0 here. */
  void toggleBreakpoint(int line) {
    session.whenChecked(
        checked ->
            checked.machine().stream()
                .flatMap(machine -> machine.goals().stream())
                .filter(goal -> session.holds(goal.at()) && goal.at().line() == line + 1)
                .min(Comparator.comparingInt(goal -> goal.at().offset()))
                .ifPresentOrElse(
                    goal -> session.toggleBreakpoint(goal.id()),
                    () ->
                        editor.tell(
                            "A breakpoint goes on a state, a transition, a column or a C statement of a model without errors.")));
  }
}
