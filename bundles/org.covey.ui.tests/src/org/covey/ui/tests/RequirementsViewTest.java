package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.requirements.RequirementsView;
import org.covey.ui.simulate.PlotView;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class RequirementsViewTest {
  private static final String DOOR =
      """
      input call: bool
      output open: bool
      chart Door (enterAtReset) {
        default -> Shut
        state Shut { -> Moving : [call] }
        state Moving { -> Open : after(3, tick) }
        state Open { entry: open = true }
      }
      """;

  @Test
  void aListIsImportedFormalisedLinkedAndRefuted() {
    Workbench.file(
        "door.csv",
        "ID,Text\nD-10,It is quiet.\nD-2,It opens soon.\n".getBytes(StandardCharsets.UTF_8));
    CoveyEditor editor = Workbench.open("door.covey", DOOR);
    Workbench.answer(
        () -> Workbench.run("org.covey.ui.importRequirements"),
        "Import Requirements",
        dialog -> InputEvents.press(Widgets.button(dialog, "Import")));
    Composite view = Widgets.view(RequirementsView.ID);
    Widgets.awaitText(view, "2 informal");
    assertThat(Widgets.rows(view))
        .containsExactly("D-2 | informal |  | It opens soon.", "D-10 | informal |  | It is quiet.");

    Workbench.answer(
        () -> InputEvents.open(view, "D-2"),
        "Requirement 1 of 2",
        dialog -> {
          Widgets.find(dialog, StyledText.class)
              .setText("upon call the door shall within 2 ticks satisfy open");
          InputEvents.press(Widgets.button(dialog, "OK"));
        });
    editor.session().selectGoal("state:Door.Moving", this);
    LinkTarget.selected(editor.session()).orElseThrow().link(List.of("D-2"));
    assertThat(editor.session().document().get())
        .contains("state Moving @D-2 {", "\"It opens soon.\": upon call the door shall");

    Workbench.run("org.covey.ui.check");
    Widgets.awaitText(view, "1 informal, 1 refuted");
    InputEvents.choose(view, "D-2");
    assertThat(Widgets.find(view, StyledText.class).getText()).contains("Linked to: Moving");
    Widgets.awaitText(Widgets.view(PlotView.ID), "D-2 is violated in step 3, triggered in 1");
  }
}
