package org.covey.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("covey.root"), "examples", "controllers");

  private static Controller load(String name) {
    Path file = EXAMPLES.resolve(name + ".c");
    return CProgram.parse(file, CSettingsFile.read(file)).lower();
  }

  @ParameterizedTest
  @ValueSource(strings = {"three_in_a_row", "insulin", "pump_watchdog", "immobiliser", "kiln"})
  void eachLoadsFromItsSettingsWithoutWarnings(String name) {
    Controller controller = load(name);
    assertThat(controller.warnings()).isEmpty();
    assertThat(controller.machine().outputs()).extracting(Port::name).containsExactly("result");
  }

  @Test
  void theThirdEqualReadingEndsTheRun() {
    assertThat(Runs.run(load("three_in_a_row").machine(), List.of("4", "7", "7", "7", "1")))
        .containsExactly("1", "1", "1", "0");
  }

  @Test
  void aPointerWithOneTargetLeavesNoTrace() {
    Machine machine = load("insulin").machine();
    for (Stmt body : machine.bodies().values()) {
      Trees.forEach(
          body,
          node -> {
            if (node instanceof Expr.Load load) {
              assertThat(load.index()).isInstanceOf(Expr.Const.class);
            }
            assertThat(node).isNotInstanceOf(Stmt.Fail.class);
          });
    }
  }
}
