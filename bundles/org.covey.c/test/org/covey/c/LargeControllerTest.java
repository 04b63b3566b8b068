package org.covey.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Trees;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeControllerTest {
  private static final int BRANCHES = 1000;

  /** HotSpot never compiles a method of this many bytes. */
  private static final int JIT_LIMIT = 8000;

  /** Ten lines to a branch, all in the step function. */
  static String text(boolean asSwitch) {
    StringBuilder text =
        new StringBuilder(
            "static struct { int mode, count, total; } s;\nint step(int key, int level) {\n");
    text.append(asSwitch ? "switch (s.mode) {\n" : "");
    for (int i = 0; i < BRANCHES; i++) {
      String head =
          asSwitch ? "case %d: {" : i == 0 ? "if (s.mode == %d) {" : "else if (s.mode == %d) {";
      text.append(
          (head
                  + """

            int margin = level - %1$d;
            s.total += margin & 7;
            if (key == %2$d && margin > 0) {
              s.mode = %3$d;
              s.count = 0;
            } else if (++s.count > 20)
              s.mode = 0;
            %4$s
          }
          """)
              .formatted(i, i % 5, (i + 1) % BRANCHES, asSwitch ? "break;" : ""));
    }
    return text.append(asSwitch ? "}\n" : "").append("return s.mode;\n}\n").toString();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aThousandBranchesLoadAndRun(boolean asSwitch) {
    Machine lowered = Runs.load(text(asSwitch), "").machine();
    Machine machine = Criteria.apply(lowered, Criteria.fitting(lowered));
    assertThat(machine.goals())
        .filteredOn(goal -> goal.criterion() == Criterion.SUBPATH)
        .hasSize(3 * BRANCHES + 1);
    assertThat(CompiledMachine.of(machine).largestMethod()).isLessThan(JIT_LIMIT);
    Set<Local> locals = new HashSet<>();
    Trees.find(machine, Expr.Get.class).forEach(get -> locals.add(get.local()));
    assertThat(locals).hasSizeLessThan(20);
    List<String> rows = IntStream.range(0, BRANCHES).mapToObj(i -> i % 5 + ",5000").toList();
    assertThat(Runs.run(machine, rows)).startsWith("1", "2").endsWith("999", "0");
  }
}
