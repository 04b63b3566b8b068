package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class TagEditingTest {
  @AfterEach
  void restoreViews() {
    Ui.page().zoomOut();
  }

  @Test
  void theRequirementRowIsTypedCopiedAndCleared() {
    CoveyEditor editor =
        Workbench.open(
            "tagged_table.covey",
            "input go: bool\ntable T {\n  columns one @R-1, two\n  when go { true: one false: two }\n}\n");
    TableRobot table = new TableRobot(editor);
    assertThat(table.text(1, table.labels().indexOf("Requirement"))).isEqualTo("R-1");
    table.rename(table.cell("Requirement", "two"), "R-2, spec 3");
    assertThat(editor.session().document().get()).contains("one @R-1, two @R-2 @'spec 3'\n");

    table.choose(table.cell("Requirement", "two"), "Copy");
    table.choose(table.cell("Requirement", "one"), "Paste");
    table.select(table.cell("Requirement", "two"));
    table.key(SWT.NONE, SWT.BS);
    assertThat(editor.session().document().get()).contains("one @R-2 @'spec 3', two\n");
  }

  @Test
  void aStateShowsItsTagsAndKeepsThemThroughARename() {
    DiagramRobot diagram =
        new DiagramRobot(
            Workbench.open(
                "tagged_chart.covey",
                "chart C {\n  default -> A\n  state A { -> B @R-1 }\n  state B\n}\n"));
    assertThat(((Edge) diagram.part("A -> B")).label()).containsExactly("@R-1");
    diagram.click(diagram.grip("B"));
    diagram.choose("Edit Requirements");
    diagram.enter("R-2");
    assertThat(((GraphNode) diagram.part("B")).lines()).containsExactly("@R-2");

    diagram.doubleClick(diagram.grip("B"));
    diagram.enter("Done");
    assertThat(diagram.text()).contains("-> Done @R-1", "state Done @R-2");
  }
}
