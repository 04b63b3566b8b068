package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.ui.diagram.DiagramPage;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.covey.ui.text.PlainEditor;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(EditorCleanup.class)
class OpeningTest {
  @ParameterizedTest
  @ValueSource(strings = {SuiteView.ID, MatrixView.ID})
  void theCommandsOutliveAMaximisedEditorThatIsClosedInTheOtherPerspective(String view) {
    Ui.page().toggleZoom(Ui.page().getReference(Workbench.open("zoomed.covey", "")));
    Perspective.TESTING.show();
    Workbench.closeEditors();
    Ui.activateView(view);
    Perspective.MODELLING.show();
    Workbench.settle();
    assertThat(Ui.page().isPageZoomed()).isFalse();
    Workbench.answer(
        () -> InputEvents.press(Widgets.tool(Ui.shell(), "Chart...")), "New Chart", Shell::close);
  }

  @Test
  void aBigModelOpensBeforeItIsParsedAndThenShowsItsPage() throws PartInitException {
    String text = "// A line of notes.\n".repeat(2000) + "chart C { default -> A state A }";
    CoveyEditor editor =
        (CoveyEditor)
            IDE.openEditor(
                Ui.page(), Workbench.file("big.covey", text.getBytes(StandardCharsets.UTF_8)));
    assertThat(editor.session().isParsed()).isFalse();
    Workbench.awaitChecked(editor);
    assertThat(editor.activePage()).containsSame(editor.showPage("Diagram"));
  }

  @Test
  void aBigChartIsLaidOutWhileTheWindowGoesOn() {
    String states =
        IntStream.range(0, 1600)
            .mapToObj(
                i ->
                    (i % 40 == 0 ? "state G" + i + " { " : "")
                        + "state S"
                        + i
                        + (i % 40 == 39 ? " }" : ""))
            .collect(Collectors.joining("\n"));
    CoveyEditor editor = Workbench.open("many.covey", "chart C { default -> G0 " + states + " }");
    Drawing drawing = ((DiagramPage) editor.showPage("Diagram")).view().drawing();
    Workbench.await("the layout", () -> drawing.scene().nodes().size() > 1600);
    assertThat(drawing.source()).isSameAs(editor.session().current());
    assertThat(editor.isDirty()).isFalse();
  }

  @Test
  void aTranslationThatArrivesIsNoEdit() throws IOException {
    CoveyEditor editor = Workbench.openExample("stair_light.mdl");
    assertThat(editor.session().document().get()).contains("chart ");
    assertThat(editor.activePage()).isPresent();
    assertThat(editor.isDirty()).isFalse();
    assertThat(editor.source().getAction(ActionFactory.UNDO.getId()).isEnabled()).isFalse();
  }

  @Test
  void aClosedModelsProblemLeadsToItsPlaceAndGoesWithItsFile() throws CoreException {
    IFile file =
        Workbench.file("typo.covey", "\noutput x: nothing".getBytes(StandardCharsets.UTF_8));
    Composite view = Widgets.view(ProblemsView.ID);
    Widgets.awaitRows(view, "typo.covey:2", 1);
    InputEvents.open(view, "typo.covey:2");
    CoveyEditor editor = (CoveyEditor) Ui.page().getActiveEditor();
    assertThat(((ITextSelection) editor.source().getSelectionProvider().getSelection()).getText())
        .isEqualTo("nothing");
    Workbench.closeEditors();
    Widgets.awaitRows(view, "typo.covey:2", 1);
    file.delete(true, null);
    Widgets.awaitRows(view, "typo.covey:2", 0);
  }

  @Test
  void aFileIsLinkedOnceThoughItsProjectWasClosed(@TempDir Path folder)
      throws IOException, CoreException {
    Path file = Files.writeString(folder.resolve("far away.covey"), "output x: bool");
    FileOpener.open(file);
    Workbench.closeEditors();
    IProject links = ResourcesPlugin.getWorkspace().getRoot().getProject("Linked");
    links.close(null);
    FileOpener.open(file);
    Workbench.closeEditors();
    assertThat(links.members())
        .filteredOn(member -> member.getName().endsWith("far away.covey"))
        .hasSize(1);
    links.delete(true, null);
  }

  @Test
  void otherTextOpensInCoveysPlainEditor() throws PartInitException {
    for (String name : List.of("notes.txt", "pump.h", "pump.binding.json")) {
      assertThat(IDE.openEditor(Ui.page(), Workbench.file(name, new byte[] {'x'})))
          .isInstanceOf(PlainEditor.class);
    }
  }
}
