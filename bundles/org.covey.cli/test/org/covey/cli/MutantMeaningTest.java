package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mutant is killed just where the model with its text changed gives another output. */
class MutantMeaningTest {
  @TempDir Path folder;

  /** Each edit is a line: the end of a mutant's label, some text, and what replaces it. */
  private void assertMutantsAre(String name, String text, String edits) throws IOException {
    Machine machine = Criteria.apply(load(name, text), Set.of(Criterion.MUTANT));
    Set<Goal> seen = new HashSet<>();
    for (String edit : edits.lines().toList()) {
      String[] parts = edit.split(" +# +");
      List<Goal> named =
          machine.goals().stream().filter(goal -> goal.label().endsWith(parts[0])).toList();
      assertThat(named)
          .as("%s among %s", parts[0], machine.goals().stream().map(Goal::label).toList())
          .hasSize(1);
      assertThat(text).containsOnlyOnce(parts[1]);
      seen.add(named.get(0));
      compare(machine, named.get(0), load(name, text.replace(parts[1], parts[2])));
    }
    assertThat(machine.goals().stream().filter(goal -> !seen.contains(goal)).map(Goal::label))
        .isEmpty();
  }

  private Machine load(String name, String text) throws IOException {
    return Models.load(Files.writeString(folder.resolve(name), text));
  }

  private static void compare(Machine machine, Goal mutant, Machine edited) {
    Random random = new Random(1);
    for (int run = 0; run < 12; run++) {
      List<Hold> holds = new ArrayList<>();
      for (int step = 0; step < 25; step++) {
        long[] inputs =
            machine.inputs().stream()
                .mapToLong(
                    port ->
                        random.nextLong(
                            Math.max(port.domain().low(), 0),
                            Math.min(port.domain().high(), 9) + 1))
                .toArray();
        holds.add(new Hold(inputs, 1 + random.nextInt(3)));
      }
      Stimulus test = new Stimulus(List.of(), holds);
      String[] expected = outputs(machine, test);
      int differs = Arrays.mismatch(expected, outputs(edited, test));
      boolean shows =
          differs >= 0 && differs < expected.length && !expected[differs].equals("fault");
      assertThat(
              Replay.of(new Interpreter(machine), test).firstSteps().get(machine.indexOf(mutant)))
          .as(mutant.label())
          .isEqualTo(shows ? Long.valueOf(differs + 1) : null);
    }
  }

  private static String[] outputs(Machine machine, Stimulus test) {
    Interpreter interpreter = new Interpreter(machine);
    List<String> rows = new ArrayList<>();
    Replay.of(
        interpreter,
        test,
        (step, hold, outcome) ->
            rows.add(outcome.isRunning() ? Arrays.toString(interpreter.outputs()) : "fault"));
    return rows.toArray(String[]::new);
  }

  @Test
  void inC() throws IOException {
    assertMutantsAre(
        "pump.c",
        """
        static int level, uses;
        static int half(int n) { return n / 2; }
        int step(unsigned char flow) {
          int floor = 3;
          int *place = &level;
          if (flow < 5 && !uses) *place += flow; else level = half(8);
          if (level == floor) { uses++; return 7; }
          return flow ? level : 6;
        }
        """,
        """
        n / 2: / becomes *       # n / 2 # n * 2
        n / 2: 2 becomes 3       # n / 2 # n / 3
        3 becomes 4              # floor = 3 # floor = 4
        < becomes <=             # flow < 5 # flow <= 5
        < becomes >              # flow < 5 # flow > 5
        5 becomes 4              # flow < 5 # flow < 4
        && becomes ||            # 5 && # 5 ||
        ! is dropped             # !uses # uses
        += flow: + becomes -     # += flow # -= flow
        += becomes =             # += flow # = flow
        half(8): = becomes +=    # level = half # level += half
        8 becomes 9              # half(8) # half(9)
        == becomes !=            # level == # level !=
        ++ becomes --            # uses++ # uses--
        7 becomes 8              # return 7 # return 8
        6 becomes 7              # : 6 # : 7
        """);
  }

  @Test
  void inAChart() throws IOException {
    assertMutantsAre(
        "lamp.covey",
        """
        input x: 0..9
        output y: -40..40
        output mode: {low, high}
        chart C {
          default -> A
          state A {
            during: y = min(x, 4)
            -> B : [x >= 6]
            -> D : after(2, tick)
          }
          state B {
            entry: mode = high; y++
            -> A
          }
          state D {
            during: y -= x
            -> A : [mode == high]
          }
        }
        """,
        """
        default -> A: goes to B       # default -> A # default -> B
        4): = becomes +=              # y = min # y += min
        4 becomes 5                   # x, 4 # x, 5
        >= becomes >                  # x >= 6 # x > 6
        >= becomes <=                 # x >= 6 # x <= 6
        6 becomes 5                   # x >= 6 # x >= 5
        [x >= 6]: goes to D           # -> B : # -> D :
        tick): goes to A              # -> D : # -> A :
        one count early               # after(2 # after(1
        one count late                # after(2 # after(3
        before A -> B : [x >= 6]      # -> B : [x >= 6] # -> D : after(2, tick) -> B : [x >= 6]
        mode = high: high becomes low # mode = high # mode = low
        ++ becomes --                 # y++ # y--
        B -> A: goes to B             # y++ # y++ -> B
        - becomes +                   # y -= x # y += x
        -= becomes =                  # y -= x # y = x
        == becomes !=                 # mode == high # mode != high
        == high: high becomes low     # mode == high # mode == low
        high]: goes to B              # -> A : # -> B :
        """);
  }

  @Test
  void inATable() throws IOException {
    assertMutantsAre(
        "valve.covey",
        """
        input x: 0..9
        output y: {shut, open}
        table T {
          columns p, q
          when x {
            1: p
            2: p
            7..8: q
          }
          then y {
            shut: p
            open: q
          }
        }
        """,
        """
        x is 1: the mark is left out              # 1: p # 2: p
        x is 2: the mark is left out              # 2: p # 1: p
        x is 2: the mark moves to the row 7..8    # 2: p # 7..8: p
        x is 7..8: the mark is left out           # 7..8: q # 0..9: q
        x is 7..8: the mark moves to the row 2    # 7..8: q # 2: q
        >= becomes >                              # 7..8 # 8..8
        >= becomes <=                             # 7..8 # <= 7
        7 becomes 6                               # 7..8 # 6..8
        <= becomes <                              # 7..8 # 7..7
        <= becomes >=                             # 7..8 # >= 8
        8 becomes 9                               # 7..8 # 7..9
        shut: the mark is left out                # shut: p # y: p
        shut: the mark moves to the row open      # shut: p # open: p
        open: the mark is left out                # open: q # y: q
        open: the mark moves to the row shut      # open: q # shut: q
        shut becomes open                         # shut: p # open: p
        open becomes shut                         # open: q # shut: q
        """);
  }
}
