package org.covey.simulink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.simulink.Models.block;
import static org.covey.simulink.Models.system;
import static org.covey.simulink.Models.wires;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Observations;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sides on which limits fall are those of "Model Objects That Receive Coverage". */
class BlockGoalsTest {
  private static final String U = block("Inport", "u", "");
  private static final String V = block("Inport", "v", "Port=2");
  private static final String Y = block("Outport", "y", "");

  /** The block {@code b}, with an inport at each of its inputs. */
  private static Machine around(String type, String parameters, int inputs) {
    StringBuilder parts = new StringBuilder(block(type, "b", parameters) + Y + wires("b>y"));
    for (int i = 1; i <= inputs; i++) {
      parts.append(block("Inport", "u" + i, "Port=" + i)).append(wires("u" + i + ">b:" + i));
    }
    return Models.machine(system(parts.toString()), "");
  }

  /** For each step, the goals of the criterion that it covers, less the name {@code b}. */
  private static List<String> reached(Machine lowered, Criterion criterion, String inputs) {
    Machine machine = Criteria.apply(lowered, EnumSet.of(Criterion.BLOCK, criterion));
    Set<String> labels = new TreeSet<>();
    Observer observer =
        new Observer() {
          @Override
          public void covered(int index) {
            Goal goal = machine.goals().get(index);
            if (goal.criterion() == criterion) {
              labels.add(goal.label().replaceFirst("^b:? ", ""));
            }
          }
        };
    Interpreter interpreter = new Interpreter(machine);
    interpreter.reset(new long[0], observer);
    List<String> steps = new ArrayList<>();
    for (String step : inputs.split(" +")) {
      long[] values = new long[machine.inputs().size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = machine.inputs().get(i).domain().parse(step.split(",")[i]);
      }
      interpreter.step(values, observer);
      steps.add(String.join(" & ", labels));
      labels.clear();
    }
    return steps;
  }

  private static List<String> ids(Machine machine, Criterion... criteria) {
    return Criteria.apply(machine, Set.of(criteria)).goals().stream().map(Goal::id).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Saturate | UpperLimit=2; LowerLimit=-1 | 2 -1 1.9 | at its upper limit/at its lower limit/between its limits
          Saturate | UpperLimit=inf; LowerLimit=0 | 0 9 | at its lower limit/between its limits
          DeadZone | LowerValue=-1; UpperValue=2 | 2.1 2 -1 -1.1 | above its upper limit/within its limits/within its limits/below its lower limit
          Abs | '' | -1 0 | input negative/input not negative
          Signum | '' | -1 0 3 | input negative/input zero/input positive
          RateLimiter | RisingSlewLimit=1; FallingSlewLimit=-2; SampleTimeMode=inherited | 0 5 1.5 -5 | following its input/held to its rising rate/following its input/held to its falling rate
          Relay | OnSwitchValue=2; OffSwitchValue=1 | 1.5 2 1.5 1 | off between its points/at its on point/on between its points/at its off point
          MinMax | Function=max; Inputs=3 | 1,1,0 1,2,2 0,1,2 | passes input 1/passes input 2/passes input 3
          MinMax | Function=min; Inputs=2 | 1,1 2,1 | passes input 1/passes input 2
          Switch | Criteria=u2 > Threshold; Threshold=5 | 0,6,0 0,5,0 | passes input 1/passes input 3
          MultiPortSwitch | Inputs=3 | 1,0,0,0 2.5,0,0,0 3,0,0,0 | passes data input 1/passes data input 2/passes data input 3
          RelationalOperator | Operator=< | 1,2 2,2 | output true/output false
          DiscreteIntegrator | LimitOutput=on; UpperSaturationLimit=2; LowerSaturationLimit=-1; SampleTime=1 | 5 -9 0 | between its limits/at its upper limit/at its lower limit
          DiscreteIntegrator | ExternalReset=rising; SampleTime=1 | 1,0 1,1 1,1 | not reset/reset/not reset
          Integrator | ExternalReset=rising | 1,0 1,1 1,1 | /reset/not reset
          Reference | SourceBlock=simulink/Discrete/Discrete PID Controller; Controller=PI; ExternalReset=rising | 1,0 1,1 1,1 | not reset/reset/not reset
          Delay | DelayLength=1; ShowEnablePort=on | 1,0 1,1 | disabled/enabled
          """)
  void eachStepShowsOneOutcomeAndTogetherTheyShowAll(
      String type, String parameters, String inputs, String outcomes) {
    Machine machine = around(type, parameters, inputs.split(" ")[0].split(",").length);
    List<String> expected = List.of(outcomes.split("/"));
    assertThat(reached(machine, Criterion.BLOCK, inputs)).isEqualTo(expected);
    assertThat(ids(machine, Criterion.BLOCK))
        .containsExactlyInAnyOrderElementsOf(
            expected.stream()
                .filter(outcome -> !outcome.isEmpty())
                .map(outcome -> "block:b:" + outcome)
                .collect(Collectors.toSet()));
  }

  @Test
  void logicReadsAllItsInputs() {
    Machine and = around("Logic", "Operator=AND; Inputs=2", 2);
    assertThat(reached(and, Criterion.CONDITION, "0,1"))
        .containsExactly("input 1 is false & input 2 is true");
    assertThat(reached(and, Criterion.MCDC, "0,0 0,1 1,1"))
        .containsExactly(
            "",
            "input 1 is false and decides",
            "input 1 is true and decides & input 2 is true and decides");
    assertThat(reached(around("Logic", "Operator=NOR; Inputs=2", 2), Criterion.MCDC, "1,1 0,1"))
        .containsExactly("", "input 2 is true and decides");
    assertThat(ids(and, Criterion.MCDC)).hasSize(4);
  }

  @Test
  void aTableHasAGoalForEachIntervalAndBothEnds() {
    Machine line = around("Lookup", "InputValues=[0 10 20]; Table=[1 2 4]", 1);
    assertThat(reached(line, Criterion.LOOKUP, "-1 0 10 20 21"))
        .containsExactly("below 0", "from 0 to 10", "from 10 to 20", "from 10 to 20", "above 20");
    Machine map = around("Lookup2D", "RowIndex=[0 1]; ColumnIndex=[5 6 7]; Table=[1 2 3;4 5 6]", 2);
    assertThat(ids(map, Criterion.LOOKUP)).hasSize(3 * 4).contains("lookup:b:2:1");
    assertThat(reached(map, Criterion.LOOKUP, "2,5.5")).containsExactly("above 1, and from 5 to 6");
    assertThat(Criteria.defaults(map)).containsExactly(Criterion.LOOKUP);
  }

  @Test
  void eachElementHasItsOwnGoals() {
    assertThat(
            reached(around("Saturate", "UpperLimit=[1 3]; LowerLimit=0", 1), Criterion.BLOCK, "2"))
        .containsExactly("(element 1): at its upper limit & (element 2): between its limits");
  }

  private static Machine subsystem(String control, String wire) {
    String inside = system(U, control, block("Abs", "abs", ""), Y, wires("u>abs abs>y"));
    return Models.machine(
        system(U, V, block("SubSystem", "b", "", inside), Y, wires("u>b b>y " + wire)), "");
  }

  @Test
  void aBlockCountsOnlyWhileItsSubsystemRuns() {
    Machine enabled = subsystem(block("EnablePort", "e", ""), "v>b:enable");
    assertThat(reached(enabled, Criterion.BLOCK, "-1,0 -1,1"))
        .containsExactly("disabled", "b/abs: input negative & enabled");
    Machine triggered = subsystem(block("TriggerPort", "t", "TriggerType=rising"), "v>b:trigger");
    assertThat(reached(triggered, Criterion.BLOCK, "1,0 1,1 1,1"))
        .containsExactly("not triggered", "b/abs: input not negative & triggered", "not triggered");
  }

  @Test
  void aLoopAndItsBlocksHaveGoals() {
    String inside =
        system(
            U,
            block("ForIterator", "for", "IterationSource=external"),
            block("Abs", "abs", ""),
            Y,
            wires("u>for u>abs abs>y"));
    Machine machine =
        Models.machine(system(U, block("SubSystem", "b", "", inside), Y, wires("u>b b>y")), "");
    assertThat(reached(machine, Criterion.BLOCK, "-1 2"))
        .containsExactly("b/for: makes no pass", "b/abs: input not negative & b/for: makes a pass");
  }

  @Test
  void aBranchWithoutAPortIsAGoalToo() {
    Machine machine =
        Models.machine(
            system(
                U,
                block("If", "b", "IfExpression=u1 > 5; ElseIfExpressions=u1 > 0; ShowElse=off"),
                Y,
                wires("u>b u>y")),
            "");
    assertThat(reached(machine, Criterion.BLOCK, "6 5 0"))
        .containsExactly("takes branch 1", "takes branch 2", "takes else");
  }

  @Test
  void anEditUpstreamChangesNoId() {
    String pick = block("Switch", "b", "Threshold=5") + wires("u>b:1 v>b:3 b>y") + U + V + Y;
    Machine before = Models.machine(system(pick, wires("u>b:2")), "");
    Machine after =
        Models.machine(system(block("Gain", "g", "Gain=3"), pick, wires("v>g g>b:2")), "");
    assertThat(ids(after, Criterion.BLOCK)).hasSize(2).isEqualTo(ids(before, Criterion.BLOCK));
  }

  @Test
  void criteriaThatASavedSuiteNamesGainNoGoalAndNoCode() {
    Machine machine =
        Models.machine(
            system(
                U,
                V,
                block("Logic", "and", "Inputs=2"),
                block("Switch", "b", ""),
                Y,
                wires("u>and:1 v>and:2 and>b:2 u>b:1 v>b:3 b>y")),
            "");
    Set<Criterion> saved = Set.of(Criterion.DECISION, Criterion.CONDITION, Criterion.MCDC);
    Machine chosen = Criteria.apply(machine, saved);
    assertThat(chosen.goals()).isNotEmpty().noneMatch(goal -> goal.id().contains("block:"));
    assertThat(Trees.find(chosen, Stmt.Block.class)).noneMatch(Observations::isOne);
    assertThat(ids(machine, Criterion.BLOCK, Criterion.MCDC))
        .contains("mcdc:block:and:input 2 is false and decides");
  }
}
