package org.covey.engine.smt;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.z3.Native;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.StepFormula;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.testing.Coverage;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomTerms;
import org.covey.engine.testing.RandomValues;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The terms and Z3's formulas for them agree with the interpreter, bit for bit. */
class EncodingTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  private final Work work = new Work();
  private final Z3 z3 = new Z3(work);

  @AfterEach
  void close() {
    z3.close();
  }

  @Test
  void stepsGiveWhatTheInterpreterGives() {
    int exact = 0;
    for (int seed = 0; seed < 400 * SEEDS; seed++) {
      Machine machine = RandomMachines.any(seed);
      Terms terms = new Terms(work);
      List<StepFormula> steps = unroll(machine, terms, 2);
      for (int run = 0; run < 5; run++) {
        exact += compare(machine, terms, steps, seed, new Random(run));
      }
    }
    assertThat(exact).isGreaterThan(3000);
  }

  private static List<StepFormula> unroll(Machine machine, Terms terms, int count) {
    Encoder encoder = new Encoder(machine, terms);
    List<StepFormula> steps = new ArrayList<>(List.of(encoder.reset()));
    for (int i = 1; i <= count; i++) {
      steps.add(encoder.step(steps.get(i - 1).state(), terms.symbols(machine.inputs(), i)));
    }
    return steps;
  }

  /** Returns how many steps were compared. */
  private static int compare(
      Machine machine, Terms terms, List<StepFormula> steps, int seed, Random random) {
    Interpreter interpreter = new Interpreter(machine);
    Valuation values = new Valuation(Map.of());
    for (int i = 0; i < steps.size(); i++) {
      List<Port> ports = i == 0 ? machine.presets() : machine.inputs();
      long[] given = RandomValues.of(ports, random);
      for (int p = 0; p < given.length; p++) {
        values = values.with(Map.of(terms.symbols(ports, i).get(p), given[p]));
      }
      Coverage covered = new Coverage();
      Outcome outcome =
          i == 0 ? interpreter.reset(given, covered) : interpreter.step(given, covered);
      StepFormula step = steps.get(i);
      if (values.holds(step.cut())) {
        return i;
      }
      BitSet hit = new BitSet();
      for (Map.Entry<Integer, Term> entry : step.hits().entrySet()) {
        hit.set(entry.getKey(), values.holds(entry.getValue()));
      }
      assertThat(hit).as("seed %d", seed).isEqualTo(covered.goals);
      assertThat(values.holds(step.running())).as("seed %d", seed).isEqualTo(outcome.isRunning());
      if (!outcome.isRunning()) {
        return i + 1;
      }
      assertThat(step.state().stream().mapToLong(values::of).toArray())
          .as("seed %d", seed)
          .isEqualTo(interpreter.snapshot());
    }
    return steps.size();
  }

  @Test
  void z3GivesEveryTermOfAStepItsValue() {
    for (int seed = 0; seed < 60 * SEEDS; seed++) {
      Machine machine = RandomMachines.any(seed);
      Terms terms = new Terms(work);
      StepFormula step = unroll(machine, terms, 1).get(1);
      List<Term> roots = new ArrayList<>(step.state());
      roots.addAll(step.hits().values());
      assertZ3Agrees(terms, Term.below(roots), new Random(seed), "seed " + seed);
    }
  }

  @Test
  void z3GivesEveryOperatorItsValue() {
    Random random = new Random(1);
    for (int round = 0; round < 60 * SEEDS; round++) {
      for (Type type : Type.values()) {
        Terms terms = new Terms(work);
        List<Term> results = RandomTerms.everyOperator(terms, type, random);
        assertZ3Agrees(terms, Term.below(results), random, type + " in round " + round);
      }
    }
  }

  /** Z3 evaluates each term's formula, given the values of all that it is free to choose. */
  private void assertZ3Agrees(Terms terms, Set<Term> all, Random random, String name) {
    Map<Term, Long> chosen = new HashMap<>();
    all.stream()
        .filter(Term::isFree)
        .forEach(term -> chosen.put(term, RandomValues.of(term.range(), random)));
    Valuation values = new Valuation(chosen);
    long context = z3.acquire();
    List<Long> axioms = new ArrayList<>();
    Z3Translator translation = new Z3Translator(context, Precision.EXACT, terms, axioms::add);
    long model = Native.mkModel(context);
    Native.modelIncRef(context, model);
    Native.LongPtr result = new Native.LongPtr();
    for (Term term : all) {
      long value = values.of(term);
      long formula = translation.of(term);
      if (term.isFree() || !Precision.EXACT.follows(term)) {
        long numeral =
            term.type().isInteger()
                ? BitVector.numeral(context, value, BitVector.width(term.range()))
                : translation.of(terms.constant(term.type(), value));
        Native.addConstInterp(context, model, Native.getAppDecl(context, formula), numeral);
      }
      Native.modelEval(context, model, formula, false, result);
      assertThat(term.range().contains(value)).as(name).isTrue();
      assertThat(translation.valueOf(term, result.value))
          .as("%s, %s", name, term.operator())
          .isEqualTo(value);
    }
    for (long axiom : axioms) {
      Native.modelEval(context, model, axiom, false, result);
      assertThat(Native.getBoolValue(context, result.value)).as(name).isPositive();
    }
    Native.modelDecRef(context, model);
    z3.release(translation.size());
  }
}
