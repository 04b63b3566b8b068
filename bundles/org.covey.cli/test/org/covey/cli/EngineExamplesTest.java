package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default engine decides every goal of the examples. An effort limit makes that repeatable. */
class EngineExamplesTest {
  @ParameterizedTest
  @CsvSource({
    "stopwatch.covey, transition, 15/15 covered",
    "power_window.covey, transition, 11/11 covered",
    "transmission.covey, transition, 14/14 covered",
    "controllers/pump_watchdog.c, statement, '31/32 covered, 1 unreachable'",
    "controllers/immobiliser.c, statement, '27/28 covered, 1 unreachable'",
    "controllers/kiln.c, statement, '25/26 covered, 1 unreachable'",
    "controllers/bearing_monitor.c, statement, '50/51 covered, 1 unreachable'",
    "controllers/hoist.c, statement, '31/32 covered, 1 unreachable'"
  })
  void decidesEveryGoal(String name, String criterion, String result, @TempDir Path suite) {
    Path model = Covey.EXAMPLES.resolve(name);

    String output =
        Covey.expect(
            0, "generate", model, "--criteria", criterion, "--effort", 100_000, "--out", suite);

    assertThat(output).contains(result);
    Covey.expect(0, "run", model, suite);
  }
}
