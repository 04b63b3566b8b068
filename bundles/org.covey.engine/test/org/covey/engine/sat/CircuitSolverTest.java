package org.covey.engine.sat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.testing.RandomTerms;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.StateSpace;
import org.junit.jupiter.api.Test;

class CircuitSolverTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  @Test
  void givesEveryOperatorItsValue() {
    Random random = new Random(2);
    for (int round = 0; round < 12 * SEEDS; round++) {
      for (Type type : Type.values()) {
        Terms terms = new Terms(new Work());
        Set<Term> all = Term.below(RandomTerms.everyOperator(terms, type, random));
        Map<Term, Long> chosen = new HashMap<>();
        all.stream()
            .filter(Term::isFree)
            .forEach(term -> chosen.put(term, RandomValues.of(term.range(), random)));
        Valuation values = new Valuation(chosen);
        CircuitSolver solver = new CircuitSolver(new BitBlaster(terms));
        List<Term> facts = new ArrayList<>();
        for (Term term : all) {
          Term fact = terms.within(term, Range.of(term.type(), values.of(term)));
          if (term.isFree() || !solver.follows(term)) {
            solver.assume(fact);
            if (Range.of(term.type(), values.of(term)).nan()) {
              // That a root is NaN is said of its operand, which leaves its own gates free.
              long infinity = term.type().encode(Double.POSITIVE_INFINITY);
              solver.assume(terms.not(terms.compare(Relation.LE, term, infinity)));
            }
          } else {
            facts.add(fact);
          }
        }
        assertThat(solver.canHold(facts)).as("%s in round %d", type, round).isTrue();
        assertThat(solver.canHold(terms.not(terms.all(facts))))
            .as("%s in round %d", type, round)
            .isFalse();
      }
    }
  }

  @Test
  void answersEachQuestionOfASeriesAsTryingAllValuesDoes() {
    int[] answers = new int[2];
    for (int seed = 0; seed < 20 * SEEDS; seed++) {
      Random random = new Random(seed);
      Terms terms = new Terms(new Work());
      Variable input =
          Variable.of("x", Role.INPUT, Domain.range(Type.I8, -2, 3), Location.NONE)
              .withShape(List.of(3));
      List<Term> symbols = terms.symbols(Port.of(input), 1);
      List<Valuation> all =
          StateSpace.combinations(Port.of(input)).stream()
              .map(
                  v ->
                      new Valuation(
                          Map.of(symbols.get(0), v[0], symbols.get(1), v[1], symbols.get(2), v[2])))
              .toList();
      List<Term> numbers = new ArrayList<>(symbols);
      Supplier<Term> number = () -> numbers.get(random.nextInt(numbers.size()));
      CircuitSolver solver = new CircuitSolver(new BitBlaster(terms));
      for (int question = 0; question < 30; question++) {
        numbers.add(
            terms.binary(
                BinaryOp.values()[random.nextInt(BinaryOp.POWER.ordinal())],
                number.get(),
                number.get()));
        List<Term> conditions =
            Stream.generate(
                    () ->
                        terms.compare(
                            Relation.values()[random.nextInt(6)], number.get(), number.get()))
                .limit(3)
                .toList();
        boolean holds = solver.canHold(conditions);
        answers[holds ? 1 : 0]++;
        if (holds) {
          assertThat(conditions)
              .as("seed %d", seed)
              .allMatch(new Valuation(solver.example().chosen())::holds);
        } else {
          List<Term> core = solver.core();
          assertThat(all)
              .as("seed %d", seed)
              .noneMatch(values -> core.stream().allMatch(values::holds));
        }
      }
    }
    assertThat(Math.min(answers[0], answers[1])).isGreaterThan(100);
  }

  /** It takes enough conflicts for restarts, and for clauses to be forgotten. */
  @Test
  void findsNoHoleForTheLastPigeon() {
    Terms terms = new Terms(new Work());
    Variable holes = Variable.of("hole", Role.INPUT, Domain.range(Type.I32, 1, 7), Location.NONE);
    List<Term> pigeons = terms.symbols(Port.of(holes.withShape(List.of(8))), 1);
    List<Term> apart = new ArrayList<>();
    for (int i = 0; i < pigeons.size(); i++) {
      for (int j = 0; j < i; j++) {
        apart.add(terms.compare(Relation.NE, pigeons.get(i), pigeons.get(j)));
      }
    }
    CircuitSolver solver = new CircuitSolver(new BitBlaster(terms));
    assertThat(solver.canHold(apart)).isFalse();
    assertThat(solver.core()).isEqualTo(apart);
    assertThat(solver.canHold(apart.subList(1, apart.size()))).isTrue();
  }
}
