package org.covey.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Machine;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionWatchTest {
  private static final String TEXT =
      """
      period 0.1
      struct Pair { a: int32, b: int32 }
      output n: int32 = 0
      output big: bool
      output pair: Pair
      output lamp: {Dark, Lit}
      const TOP = 5
      const TWO = 2.0
      const BELOW: int8 = -1
      const SPAN = 0.2
      chart Count {
        local twice: int32 = 0
        default -> Dark
        state Dark { -> Busy : [n >= 2] / twice = 6 }
        state Busy {
          default -> Idle
          state Idle { -> Lit : [n >= 4] }
          state Lit
        }
        state Other {
          default -> Idle
          state Idle
        }
      }
      task Tick { n += 1; big = n > 6; pair.b = 2 * n; lamp = n > 7 ? Lit : Dark }
      """;

  private static Machine machine;

  @BeforeAll
  static void load(@TempDir Path root) throws IOException {
    machine = Lamp.load(root, TEXT).machine();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n > TOP | 6
          n / TWO > 1 | 3
          n - BELOW == 3 | 2
          duration(n > 1) >= SPAN | 4
          big == 1 | 7
          0 != big and previous(big) = 1 | 8
          pair.b == 8 | 4
          twice == 6 | 3
          in(Busy) | 3
          Busy.Idle | 3
          in(Lit) | 5
          not in(Count.Dark) | 3
          lamp == Lit | 8
          """)
  void aConditionComesTrueInThisStep(String condition, int step) {
    ConditionWatch watch = new ConditionWatch(machine, new long[0], Set.of(condition));
    for (int i = 1; i <= step; i++) {
      assertThat(watch.reaches(condition, new long[0])).as("step %s", i).isEqualTo(i == step);
    }
  }

  @Test
  void aModelThatIsGivenARangeKeepsItsConstants(@TempDir Path root) throws IOException {
    Path file = Files.writeString(root.resolve("m.covey"), TEXT + "input x: 0..9\n");
    ModelOptions options = ModelOptions.NONE.withRanges(Map.of("x", "0..7"));
    Machine ranged = ModelLoader.load(ModelSource.of(file), options).machine();
    ConditionWatch watch = new ConditionWatch(ranged, new long[0], Set.of("x > TOP"));
    assertThat(watch.reaches("x > TOP", new long[] {5})).isFalse();
    assertThat(watch.reaches("x > TOP", new long[] {6})).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          big == 2 | one side is a bool
          in(Idle) | may be Count.Busy.Idle or Count.Other.Idle
          in(n) | has no state
          in( | missing
          """)
  void aWrongConditionIsRefused(String condition, String why) {
    assertThatThrownBy(() -> ConditionWatch.lower(condition, machine)).hasMessageContaining(why);
  }
}
