package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.ui.compare.ChangesView;
import org.covey.ui.compare.VersionComparison;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.simulate.SimulationView;
import org.eclipse.swt.widgets.Composite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class CompareTest {
  @Test
  void changesAreMarkedAndTheirTraceOpensInTheSimulator() {
    String text =
        """
        input level: 0..9
        output lamp: bool
        chart Light { default -> Off  state Off { -> On : [level > 3] }  state On { entry: lamp = true } }
        """;
    CoveyEditor old = Workbench.open("before.covey", text);
    CoveyEditor now = Workbench.open("after.covey", text.replace("> 3", "> 4"));
    VersionComparison.start(now.session(), old.session().path(), "before.covey");
    Composite view = Widgets.view(ChangesView.ID);
    Widgets.awaitText(view, "lamp is 1 in the old and 0 in the new");
    assertThat(Widgets.rows(view))
        .containsExactly("≠ changed | transition Off -> On | after.covey:3");
    assertThat(now.session().changes().get()).hasSize(1).isEqualTo(old.session().changes().get());

    InputEvents.follow(view, "Simulate the old");
    Composite simulation = Widgets.view(SimulationView.ID);
    Workbench.await(
        "the last step",
        () ->
            Widgets.rows(simulation).stream()
                .anyMatch(row -> row.matches("\\s*lamp \\| (1|true)")));

    InputEvents.follow(view, "End");
    assertThat(now.session().changes().get()).isEmpty();
  }
}
