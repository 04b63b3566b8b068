package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stopwatch chart's suite on its firmware, in all three ways. */
class StopwatchCodeTest {
  @Test
  void passesOnTheFirmwareAndFailsOnAPlantedFault(@TempDir Path folder) throws IOException {
    Bench bench = new Bench(folder);
    bench.copy(Covey.EXAMPLES, "stopwatch");
    Path chart = bench.file("stopwatch.covey");
    Path code = bench.file("stopwatch.c");
    Covey.expect(
        0, "generate", chart, "--criteria", "transition", "--effort", 2000, "--fail-under", 100);

    // No transition asks for a tick while the watch is stopped, which is the line that is left.
    assertThat(Covey.expect(0, "run", code)).contains("statement  17/18 covered", "not run: 55");
    assertThat(bench.harness(chart).status()).isZero();
    Covey.expect(0, "run", chart, "--against", bench.gcc("stopwatch_stdio.c"));

    bench.edit("stopwatch.c", "60u * TICKS", "61u * TICKS");
    String difference = "failed: step \\d+: shown_min is 0( \\(lcd.mm\\))?, expected 1";
    assertThat(Covey.expect(1, "run", code)).containsPattern(difference);
    Bench.Ended harness = bench.run(bench.gcc("out/stopwatch_harness.c"));
    assertThat(harness.status()).isOne();
    assertThat(harness.output()).containsPattern(difference);
    assertThat(Covey.expect(1, "run", chart, "--against", bench.gcc("stopwatch_stdio.c")))
        .containsPattern(difference);
  }
}
