package org.covey.sirius.services;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.language.model.Chart;
import org.covey.language.model.Data;
import org.covey.language.model.Function;
import org.covey.language.model.Junction;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartToolsTest {
  private static final String TEXT =
      """
      input n: 0..9
      output y: 0..9

      chart C {
        default -> A

        // Where it starts.
        state A {
          entry: y = 1
          -> B : [n > 1]
          -> A : [n > 2]
        }

        state B

        function reset() {
          y = 0
        }
      }
      """;

  private final Editor editor = new Editor(TEXT);
  private final ChartTools tools = new ChartTools(editor);
  private final ChartLabels labels = new ChartLabels();
  private final Chart chart = editor.named(Chart.class, "C");
  private final State a = editor.named(State.class, "A");
  private final State b = editor.named(State.class, "B");
  private final Transition toB = editor.all(Transition.class).get(1);

  private String text() {
    return editor.resource.text();
  }

  @Test
  void theToolsDrawIntoTheText() {
    tools.addState(b);
    tools.addJunction(b);
    tools.addHistory(b);
    Junction junction = editor.named(Junction.class, "j1");
    tools.addInnerTransition(b, junction);
    tools.addTransition(junction, a);
    assertThat(editor.refusals).isEmpty();
    assertThat(text())
        .containsIgnoringWhitespaces(
            "state B { default -> State1 inner -> j1 state State1 junction j1 { -> A } history h1 }")
        .contains("// Where it starts.");
  }

  @Test
  void theDefaultTransitionMovesOrIsAdded() {
    tools.makeDefault(b);
    assertThat(text()).isEqualTo(TEXT.replace("default -> A", "default -> B"));
    tools.deleteMember(new ChartContents().defaults(chart).get(0));
    tools.makeDefault(a);
    assertThat(text()).containsOnlyOnce("default -> ").contains("default -> A");
  }

  @Test
  void aReconnectedTransitionIsTheSameOne() {
    tools.reconnectOrigin(toB, b);
    tools.reconnectTarget(toB, a);
    assertThat(b.getMembers()).containsExactly(toB);
    assertThat(text()).containsIgnoringWhitespaces("state B { -> A : [n > 1] }");
  }

  @Test
  void aStateMovesWithItsComment() {
    tools.moveInto(a, b);
    assertThat(a.eContainer()).isSameAs(b);
    assertThat(text()).contains("    // Where it starts.\n    state A {");
  }

  @Test
  void deletingAStateAndATransitionToItIsNoError() {
    tools.deleteMember(b);
    tools.deleteMember(toB);
    assertThat(editor.refusals).isEmpty();
    assertThat(text()).doesNotContain("B");
  }

  @Test
  void parallelStatesShowTheirOrderWhichCanChange() {
    tools.toggleParallel(chart);
    assertThat(new ChartContents().runsInParallel(b)).isTrue();
    assertThat(new ChartContents().canShift(b, 1)).isFalse();
    tools.shiftRank(b, -1);
    assertThat(labels.boxLabel(b).strip()).isEqualTo("B (1)");
  }

  @Test
  void priorityCanChange() {
    assertThat(labels.priorityLabel(toB)).isEqualTo("1");
    tools.shiftRank(toB, 1);
    assertThat(labels.priorityLabel(toB)).isEqualTo("2");
    assertThat(labels.transitionLabel(toB)).isEqualTo("[n > 1]");
  }

  @Test
  void aNameAloneKeepsTheActionsAndASlashReplacesThem() {
    tools.setLabel(a, "Idle");
    assertThat(labels.boxLabel(a)).isEqualToIgnoringWhitespace("Idle entry: y = 1");
    tools.setLabel(a, "Idle/ du: y=2");
    assertThat(labels.boxLabel(a)).isEqualToIgnoringWhitespace("Idle during: y = 2");
  }

  @Test
  void aNameWithASlashSurvivesBeingEditedInPlace() {
    tools.setLabel(b, "'on/off'");
    tools.setLabel(b, labels.editableLabel(b));
    assertThat(b.getName()).isEqualTo("on/off");
  }

  @Test
  void theDialogEditsTheWholeLabel() {
    editor.willType("A");
    tools.askLabel(a);
    assertThat(editor.offered).containsExactly("A\nentry: y = 1");
    assertThat(text()).doesNotContain("entry");
    editor.willType("function clear() { y=3 }");
    tools.askLabel(editor.named(Function.class, "reset"));
    assertThat(text()).contains("function clear() { y = 3 }");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "B", "A/ entry: y =", "A/ entry: y = 1 } state Z {"})
  void aBadStateLabelIsRefusedAtOnce(String typed) {
    tools.setLabel(a, typed);
    assertThat(editor.refusals).hasSize(1);
    assertThat(text()).isEqualTo(TEXT);
    assertThat(a.getName()).isEqualTo("A");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[n >", "[n > 1] -> A", "}"})
  void aBadTransitionLabelIsRefusedAtOnce(String typed) {
    tools.setLabel(toB, typed);
    assertThat(editor.refusals).hasSize(1);
    assertThat(text()).isEqualTo(TEXT);
  }

  @Test
  void declarationsAreAddedAndRenamedWithTheirUses() {
    DeclarationTools declarations = new DeclarationTools(editor);
    editor.willType("input event GO");
    declarations.askSymbol(a);
    declarations.setSymbol(editor.named(Data.class, "n"), "input count:0..20");
    declarations.setSymbol(editor.named(Data.class, "y"), "chart D {}");
    assertThat(declarations.symbols(chart).stream().map(declarations::symbolLabel))
        .containsExactlyInAnyOrder("input count: 0..20", "input event GO", "output y: 0..9");
    assertThat(text()).contains("[count > 1]");
    assertThat(editor.refusals).singleElement().asString().startsWith("Declare one");
  }

  @Test
  void anErrorShowsOnItsOwnElementOnly() {
    Findings findings = new Findings();
    assertThat(findings.errorSummary(chart)).isEmpty();
    tools.setLabel(toB, "[unknown > 1]");
    assertThat(findings.explanation(toB)).contains("unknown");
    assertThat(findings.hasError(toB)).isTrue();
    assertThat(findings.hasError(a)).isFalse();
    assertThat(findings.errorSummary(chart)).startsWith("Line 10: ");
  }
}
