package org.covey.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private final Code code = new Code(Location.of("m", 1, 1));
  private final Variable count =
      Variable.of("count", Variable.Role.DATA, Domain.of(Type.I8), code.at()).withFreeStart();

  /** Counts up; at 3 it covers a goal and does the given thing. */
  private Interpreter counter(Stmt atThree) {
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Expr isThree = code.compare(Relation.EQ, code.load(count), code.constant(Type.I8, 3));
    Goal goal = new Goal("three", Criterion.STATEMENT, "three", code.at());
    Stmt body =
        code.sequence(
            code.assign(
                count, code.binary(BinaryOp.ADD, code.load(count), code.constant(Type.I8, 1))),
            code.when(isThree, code.sequence(code.probe(goal), atThree)));
    return new Interpreter(
        Machine.builder("m", reset, step).define(reset, code.nothing()).define(step, body).build());
  }

  private static Stimulus from(long start, long steps) {
    return new Stimulus(List.of(start), List.of(new Hold(new long[0], steps)));
  }

  @Test
  void aFaultEndsTheRunAndKeepsItsCoverage() {
    Replay replay = Replay.of(counter(code.fail("broken")), from(1, 10));
    assertThat(replay)
        .isEqualTo(
            new Replay(
                2,
                new Outcome.Fault(code.at(), "broken"),
                new TreeMap<>(Map.of(0, 2L)),
                List.of()));
  }

  @Test
  void aStopEndsTheRun() {
    Replay replay = Replay.of(counter(new Stmt.Stop(code.at())), from(0, 10));
    assertThat(replay.steps()).isEqualTo(3);
    assertThat(replay.outcome()).isEqualTo(Outcome.STOPPED);
  }

  @Test
  void anOverflowIsNotedAndTheNextRunStartsAfresh() {
    Interpreter interpreter = counter(code.nothing());
    assertThat(Replay.of(interpreter, from(127, 2)).overflows()).containsExactly(code.at());
    assertThat(interpreter.valueOf(count)).isEqualTo(-127);
    assertThat(Replay.of(interpreter, from(0, 2)).overflows()).isEmpty();
    assertThat(interpreter.valueOf(count)).isEqualTo(2);
  }

  @Test
  void equalNeighboursAreJoinedAndCanBeCut() {
    Hold one = new Hold(new long[] {1}, 2);
    Stimulus stimulus = new Stimulus(List.of(), List.of(one, one, new Hold(new long[] {2}, 5)));
    assertThat(stimulus.cutTo(5).holds())
        .containsExactly(new Hold(new long[] {1}, 4), new Hold(new long[] {2}, 1));
  }
}
