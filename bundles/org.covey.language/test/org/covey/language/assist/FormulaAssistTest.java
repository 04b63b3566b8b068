package org.covey.language.assist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.Predicate;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.source.Problem;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.load.Language;
import org.covey.language.model.Named;
import org.covey.language.source.Occurrences;
import org.covey.language.source.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the editors do with requirements, and that the words of these stay free as names. */
class FormulaAssistTest {
  private static final String MODEL =
      """
      input press: bool
      output lamp: {dark, lit}
      chart C {
        local count: int32
        default -> Idle
        state Idle
      }
      """;

  private static List<String> proposals(String typed) {
    String text = MODEL + typed;
    return Completion.at(text.replace("^", ""), text.indexOf('^')).stream()
        .map(proposal -> proposal.text().strip())
        .toList();
  }

  @Test
  void completionFollowsTheSentence() {
    assertThat(proposals("requirement R: ^")).contains("upon", "while", "the", "always", "press");
    assertThat(proposals("requirement R: upon ^"))
        .contains("press", "count", "Idle", "persisted(")
        .doesNotContain("shall", "delay(");
    assertThat(proposals("requirement R: upon press ^")).contains("the").doesNotContain("press");
    assertThat(proposals("requirement R: upon press the lamp s^")).containsExactly("shall");
    assertThat(proposals("requirement R:\n  the lamp shall at the n^"))
        .containsExactly("next timepoint");
    assertThat(proposals("requirement R: the lamp shall within 2 s^ satisfy press"))
        .containsExactly("seconds");
    assertThat(proposals("requirement R: always (lamp == ^")).startsWith("dark", "lit");
    assertThat(proposals("requirement R: always (C.c^")).containsExactly("count");
    assertThat(proposals("requirement R \"\": always press\nre^")).containsExactly("requirement");
  }

  @Test
  void formattingAndRenamingReachFormulas() {
    String line =
        "requirement R-1 \"a\" (ASIL = \"B\"):\n  upon press the C shall\n    always satisfy C.count>0\n";
    Source source = Language.parse("m", MODEL + line);
    assertThat(Formatter.format(source)).isEmpty();
    assertThat(Occurrences.in(source))
        .filteredOn(each -> each.at().line() > 8)
        .extracting(
            each -> each.target().getName() + "@" + each.at().line() + ":" + each.at().column())
        .containsExactly("press@9:8", "C@10:20", "count@10:22");
    assertThat(FormulaText.around(source.text(), source.text().length() - 3).orElseThrow())
        .startsWith("upon");
    assertThat(FormulaText.around(source.text(), 3)).isEmpty();
    Named chart = (Named) source.model().getMembers().get(2);
    assertThat(DeclarationEdits.rename(source, chart, "Lamp").result().text())
        .endsWith("satisfy Lamp.count>0\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "requirement",
        "define",
        "shall",
        "always",
        "once",
        "since",
        "until",
        "s",
        "held",
        "rate",
        "FTP"
      })
  void noWordIsTakenFromAModel(String word) {
    String text =
        """
        enum W { a, b }
        input W: 0..9
        local w: W
        local v: int32[2]
        block first = W > 1 ?
        W - 1 : 2
        function W(x: int32): int32 { return x }
        chart W {
          default -> W
          state W { during: v[0] = W exit: v[1] = W(W) }
        }
        invariant W: W != 3 || v[W % 2] > W
          output last: bool
        assume other: 3 > W
        tag W.W @W
        """
            .replace("W", word);
    assertThat(Language.lower(Language.parse("m", text)).problems())
        .filteredOn(Problem::isError)
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          upon p the S shall within 2 s satisfy r # Each time that p comes to hold, r must hold at least once within 2 s.
          only in m the S shall satisfy r         # While m does not hold, from the start of that, r must be false to the end of the scope.
          always (p => always[1, 3] r)            # In each step with p, r must hold from 1 s to 3 s later.
          """)
  void aSketchSaysItInWords(String formula, String meaning) {
    assertThat(TimingSketch.of(formula).orElseThrow().meaning()).isEqualTo(meaning);
  }

  @Test
  void eachDemandOfASketchIsOneThatTheMonitorMakes() {
    List<String> formulas =
        Lists.cartesianProduct(
                List.of("", "in m", "before m", "only in m", "only after m", "only before m"),
                List.of("upon c the S shall", "whenever c the S shall"),
                List.of(
                    "immediately",
                    "at the next timepoint",
                    "finally",
                    "never",
                    "eventually",
                    "within 7 ticks",
                    "after 7 ticks",
                    "until s"))
            .stream()
            .map(parts -> String.join(" ", parts) + " satisfy r")
            .toList();
    StringBuilder text =
        new StringBuilder("input m: bool input c: bool input s: bool input r: bool\n");
    formulas.forEach(each -> text.append("requirement R" + text.length() + ": " + each + "\n"));
    Machine machine = Language.lower(Language.parse("m", text.toString())).orThrow();
    for (Requirement requirement : machine.specification().stated()) {
      TimingSketch sketch = TimingSketch.of(requirement.formula()).orElseThrow();
      RequirementWatch watch = new RequirementWatch(machine, List.of(requirement));
      assertThat(isViolated(watch, sketch, null)).as(requirement.formula()).isFalse();
      for (TimingSketch.Demand broken : sketch.demands()) {
        assertThat(isViolated(watch, sketch, broken)).as(requirement.formula()).isTrue();
      }
    }
  }

  /** The response does the least that the demands ask, and fails one in its last step. */
  private static boolean isViolated(
      RequirementWatch watch, TimingSketch sketch, TimingSketch.Demand broken) {
    watch.reset(new long[0]);
    boolean isLate = sketch.meaning().contains("must not first");
    for (int step = 0; step < TimingSketch.STEPS; step++) {
      long[] inputs = new long[4];
      int now = step;
      Predicate<TimingSketch.Stretch> holds = part -> part.from() <= now && now < part.to();
      sketch
          .given()
          .forEach(
              lane ->
                  inputs["mcs".indexOf(lane.label())] =
                      lane.high().stream().anyMatch(holds) ? 1 : 0);
      boolean response = !isLate && !sketch.demands().get(0).value();
      for (TimingSketch.Demand demand : sketch.demands()) {
        if (holds.test(demand.stretch())) {
          boolean isLast = step == demand.stretch().to() - 1;
          response = demand.value() == (isLast ? !demand.equals(broken) : demand.inEveryStep());
        }
      }
      inputs[3] = response ? 1 : 0;
      watch.step(inputs);
    }
    RequirementResult result = watch.results().get(0);
    return result.step() > 0 || result.owed();
  }
}
