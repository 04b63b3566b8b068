package org.covey.ui.editor;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.covey.ui.generate.Generations;
import org.covey.ui.generate.Readiness;
import org.covey.ui.session.ModelKind;
import org.covey.ui.simulate.Simulator;
import org.covey.ui.text.SourceCommands;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.ui.ISources;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.jspecify.annotations.Nullable;

/** The commands that work on the model in front. */
public final class ModelCommands extends AbstractHandler implements IExecutableExtension {
  private record Work(Predicate<CoveyEditor> applies, Consumer<CoveyEditor> run) {
    Work(Consumer<CoveyEditor> run) {
      this(editor -> true, run);
    }
  }

  private static final Predicate<CoveyEditor> IN_SOURCE =
      editor -> editor.activePage().isEmpty() && editor.session().isEditable();
  private static final Predicate<CoveyEditor> IN_COVEY =
      IN_SOURCE.and(editor -> editor.session().kind() == ModelKind.COVEY);
  private static final Map<String, Work> COMMANDS =
      Map.of(
          "generate", new Work(editor -> Generations.ask(editor.session())),
          "controller",
              new Work(
                  editor -> editor.session().kind() == ModelKind.C,
                  editor -> Readiness.configure(editor.session())),
          "step", new Work(editor -> Simulator.of(editor.session()).step()),
          "stepBack", new Work(editor -> Simulator.of(editor.session()).shift(-1)),
          "breakpoint", new Work(ModelCommands::toggleBreakpoint),
          "complete",
              new Work(
                  IN_COVEY,
                  editor ->
                      editor.source().getAction(ITextEditorActionConstants.CONTENT_ASSIST).run()),
          "definition",
              new Work(IN_COVEY, editor -> new SourceCommands(editor.source()).goToDefinition()),
          "format", new Work(IN_COVEY, editor -> new SourceCommands(editor.source()).format()),
          "comment",
              new Work(IN_SOURCE, editor -> new SourceCommands(editor.source()).toggleComment()));

  private String name = "";

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    name = (String) data;
  }

  private Work work() {
    return Objects.requireNonNull(COMMANDS.get(name), name);
  }

  @Override
  public void setEnabled(Object context) {
    setBaseEnabled(editorIn(context).filter(work().applies()).isPresent());
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    editorIn(event.getApplicationContext()).ifPresent(work().run());
    return null;
  }

  private static Optional<CoveyEditor> editorIn(Object context) {
    // Reading the selection makes the workbench ask again when the editor's page changes.
    HandlerUtil.getVariable(context, ISources.ACTIVE_CURRENT_SELECTION_NAME);
    return HandlerUtil.getVariable(context, ISources.ACTIVE_EDITOR_NAME)
            instanceof CoveyEditor editor
        ? Optional.of(editor)
        : Optional.empty();
  }

  private static void toggleBreakpoint(CoveyEditor editor) {
    String selected = editor.session().selection().get().goal();
    if (editor.activePage().isEmpty()) {
      new SourceCommands(editor.source()).toggleBreakpointAtCaret();
    } else if (!selected.isEmpty()) {
      editor.session().toggleBreakpoint(selected);
    }
  }
}
