package org.covey.ui.diagram.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.Scene;
import org.junit.jupiter.api.Test;

/** Which state is the page after an edit. */
class ShownDiagramTest {
  private static Source chart(String states) {
    return Language.parse("m.covey", "chart C { " + states + " }");
  }

  private static Graph graph(Source source) {
    return ShownDiagram.graphOf(source, "C", (line, style) -> line.length());
  }

  private static String pageAfter(String states) {
    Source source = chart("state P { state A state B }");
    Graph graph = graph(source);
    Scene page =
        new Scene(graph, DiagramLayout.NONE).onPage((GraphNode) graph.withKey("P.B").orElseThrow());
    return new ShownDiagram(source, "C", page).pageIn(graph(chart(states))).key();
  }

  @Test
  void thePageFollowsARenameAndAReordering() {
    assertThat(pageAfter("state P { state A state Busy }")).isEqualTo("P.Busy");
    assertThat(pageAfter("state Q { state B state A }")).isEqualTo("Q.B");
  }

  @Test
  void aDeletedPageLeadsUpAndNeverToASibling() {
    assertThat(pageAfter("state P { state A }")).isEqualTo("P");
    assertThat(pageAfter("state P { state New state A }")).isEqualTo("P");
    assertThat(pageAfter("")).isEmpty();
  }
}
