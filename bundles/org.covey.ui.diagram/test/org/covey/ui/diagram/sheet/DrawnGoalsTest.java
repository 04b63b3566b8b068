package org.covey.ui.diagram.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.core.machine.Goal;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.simulink.SimulinkImport;
import org.covey.simulink.SimulinkOptions;
import org.covey.simulink.drawing.ModelDrawing;
import org.covey.suite.rules.RuleChange;
import org.covey.ui.session.Coverage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must be entered bears the marks of all that is in it. */
class DrawnGoalsTest {
  private static final String MODEL =
      """
      Model { Name "m" Version 8.7 Solver "FixedStepDiscrete" FixedStep "1"
        System {
          Block { BlockType Inport Name "u" Position [20, 40, 50, 60] }
          Block { BlockType SubSystem Name "Modes" SFBlockType "Chart" Position [100, 20, 200, 80] }
          Line { SrcBlock "u" SrcPort 1 DstBlock "Modes" DstPort 1 }
      } }
      Stateflow {
        chart { id 2 name "Modes" decomposition CLUSTER_CHART }
        state { id 3 labelString "Off" position [20 70 90 50] treeNode [2 0 0 0] type OR_STATE }
        state { id 4 labelString "On" position [220 70 90 50] treeNode [2 0 0 0] type OR_STATE
          superState SUBCHART }
        state { id 5 labelString "Slow" position [20 70 90 50] treeNode [4 0 0 0] type OR_STATE }
        state { id 6 labelString "Fast" position [220 70 90 50] treeNode [4 0 0 0] type OR_STATE }
        transition { id 7 src { } dst { id 3 } linkNode [2 0 0] executionOrder 1 }
        transition { id 8 labelString "[u > 1]" src { id 3 } dst { id 4 } linkNode [2 0 0] executionOrder 1 }
        transition { id 9 src { } dst { id 5 } linkNode [4 0 0] executionOrder 1 }
        transition { id 10 labelString "[u > 2]" src { id 5 } dst { id 6 } linkNode [4 0 0] executionOrder 1 }
        data { id 11 name "u" linkNode [2 0 0] scope INPUT_DATA dataType "double" }
        instance { id 12 name "Modes" chart 2 }
      }
      """;
  private static final Pattern ITEM = Pattern.compile("\\w+ (\"[^\"]*\"|\\[[^]]*]|\\S+)|}");
  private static final String FAST = "state:Modes.On.Fast";
  private static final String SLOW = "state:Modes.On.Slow";
  private static final String TO_FAST = "transition:Modes.On.Slow->Modes.On.Fast";

  private ModelDrawing drawing;
  private Source source;
  private List<Goal> goals;

  @BeforeEach
  void translate(@TempDir Path folder) {
    Path file = folder.resolve("m.mdl");
    // A model's file has each item on a line of its own.
    byte[] saved =
        ITEM.matcher(MODEL)
            .results()
            .map(item -> item.group() + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    drawing = ModelDrawing.of(file, saved, Optional.empty());
    source = Language.parse("m.covey", SimulinkImport.of(file, saved, SimulinkOptions.NONE).text());
    goals = Language.lower(source).machine().orElseThrow().goals();
  }

  /** All other goals are covered. */
  private DrawnGoals with(Map<String, Status> statuses) {
    assertThat(goals).map(Goal::id).containsAll(statuses.keySet());
    Map<String, Verdict> verdicts =
        goals.stream()
            .map(
                goal ->
                    new Verdict(
                        new Goal(
                            goal.id(), goal.criterion(), goal.label(), goal.at().inBlock("Modes")),
                        statuses.getOrDefault(goal.id(), Status.COVERED),
                        ""))
            .collect(Collectors.toMap(verdict -> verdict.goal().id(), verdict -> verdict));
    return new DrawnGoals(drawing, source, Map.of(), new Coverage(verdicts, false));
  }

  private String id(String place) {
    return drawing.at(place).orElseThrow().part().id();
  }

  /** Of the chart's block, the subchart, and the state beside that. */
  private List<Status> marks(Map<String, Status> statuses) {
    Coverage coverage = with(statuses).coverage();
    return List.of("Modes", "Modes/On", "Modes/Off").stream()
        .map(place -> coverage.statusOf(id(place)).orElseThrow())
        .toList();
  }

  @Test
  void aTickStandsOnlyOverWhatIsAllCovered() {
    assertThat(marks(Map.of())).containsOnly(Status.COVERED);
    for (Status status : Status.values()) {
      for (String goal : List.of(FAST, TO_FAST)) {
        assertThat(marks(Map.of(goal, status))).containsExactly(status, status, Status.COVERED);
      }
    }
  }

  @Test
  void theWorstMarkWins() {
    assertThat(marks(Map.of(SLOW, Status.JUSTIFIED, FAST, Status.UNREACHABLE)))
        .startsWith(Status.UNREACHABLE, Status.UNREACHABLE);
    assertThat(marks(Map.of(TO_FAST, Status.UNDECIDED, FAST, Status.UNREACHABLE)))
        .startsWith(Status.UNDECIDED, Status.UNDECIDED);
  }

  @Test
  void whatIsActiveOrChangedShowsOnTheWayToIt() {
    DrawnGoals drawn = with(Map.of());
    assertThat(drawn.partsOf(Set.of(FAST)))
        .containsExactlyInAnyOrder(id("Modes"), id("Modes/On"), id("Modes/On/Fast"));
    assertThat(drawn.changesOf(Map.of(FAST, RuleChange.Change.ADDED)))
        .isEqualTo(
            Map.of(
                id("Modes"), RuleChange.Change.CHANGED,
                id("Modes/On"), RuleChange.Change.CHANGED,
                id("Modes/On/Fast"), RuleChange.Change.ADDED));
  }
}
