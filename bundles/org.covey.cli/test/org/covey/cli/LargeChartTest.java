package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeChartTest {
  private static final int STATES = 120;

  /** Each state has a limit of its own, which blind choices seldom hit, and every third a timer. */
  @Test
  void aLongRingIsCoveredWithLittleWork(@TempDir Path folder) {
    StringBuilder text =
        new StringBuilder("input key: 0..9\ninput level: 0..100000\nchart C {\ndefault -> S0\n");
    for (int i = 0; i < STATES; i++) {
      String label =
          i % 3 == 2
              ? "after(12, tick)"
              : "[key == %d && level > %d]".formatted(1 + i % 8, 700 * i + 50);
      text.append("state S%d { -> S%d : %s }\n".formatted(i, (i + 1) % STATES, label));
    }
    Machine lowered = Models.of(folder, text + "}\n");
    Machine machine = Criteria.apply(lowered, Criteria.defaults(lowered));
    SearchOptions briefly = SearchOptions.DEFAULT.withEffort(100).withReduction(Reduction.NONE);

    Suite suite = Generator.generate(machine, briefly, EngineProgress.NONE, () -> false).suite();

    assertThat(suite.verdicts())
        .hasSizeGreaterThan(8 * STATES)
        .allMatch(each -> each.status() == Status.COVERED);
    assertThat(suite.tests()).hasSizeLessThan(5);
  }
}
