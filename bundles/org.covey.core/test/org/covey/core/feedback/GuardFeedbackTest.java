package org.covey.core.feedback;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.junit.jupiter.api.Test;

class GuardFeedbackTest {
  private static final Code CODE = new Code(Location.NONE);

  private final Variable input =
      Variable.of("x", Variable.Role.INPUT, Domain.of(Type.I32), Location.NONE);
  private final Expr x = CODE.load(input);

  private static Expr is(Expr value, String relation, int constant) {
    return CODE.compare(Relation.of(relation), value, CODE.int32(constant));
  }

  private String report(Expr guard, long value) {
    Goal goal = new Goal("go", Criterion.TRANSITION, "go", Location.NONE);
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Machine machine =
        Machine.builder("m", reset, step)
            .define(reset, CODE.nothing())
            .define(
                step,
                CODE.when(new Expr.Decision("go", "go", guard, Location.NONE), CODE.probe(goal)))
            .structure(
                new Structure(List.of(), List.of(new Structure.Edge(goal, "A", "B")), List.of()))
            .build();
    GuardFeedback feedback = new GuardFeedback(machine);
    assertThat(feedback.reset(new long[0])).isEmpty();
    return feedback.step(new long[] {value}).get(0).toString();
  }

  @Test
  void reportsEveryTermAsInThePaper() {
    assertThat(report(CODE.or(is(x, ">", 5), is(x, "==", 10)), 8)).isEqualTo("T1|T(-3.0)F(2.0)|T");
  }

  @Test
  void aNegationBelongsToItsTerms() {
    Expr neither = CODE.not(CODE.or(is(x, "<", 5), CODE.cast(Type.BOOL, x)));

    assertThat(report(neither, 8)).isEqualTo("T1|T(-3.0)F(1.0)|F");
  }

  @Test
  void leavesOutASkippedTermThatCouldFault() {
    Expr guard =
        CODE.and(is(x, "!=", 0), is(CODE.binary(BinaryOp.DIVIDE, CODE.int32(12), x), "<=", 1));

    assertThat(report(guard, 0)).isEqualTo("T1|F(0.0)|F");
    assertThat(report(guard, 3)).isEqualTo("T1|T(-3.0)F(3.0)|F");
  }
}
