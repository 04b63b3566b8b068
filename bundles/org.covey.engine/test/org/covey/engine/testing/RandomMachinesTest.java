package org.covey.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.suite.Replay;
import org.junit.jupiter.api.Test;

/** The property tests are only as good as the machines that they are given. */
class RandomMachinesTest {
  private static final int MACHINES = 300;

  @Test
  void useEveryKindOfNodeTypeAndOperator() {
    Set<Object> seen = new HashSet<>();
    for (int seed = 0; seed < MACHINES; seed++) {
      for (Stmt body : RandomMachines.any(seed).bodies().values()) {
        Trees.forEach(
            body,
            node -> {
              seen.add(node.getClass());
              if (node instanceof Expr.Unary unary) {
                seen.add(unary.op());
              } else if (node instanceof Expr.Binary binary) {
                seen.add(binary.op());
                seen.add(binary.type());
              }
            });
      }
    }
    assertThat(seen)
        .contains((Object[]) Type.values())
        .contains((Object[]) UnaryOp.values())
        .contains((Object[]) BinaryOp.values())
        .contains((Object[]) Stmt.class.getPermittedSubclasses())
        .containsAll(
            Stream.of(Expr.class.getPermittedSubclasses()).filter(Class::isRecord).toList());
  }

  @Test
  void mostRunsGoOnAndSomeEnd() {
    int running = 0;
    for (int seed = 0; seed < MACHINES; seed++) {
      Machine machine = seed % 2 == 0 ? RandomMachines.any(seed) : RandomMachines.small(seed);
      Replay replay =
          Replay.of(new Interpreter(machine), RandomValues.stimulus(machine, 5, new Random(seed)));
      running += replay.outcome().isRunning() ? 1 : 0;
    }
    assertThat(running).isBetween(MACHINES / 2, MACHINES * 9 / 10);
  }
}
