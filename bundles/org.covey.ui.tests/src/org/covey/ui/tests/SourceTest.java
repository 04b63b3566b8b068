package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.language.edit.TextEdit;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ModelsView;
import org.covey.ui.session.Focus;
import org.eclipse.core.commands.Command;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IFileEditorInput;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(EditorCleanup.class)
class SourceTest {
  private static final String LAMP =
      """
      input pressed: bool
      chart Lamp {
        default -> Off // at first
        state Off { -> Bright : [pressed] }
        state Bright { -> Off : [!pressed] }
      }
      """;

  private CoveyEditor editor;
  private StyledText text;

  private void open(String content) {
    editor = Workbench.open("lamp.covey", content);
    editor.showSource();
    text = (StyledText) editor.source().getAdapter(Control.class);
    Workbench.settle();
  }

  private void caretAfter(String part) {
    editor.source().selectAndReveal(text.getText().indexOf(part) + part.length(), 0);
  }

  private List<String> problems() throws CoreException {
    Workbench.awaitChecked(editor);
    IFile file = ((IFileEditorInput) editor.getEditorInput()).getFile();
    return Stream.of(file.findMarkers(IMarker.PROBLEM, true, 0))
        .map(
            marker ->
                text.getText()
                    .substring(
                        marker.getAttribute(IMarker.CHAR_START, 0),
                        marker.getAttribute(IMarker.CHAR_END, 0)))
        .toList();
  }

  @Test
  void anErrorShowsAsItIsTypedAndCompletionMendsIt() throws CoreException {
    open(LAMP);
    caretAfter("[pressed");
    InputEvents.type(text, " && pre");
    assertThat(problems()).containsExactly("pre");
    Workbench.run("org.covey.ui.complete");
    Workbench.await("the only proposal", () -> text.getText().contains("[pressed && pressed]"));
    assertThat(problems()).isEmpty();
  }

  @Test
  void coloursFollowACommentThatOpensAbove() {
    open(LAMP);
    assertThat(text.getStyleRangeAtOffset(LAMP.indexOf("state Bright")).foreground)
        .isEqualTo(Colour.KEYWORD.color());
    InputEvents.type(text, "/*");
    assertThat(text.getStyleRangeAtOffset(text.getText().indexOf("state Bright")).foreground)
        .isEqualTo(Colour.COMMENT.color());
  }

  @Test
  void aTextThatWasEditedOutOfSightIsColouredWhenItShows() {
    open(LAMP);
    editor.showPage("Diagram");
    editor.session().apply(List.of(new TextEdit(0, 0, "// new\n")));
    editor.showSource();
    Workbench.await(
        "the comment's colour",
        () ->
            text.getStyleRangeAtOffset(0) != null
                && Colour.COMMENT.color().equals(text.getStyleRangeAtOffset(0).foreground));
  }

  @Test
  void goesToADefinitionAndRenamesItInOneStep() {
    open(LAMP);
    caretAfter("-> Bri");
    Workbench.run("org.covey.ui.definition");
    assertThat(text.getSelection().x).isEqualTo(LAMP.lastIndexOf("Bright"));
    Workbench.answer(
        () -> Workbench.run(IWorkbenchCommandConstants.FILE_RENAME),
        "Rename",
        dialog -> {
          Widgets.find(dialog, Text.class).setText("Off");
          assertThat(Widgets.button(dialog, "OK").isEnabled()).isFalse();
          Widgets.find(dialog, Text.class).setText("Full on");
          InputEvents.press(Widgets.button(dialog, "OK"));
        });
    assertThat(text.getText()).isEqualTo(LAMP.replace("Bright", "'Full on'"));
    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
    assertThat(text.getText()).isEqualTo(LAMP);
  }

  @Test
  void formatsAndComments() {
    open(LAMP.replace("\n  ", "\n").replace(" : ", ":"));
    Workbench.run("org.covey.ui.format");
    assertThat(text.getText()).isEqualTo(LAMP);
    caretAfter("input");
    Workbench.run("org.covey.ui.comment");
    assertThat(text.getText()).isEqualTo("//" + LAMP);
    Workbench.run("org.covey.ui.comment");
    assertThat(text.getText()).isEqualTo(LAMP);
  }

  @Test
  void theOutlineLeadsToTheText() {
    open(LAMP);
    Tree outline = Widgets.find(Widgets.view(IPageLayout.ID_OUTLINE), Tree.class);
    Ui.page().activate(Ui.page().findView(IPageLayout.ID_OUTLINE));
    TreeItem bright = outline.getItem(1).getItem(2);
    assertThat(bright.getText()).isEqualTo("Bright");
    outline.setSelection(bright);
    InputEvents.press(outline);
    assertThat(text.getSelectionText()).startsWith("state Bright");
    assertThat(editor.session().selection().get().goal()).isEqualTo("state:Lamp.Bright");
  }

  @Test
  void unsavedTextFollowsARenamedFileAndADeletedFileCloses() throws CoreException, IOException {
    open(LAMP);
    InputEvents.type(text, "// unsaved\n");
    IFile file = ((IFileEditorInput) editor.getEditorInput()).getFile();
    IFile moved = file.getProject().getFile("moved.covey");
    Files.writeString(editor.session().path().resolveSibling("lamp.layout"), "");
    Files.writeString(editor.session().path().resolveSibling("lamp.aird"), "");
    file.move(moved.getFullPath(), true, null);
    Workbench.await(
        "the new editor",
        () ->
            Focus.session().filter(session -> session.path().endsWith("moved.covey")).isPresent());
    Workbench.settle();
    assertThat(Ui.page().getEditorReferences()).hasSize(1);
    assertThat(Focus.session().orElseThrow().document().get()).isEqualTo("// unsaved\n" + LAMP);

    assertThat(moved.getLocation().toPath().resolveSibling("moved.layout")).exists();
    assertThat(moved.getLocation().toPath().resolveSibling("moved.aird")).exists();

    Ui.page().saveAllEditors(false);
    moved.delete(true, null);
    Workbench.await("no editor", () -> Ui.page().getEditorReferences().length == 0);
  }

  @Test
  void savingAHeaderChecksItsControllerAgain() {
    Workbench.file("limit.h", "#define OTHER 3\n".getBytes(StandardCharsets.UTF_8));
    editor =
        Workbench.open(
            "limited.c", "#include \"limit.h\"\nint step(int x) { return x > LIMIT; }\n");
    assertThat(editor.session().checked().get().problems())
        .singleElement()
        .asString()
        .contains("LIMIT");
    Workbench.file("limit.h", "#define LIMIT 3\n".getBytes(StandardCharsets.UTF_8));
    Workbench.await("the new check", () -> editor.session().checked().get().machine().isPresent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Chart", "Table"})
  void aNewModelHasNoProblem(String kind) {
    Workbench.answer(
        () -> InputEvents.press(Widgets.tool(Ui.shell(), kind + "...")),
        "New " + kind,
        dialog -> {
          Widgets.after(dialog, "File name:", Text.class).setText("my new " + kind);
          InputEvents.press(Widgets.button(dialog, "Finish"));
        });
    editor = (CoveyEditor) Ui.page().getActiveEditor();
    Workbench.awaitChecked(editor);
    assertThat(editor.session().document().get()).contains("'My new " + kind + "' ");
    assertThat(editor.session().checked().get().problems()).isEmpty();
  }

  @Test
  void everyCommandThatTheKeysPageListsIsHandledInTheSourceOrAmongTheModels() {
    IWorkbench workbench = PlatformUI.getWorkbench();
    List<Command> listed =
        Stream.of(workbench.getService(ICommandService.class).getDefinedCommands())
            .filter(command -> command.getId().startsWith("org.eclipse."))
            .filter(
                command ->
                    workbench
                        .getActivitySupport()
                        .getActivityManager()
                        .getIdentifier(command.getId())
                        .isEnabled())
            .collect(Collectors.toCollection(ArrayList::new));
    assertThat(listed).extracting(Command::getId).contains(IWorkbenchCommandConstants.FILE_SAVE);
    open("input a: bool");
    listed.removeIf(Command::isHandled);
    Ui.activateView(ModelsView.ID);
    Workbench.settle();
    listed.removeIf(Command::isHandled);
    assertThat(listed).extracting(Command::getId).isEmpty();
  }
}
