package org.covey.ui.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.frontend.SimulinkSettingsFile;
import org.covey.report.diagram.geometry.Point;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.Spot;
import org.covey.ui.diagram.SheetPage;
import org.covey.ui.diagram.view.SheetView;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Session;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class SimulinkTest {
  private static final String MODEL =
      """
      Model { Name "valve" Version 8.7 Solver "FixedStepDiscrete" FixedStep "0.1"
        System {
          Block { BlockType Inport Name "wanted" Position [20, 40, 50, 60] }
          Block { BlockType SubSystem Name "Drive" Position [100, 20, 220, 80]
            System {
              Block { BlockType Inport Name "u" Position [20, 40, 50, 60] }
              Block { BlockType Saturate Name "Stops" Position [100, 35, 130, 65]
                UpperLimit "widest" LowerLimit "0" }
              Block { BlockType Outport Name "y" Position [180, 40, 210, 60] }
              Line { SrcBlock "u" SrcPort 1 DstBlock "Stops" DstPort 1 }
              Line { SrcBlock "Stops" SrcPort 1 DstBlock "y" DstPort 1 }
          } }
          Block { BlockType Outport Name "opening" Position [270, 40, 300, 60] }
          Line { SrcBlock "wanted" SrcPort 1 DstBlock "Drive" DstPort 1 }
          Line { SrcBlock "Drive" SrcPort 1 DstBlock "opening" DstPort 1 }
      } }
      """;

  private static final Pattern ITEM = Pattern.compile("\\w+ (\"[^\"]*\"|\\[[^]]*]|\\S+)|}");

  /** A model's file has each item on a line of its own. */
  private static byte[] saved(String compact) {
    return ITEM.matcher(compact)
        .results()
        .map(item -> item.group() + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private static List<String> trailOf(SheetView view) {
    return view.trail().get().stream().map(Drawn::id).toList();
  }

  @Test
  void aRefusedModelIsDrawnCompletedInTheFormAndFollowedToABlock() {
    CoveyEditor editor = Workbench.open(Workbench.file("valve.mdl", saved(MODEL)));
    Session session = editor.session();
    SheetView view = ((SheetPage) editor.activePage().orElseThrow()).view();
    Workbench.await("the drawing", () -> view.goals().isPresent());
    assertThat(session.checked().get().model()).isEmpty();

    Point drive =
        view.viewport().get().toWindow(view.geometry().orElseThrow().at(new Spot(160, 50)));
    InputEvents.doubleClick(
        view.canvas(), new org.eclipse.swt.graphics.Point((int) drive.x(), (int) drive.y()));
    assertThat(trailOf(view)).containsExactly("Drive");
    InputEvents.key(view.canvas(), SWT.NONE, SWT.ESC);
    assertThat(trailOf(view)).isEmpty();

    InputEvents.choose(Widgets.view(ProblemsView.ID), "'widest'");
    assertThat(view.selected().map(Drawn::id)).contains("Drive/Stops");
    view.leave();

    Ui.page().activate(editor);
    GenerateRobot.accept(
        "simulink",
        "Simulink Settings",
        "Save",
        dialog -> {
          Widgets.awaitText(dialog, "Still in the way");
          Widgets.after(dialog, "widest", Text.class).setText("80");
          InputEvents.press(Widgets.button(dialog, "Check"));
          Widgets.awaitText(dialog, "The model opens");
        });
    assertThat(SimulinkSettingsFile.read(session.path()).parameters())
        .isEqualTo(Map.of("widest", "80"));
    Workbench.await("the translation", () -> session.document().get().contains("80"));

    Coverage coverage = GenerateRobot.generate(editor);
    Workbench.await("the marks", () -> view.marks().verdicts().containsKey("Drive"));
    assertThat(trailOf(view)).isEmpty();
    session.selectGoal(coverage.verdicts().keySet().iterator().next(), this);
    assertThat(trailOf(view)).containsExactly("Drive");
    assertThat(view.selected().map(Drawn::id)).contains("Drive/Stops");
  }
}
