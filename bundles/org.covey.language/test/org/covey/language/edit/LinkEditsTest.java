package org.covey.language.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.source.Location;
import org.covey.language.assist.Descriptions;
import org.covey.language.load.Language;
import org.covey.language.model.Tagged;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;

class LinkEditsTest {
  private static final String MODEL =
      """
      input x: 0..9
      chart C {
        default -> A
        state A @R1 {
          -> B : [x > 5]
          -> B : [x < 2]
        }
        state B
      }
      """;

  private static LinkEdits links(String model, String at, Optional<String> side) {
    Source source = Language.parse("m.covey", model);
    EObject element =
        TagSubject.around(Descriptions.elementAt(source, model.indexOf(at))).orElseThrow();
    return new LinkEdits(
        side.map(text -> Language.parse("m.requirements", text)).orElse(source),
        TagSubject.of(source, element),
        side.isPresent() ? Optional.empty() : Optional.of((Tagged) element));
  }

  private static String linked(LinkEdits links, String... wanted) {
    return TextEdit.apply(
        links.holder().text(), links.linkTo(new LinkedHashSet<>(List.of(wanted))));
  }

  @Test
  void tagsGoOnTheElementAndComeOffItsTagLines() {
    LinkEdits links =
        links(MODEL + "tag A @R2 @R3\ntag C.A @R4\ntag B @R2\n", "state A", Optional.empty());
    assertThat(links.linked()).containsExactly("R1", "R2", "R3", "R4");
    assertThat(linked(links, "R3", "SRS 4, a"))
        .isEqualTo(MODEL.replace("@R1", "@'SRS 4, a'") + "tag A @R3\ntag B @R2\n");
  }

  @Test
  void aFileBesideTheModelGetsALineThatReachesJustThatTransition() {
    String side = linked(links(MODEL, "x < 2", Optional.of("// Tags")), "R9");
    assertThat(side).isEqualTo("// Tags\ntag C.A -> C.B \"[x < 2]\" @R9\n");
    assertThat(links(MODEL, "x > 5", Optional.of(side)).linked()).isEmpty();
    assertThat(linked(links(MODEL, "x < 2", Optional.of(side)))).isEqualTo("// Tags\n");
    Machine machine =
        Language.lower(Language.parse("m.covey", MODEL + side)).machine().orElseThrow();
    assertThat(machine.goals())
        .filteredOn(goal -> machine.specification().requirementsOf(goal).contains("R9"))
        .extracting(Goal::id)
        .containsExactly("transition:C.A->C.B#2");
  }

  @Test
  void aStatementOfCIsNamedByItsFunctionAndItsStart() {
    TagSubject statement =
        TagSubject.of(
            new Goal("statement:dose:a1b2", Criterion.STATEMENT, "if (x > 1)", Location.NONE));
    Source side = Language.parse("p.c.requirements", "tag dose @ALL\ntag dose \"if (x\" @R1\n");
    assertThat(linked(new LinkEdits(side, statement, Optional.empty()), "R2"))
        .isEqualTo("tag dose @ALL\ntag dose \"if (x > 1)\" @R2\n");
  }
}
