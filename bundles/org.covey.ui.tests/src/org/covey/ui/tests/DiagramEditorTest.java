package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.covey.core.suite.Status;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.ui.diagram.PictureExport;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Session;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.views.properties.IPropertySource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

@ExtendWith(EditorCleanup.class)
class DiagramEditorTest {
  private static final String CHART =
      """
      input event go

      chart C {
        default -> A

        // Waits.
        state A {
          -> B : go
          -> B : [1 < 0]
        }

        state B
      }
      """;
  private static final String LAYOUT =
      "covey layout 1\n[chart C]\nA = 40,60 100x60\nB = 260,40 140x110\n";

  @BeforeEach
  void enlarge() {
    Ui.page().toggleZoom(Ui.page().getReference(Workbench.open("blank.covey", "")));
  }

  private static DiagramRobot open(String name) {
    Workbench.file(name + ".layout", LAYOUT.getBytes(StandardCharsets.UTF_8));
    DiagramRobot diagram = new DiagramRobot(Workbench.open(name + ".covey", CHART));
    diagram.home();
    return diagram;
  }

  private static void undo() {
    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
  }

  @Test
  void drawsAChartFromNothingCoversItAndUndoesItAll() {
    DiagramRobot diagram = new DiagramRobot(Workbench.open("drawn.covey", ""));
    diagram.pick("Chart");
    diagram.click(new Point(200, 100));
    diagram.enter("Lamp");
    diagram.doubleClick(diagram.grip("Lamp"));
    diagram.addSymbol("Input event", "press");
    diagram.addSymbol("Input", "level");
    diagram.addSymbol("Output", "light");
    diagram.home();

    diagram.doubleClick(new Point(80, 90));
    diagram.enter("Off\nentry: light = 0");
    diagram.pick("State");
    diagram.drag(new Point(300, 20), new Point(640, 330));
    diagram.enter("On");
    diagram.key('p');
    diagram.pick("State");
    diagram.drag(new Point(315, 55), new Point(625, 200));
    diagram.enter("Power");
    diagram.doubleClick(new Point(400, 270));
    diagram.enter("Glow\ndu: light = level");
    diagram.pick("State");
    diagram.click(new Point(385, 150));
    diagram.enter("Low");
    diagram.drag(diagram.edge("On.Power.Low"), new Point(560, 150));
    diagram.enter("High");
    diagram.doubleClick(diagram.route("On.Power.Low -> On.Power.High").line().at(30));
    diagram.enter("[level > 5]");
    diagram.pick("Junction");
    diagram.click(new Point(220, 240));
    diagram.drag(diagram.edge("Off"), diagram.grip("j1"));
    diagram.enter("press");
    diagram.pick("Transition");
    diagram.drag(diagram.grip("j1"), diagram.grip("On"));
    diagram.enter("[level > 0]");
    diagram.drag(new Point(300, 45), diagram.grip("Off"));
    diagram.enter("press [level < 0]");

    assertThat(diagram.text().replaceAll("\\s+", " "))
        .isEqualTo(
            "input event press input level: int32 output light: int32 chart Lamp { default -> Off"
                + " state Off { entry: light = 0 -> j1 : press } state On parallel { -> Off : press [level < 0]"
                + " state Power { default -> Low state Low { -> High : [level > 5] } state High }"
                + " state Glow { during: light = level } } junction j1 { -> On : [level > 0] } } ");
    Workbench.awaitChecked(diagram.editor);
    Coverage coverage =
        GenerateRobot.generate(diagram.editor, GenerateRobot.criteria("state", "transition"));
    assertThat(coverage.verdicts().values())
        .hasSize(12)
        .allMatch(verdict -> verdict.status() == Status.COVERED);
    assertThat(coverage.statusOf(diagram.part("j1 -> On").goal())).contains(Status.COVERED);

    Ui.page().activate(diagram.editor);
    for (int step = 0; step < 40 && !diagram.text().isEmpty(); step++) {
      undo();
    }
    assertThat(diagram.text()).isEmpty();
    assertThat(diagram.scene().nodes()).isEmpty();
  }

  @Test
  void layoutChangesUndoOnTheSameStackAndSurviveReopening() {
    DiagramRobot diagram = open("hand");
    DiagramLayout start = diagram.scene().layout();
    diagram.drag(diagram.grip("A"), diagram.grip("A").plus(0, 200));
    assertThat(diagram.editor.isDirty()).isTrue();
    diagram.key(SWT.F2);
    diagram.enter("Idle");
    diagram.click(diagram.grip("B"));
    diagram.drag(new Point(400, 150), new Point(450, 170));
    diagram.drag(diagram.route("Idle -> B").line().at(28), new Point(200, 330));
    assertThat(diagram.rect("Idle")).isEqualTo(new Rect(40, 260, 100, 60));
    assertThat(diagram.rect("B")).isEqualTo(new Rect(260, 40, 190, 130));
    assertThat(diagram.route("Idle -> B").bent()).isTrue();
    DiagramLayout end = diagram.scene().layout();

    IntStream.range(0, 4).forEach(step -> undo());
    assertThat(diagram.text()).isEqualTo(CHART);
    assertThat(diagram.scene().layout()).isEqualTo(start);
    assertThat(diagram.editor.isDirty()).isFalse();
    IntStream.range(0, 4).forEach(step -> Workbench.run(IWorkbenchCommandConstants.EDIT_REDO));
    Ui.page().saveEditor(diagram.editor, false);
    IFile file = diagram.editor.getEditorInput().getAdapter(IFile.class);
    Workbench.closeEditors();
    assertThat(new DiagramRobot(Workbench.open(file)).scene().layout()).isEqualTo(end);
  }

  @Test
  void restructuresByDraggingAndByCommands() {
    DiagramRobot diagram = open("moves");
    diagram.click(diagram.route("A -> B").label().centre());
    diagram.choose("Run Later");
    assertThat(diagram.text()).contains("-> B : [1 < 0]\n    -> B : go");
    diagram.drag(diagram.route("A -> B #2").line().end(), diagram.grip("A"));
    assertThat(diagram.text()).contains("-> A : go");

    diagram.drag(diagram.grip("A"), diagram.rect("B").centre());
    assertThat(diagram.text())
        .contains("state B {\n    default -> A\n\n    // Waits.\n    state A {");
    assertThat(diagram.rect("B").contains(diagram.rect("B.A"))).isTrue();
    diagram.click(diagram.grip("B"));
    Workbench.run(IWorkbenchCommandConstants.EDIT_COPY);
    Workbench.run(IWorkbenchCommandConstants.EDIT_PASTE);
    assertThat(diagram.text()).contains("state B2 {", "-> B2 : [1 < 0]");
    assertThat(diagram.rect("B2").size()).isEqualTo(diagram.rect("B").size());
    assertThat(diagram.rect("B2").overlaps(diagram.rect("B"))).isFalse();

    diagram.shiftClick(diagram.grip("B"));
    diagram.choose("Group into a State");
    diagram.enter("Both");
    diagram.choose("Collapse");
    assertThat(diagram.scene().nodes()).map(GraphNode::key).containsExactly("Both");
    Workbench.run(IWorkbenchCommandConstants.EDIT_DELETE);
    assertThat(diagram.text()).doesNotContain("state").contains("// Waits.");
  }

  @Test
  void keepsARefusedLabelOpenAndCompletesNames() {
    DiagramRobot diagram = open("labels");
    diagram.doubleClick(diagram.route("A -> B").label().centre());
    diagram.enter("go [");
    assertThat(diagram.text()).isEqualTo(CHART);
    assertThat(Widgets.find(diagram.canvas, Label.class).getText()).isNotEmpty();
    diagram.field().setText("[missing]");
    Widgets.find(diagram.canvas, Label.class, note -> note.getText().contains("missing"));

    Text field = diagram.field();
    field.setText("g");
    field.setSelection(1);
    InputEvents.key(field, SWT.CTRL, ' ');
    Workbench.await(
        "the proposals", () -> proposals(field).anyMatch(item -> item.getText().startsWith("go")));
    InputEvents.key(field, SWT.NONE, SWT.CR);
    assertThat(field.getText()).isEqualTo("go");
  }

  private static Stream<TableItem> proposals(Text field) {
    return Stream.of(field.getShell().getShells())
        .flatMap(popup -> Widgets.all(popup, org.eclipse.swt.widgets.Table.class).stream())
        .flatMap(table -> Stream.of(table.getItems()));
  }

  @Test
  void keepsThePictureWhileTheTextIsBroken() {
    DiagramRobot diagram = open("broken");
    Rect place = diagram.rect("B");
    diagram.editor.session().document().set(CHART.replace("state B", "state {"));
    Workbench.awaitChecked(diagram.editor);
    diagram.click(diagram.grip("B"));
    diagram.key(SWT.DEL);
    assertThat(diagram.message()).contains("line 12");

    diagram
        .editor
        .session()
        .document()
        .set(CHART.replace("B", "Busy").replace("chart C", "chart D"));
    Workbench.awaitChecked(diagram.editor);
    assertThat(diagram.rect("Busy")).isEqualTo(place);
  }

  @Test
  void sharesItsSelectionAndEditsItInTheProperties() {
    DiagramRobot diagram = open("linked");
    Session session = diagram.editor.session();
    session.selectGoal("transition:C.A->C.B#2", this);
    assertThat(diagram.view.drawing().selection().get()).containsExactly(diagram.part("A -> B #2"));
    diagram.click(diagram.grip("B"));
    diagram.key('b');
    assertThat(session.selection().get().goal()).isEqualTo("state:C.B");
    assertThat(session.breakpoints().get()).containsExactly("state:C.B");

    IStructuredSelection selection =
        (IStructuredSelection) diagram.editor.getSite().getSelectionProvider().getSelection();
    ((IPropertySource) selection.getFirstElement()).setPropertyValue("Name", "Busy");
    assertThat(diagram.text()).contains("-> Busy : go");
    assertThat(diagram.view.drawing().selection().get()).containsExactly(diagram.part("Busy"));
  }

  @Test
  void entersFindsAndEditsInsideACollapsedStateWithoutDirtyingIt() {
    String text =
        "chart C {\n  default -> A\n  state A { -> X }\n  state B {\n    default -> X\n    state X\n  }\n}\n";
    DiagramRobot diagram = new DiagramRobot(Workbench.open("pages.covey", text));
    diagram.click(HitTesting.toggle(diagram.scene(), (GraphNode) diagram.part("B")).centre());
    assertThat(diagram.scene().nodes()).map(GraphNode::key).containsExactly("A", "B");
    diagram.editor.session().selectGoal("state:C.B.X", this);
    assertThat(diagram.scene().page().key()).isEqualTo("B");
    assertThat(diagram.view.area().contains(diagram.rect("B.X"))).isTrue();
    assertThat(diagram.editor.isDirty()).isFalse();

    diagram.drag(diagram.edge("B.X"), diagram.edge("B.X").plus(220, 0));
    diagram.enter("Y");
    diagram.doubleClick(diagram.route("B.X -> B.Y").line().at(40));
    diagram.enter("after(1, sec)");
    diagram.enter("0.5");
    diagram.doubleClick(diagram.grip("B"));
    diagram.enter("Busy");
    assertThat(diagram.text()).contains("period 0.5", "-> Y : after(1, sec)");
    assertThat(diagram.scene().nodes())
        .map(GraphNode::key)
        .containsExactly("Busy", "Busy.X", "Busy.Y");

    diagram.key(SWT.ESC);
    diagram.key(SWT.ESC);
    assertThat(diagram.scene().nodes()).map(GraphNode::key).containsExactly("A", "Busy");
    Workbench.run(IWorkbenchCommandConstants.EDIT_FIND_AND_REPLACE);
    Text find =
        Widgets.find(
            diagram.canvas.getParent().getParent(),
            Text.class,
            field -> field.getMessage().startsWith("Find"));
    find.setText("1,SEC");
    InputEvents.key(find, SWT.NONE, SWT.CR);
    assertThat(diagram.view.drawing().selection().get())
        .containsExactly(diagram.part("Busy.X -> Busy.Y"));
    assertThat(diagram.scene().page().key()).isEqualTo("Busy");
  }

  @Test
  void drawsAGraphicalFunctionAndAChildByDoubleClicks() {
    DiagramRobot diagram = open("flows");
    diagram.doubleClick(new Point(330, 130));
    diagram.enter("Child");
    diagram.pick("Flow");
    diagram.click(new Point(200, 330));
    diagram.enter("twice(a: int8) -> b: int8");
    diagram.doubleClick(diagram.rect("twice()").centre());
    assertThat(diagram.text().replaceAll("\\s+", " "))
        .endsWith(
            "state B { default -> Child state Child } flow twice(a: int8) -> b: int8 { default -> j1 junction j1 } } ");
  }

  @Test
  void exportsPictures(@TempDir Path folder) throws Exception {
    DiagramRobot diagram = open("pictures");
    PictureExport.write(diagram.view, folder.resolve("chart.svg"));
    PictureExport.write(diagram.view, folder.resolve("chart.PNG"));
    Document svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("chart.svg").toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("go", "[1 < 0]");
    ImageData png = new ImageData(folder.resolve("chart.PNG").toString());
    assertThat(png.width)
        .isEqualTo(2 * Integer.parseInt(svg.getDocumentElement().getAttribute("width")));
  }
}
