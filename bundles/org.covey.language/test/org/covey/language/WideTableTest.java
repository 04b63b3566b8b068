package org.covey.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.language.load.Language;
import org.junit.jupiter.api.Test;

/** A wide table's index must not change which column fires, nor which goals a step covers. */
class WideTableTest {
  private static final int COLUMNS = 300;
  private static final int VARIABLES = 5;

  /** They overlap, and leave a gap. */
  private static final Map<String, IntPredicate> ROWS =
      new TreeMap<>(
          Map.of(
              "< 2",
              x -> x < 2,
              "== 2",
              x -> x == 2,
              "== 3",
              x -> x == 3,
              "3..5",
              x -> x >= 3 && x <= 5,
              "== 6",
              x -> x == 6,
              "> 7",
              x -> x > 7));

  private final Random random = new Random(1);

  /** By column, then by variable. */
  private final List<List<List<String>>> marks =
      Stream.generate(() -> Stream.generate(this::someRows).limit(VARIABLES).toList())
          .limit(COLUMNS)
          .toList();

  private List<String> someRows() {
    return ROWS.keySet().stream().filter(row -> random.nextInt(4) == 0).toList();
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    IntStream.range(0, VARIABLES).forEach(v -> text.append("input v" + v + ": 0..9\n"));
    text.append("table T {\ncolumns " + names(column -> true) + "\n");
    for (int v = 0; v < VARIABLES; v++) {
      int variable = v;
      text.append("when v" + v + " {\n");
      ROWS.keySet()
          .forEach(
              row ->
                  text.append(
                      row
                          + ": "
                          + names(column -> marks.get(column).get(variable).contains(row))
                          + "\n"));
      text.append("}\n");
    }
    return text + "}\n";
  }

  private static String names(IntPredicate chosen) {
    return IntStream.range(0, COLUMNS)
        .filter(chosen)
        .mapToObj(column -> "c" + column)
        .collect(Collectors.joining(", "));
  }

  private long lacks(int column, long[] inputs) {
    return IntStream.range(0, VARIABLES)
        .filter(v -> !marks.get(column).get(v).isEmpty())
        .filter(
            v ->
                marks.get(column).get(v).stream()
                    .map(ROWS::get)
                    .noneMatch(row -> row.test((int) inputs[v])))
        .count();
  }

  private List<String> columnsLacking(int count, long[] inputs) {
    return IntStream.range(0, COLUMNS)
        .filter(column -> lacks(column, inputs) == count)
        .mapToObj(column -> "c" + column)
        .toList();
  }

  @Test
  void aStepFindsTheLeftmostEnabledColumnAndEveryNearMiss() {
    Machine plain = Language.lower(Language.parse("wide.covey", text())).orThrow();
    Interpreter quick = new Interpreter(Criteria.indexed(plain));
    Interpreter probed =
        new Interpreter(Criteria.apply(plain, Set.of(Criterion.COLUMN, Criterion.MCDC)));
    assertThat(quick.machine().goals()).isEqualTo(plain.goals());
    assertThat(quick.machine().bodies()).isNotEqualTo(plain.bodies());
    for (int trial = 0; trial < 300; trial++) {
      long[] inputs = random.longs(VARIABLES, 0, 10).toArray();
      List<String> first = columnsLacking(0, inputs).stream().limit(1).toList();
      assertThat(labels(quick, inputs)).isEqualTo(first);
      List<String> covered = labels(probed, inputs);
      assertThat(covered).filteredOn(label -> !label.contains(" ")).isEqualTo(first);
      assertThat(covered)
          .filteredOn(label -> label.contains(" fires "))
          .allMatch(label -> first.contains(label.split(" ", 2)[0]));
      assertThat(covered)
          .filteredOn(label -> label.contains(" lacks only "))
          .map(label -> label.split(" ", 2)[0])
          .containsExactlyInAnyOrderElementsOf(columnsLacking(1, inputs));
    }
  }

  private static List<String> labels(Interpreter interpreter, long[] inputs) {
    return Replay.of(interpreter, Stimulus.of(new long[0], List.of(new Hold(inputs, 1))))
        .covered()
        .stream()
        .mapToObj(goal -> interpreter.machine().goals().get(goal).label())
        .toList();
  }
}
