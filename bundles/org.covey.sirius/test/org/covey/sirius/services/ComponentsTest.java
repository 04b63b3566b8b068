package org.covey.sirius.services;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.machine.Goal;
import org.covey.core.source.Location;
import org.covey.language.load.Language;
import org.covey.language.model.Chart;
import org.covey.language.model.Column;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Row;
import org.covey.language.model.State;
import org.covey.language.model.Table;
import org.covey.language.model.Transition;
import org.covey.ui.session.Selection;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Selections and errors in a model that has a chart, a table and a component. */
class ComponentsTest {
  private static final String PART =
      "input n: 0..9 chart P { default -> A state A { -> A : [n > 1] } }";
  private static final String TEXT =
      """
      import "part.covey"
      input n: 0..9
      chart C {
        default -> A
        state A {
          -> B : [n > 1 && n < 5]
        }
        state B
      }
      table T {
        columns low, high
        when n {
          < 3: low
          >= 3: high
        }
      }
      instance p = part(n: n)
      instance pp = part(n: 9 - n)
      """;

  private Path part;
  private Editor editor;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    part = Files.writeString(folder.resolve("part.covey"), PART);
    editor = new Editor(folder.resolve("whole.covey"), TEXT);
  }

  private EObject selected(String goal, Location at) {
    return SelectedElement.of(editor.resource, new Selection(goal, at, this)).orElseThrow();
  }

  private Location placeOf(String words) {
    return editor.resource.source().locationOf(TEXT.indexOf(words), words.length());
  }

  @Test
  void aGoalIsFoundByItsIdWhereverAnOldSuiteSaysItIs() {
    assertThat(selected("state:C.B", Location.NONE)).isSameAs(editor.named(State.class, "B"));
    assertThat(selected("column:T.high", placeOf("state A")))
        .isSameAs(editor.named(Column.class, "high"));
  }

  @Test
  void aPlaceLeadsToItsTransitionOrRowAndTheirChartOrTable() {
    EObject inGuard = selected("", placeOf("n < 5"));
    assertThat(SelectedElement.outwards(inGuard)).contains(editor.all(Transition.class).get(1));
    assertThat(SelectedElement.partOf(inGuard)).contains(editor.named(Chart.class, "C"));
    EObject inRow = selected("", placeOf(">= 3"));
    assertThat(SelectedElement.outwards(inRow)).contains(editor.all(Row.class).get(1));
    assertThat(SelectedElement.partOf(inRow)).contains(editor.named(Table.class, "T"));
  }

  @Test
  void eachGoalOfAComponentLeadsToItsInstance() {
    List<Goal> goals =
        Language.lower(editor.resource.source()).orThrow().goals().stream()
            .filter(goal -> goal.id().contains(":pp."))
            .toList();
    assertThat(goals)
        .isNotEmpty()
        .allSatisfy(
            goal ->
                assertThat(selected(goal.id(), goal.at()))
                    .isSameAs(editor.named(Instance.class, "pp")));
  }

  @Test
  void anErrorInAnImportedFileNamesItAndMarksNothingHere() throws IOException {
    Files.writeString(part, PART.replace("n > 1", "m > 1"));
    Findings findings = new Findings();
    assertThat(findings.errorSummary(editor.named(Chart.class, "C"))).startsWith("part.covey:1: ");
    assertThat(editor.all(Member.class)).noneMatch(findings::hasError);

    assertThat(ModelErrors.adopt(editor.resource.source(), List.of())).isTrue();
    assertThat(findings.errorSummary(editor.named(Chart.class, "C"))).isEmpty();
  }
}
