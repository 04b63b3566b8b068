package org.covey.engine.requirement;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeSplittingTest {
  private final Code code = new Code(Location.NONE);
  private final Variable input =
      Variable.of(
          "x",
          Variable.Role.INPUT,
          Domain.range(Type.F64, Type.F64.encode(-3), Type.F64.encode(3)),
          Location.NONE);
  private final Variable stale =
      Variable.of("stale", Variable.Role.DATA, Domain.of(Type.F64), Location.NONE);
  private final Expr x = code.load(input);

  /** The greatest value of x * (1 - x) is 1/4, and one interval gives 12. */
  @ParameterizedTest
  @CsvSource({"0.2501, true", "0.24999999, false"})
  void aBoundIsProvedOnlyIfItHolds(double bound, boolean holds) {
    assertThat(provesAtMost(arch(), bound)).isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource({"LT, false", "LE, true"})
  void theEndOfAChainOfChoicesCountsOnlyIfItCanBeReached(Relation last, boolean holds) {
    Expr low = code.compare(last, x, code.real(0.3));
    Expr high = code.not(code.compare(Relation.LE, x, code.real(0.3)));
    Expr merged = code.choose(low, arch(), code.choose(high, code.real(0), code.load(stale)));

    assertThat(provesAtMost(merged, 0.26)).isEqualTo(holds);
  }

  private Expr arch() {
    return code.binary(BinaryOp.MULTIPLY, x, code.binary(BinaryOp.SUBTRACT, code.real(1), x));
  }

  private boolean provesAtMost(Expr value, double bound) {
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Goal above = new Goal("above", Criterion.DECISION, "", code.at());
    Machine machine =
        Machine.builder("bound", reset, step)
            .define(reset, code.nothing())
            .define(
                step,
                code.when(code.compare(Relation.GT, value, code.real(bound)), code.probe(above)))
            .build();
    ResultStore results = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
    RangeSplitting.prove(results, 500_000);
    return results.open().isEmpty();
  }
}
