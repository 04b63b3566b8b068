package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitors;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.formula.Encoder;
import org.covey.engine.formula.StepFormula;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.smt.ModelFinder;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.SmtSolver;
import org.covey.engine.smt.Z3;

/**
 * The monitors of two requirements without the model: the signals that they ask something of may
 * take any values, and all others follow a run.
 */
final class SignalFreedom {
  private static final long WORK = 2_000_000;

  private final Machine plain;
  private final List<Requirement> pair;
  private final Set<Port> free;
  private final List<Port> signals;

  SignalFreedom(Machine plain, Requirement first, Requirement second) {
    this.plain = plain;
    pair = List.of(first, second);
    free = new LinkedHashSet<>(answersOf(plain, first));
    free.addAll(answersOf(plain, second));
    signals =
        pair.stream()
            .flatMap(each -> new ReadSignals(plain, each.property().orElseThrow()).all().stream())
            .filter(port -> !port.variable().role().isInput())
            .distinct()
            .toList();
  }

  /** The signals that it reads outside its trigger and scope, other than inputs. */
  static Set<Port> answersOf(Machine plain, Requirement requirement) {
    TemporalProperty property = requirement.property().orElseThrow();
    Set<Port> ports = new ReadSignals(plain, property).behind(responses(property));
    ports.removeIf(port -> port.variable().role().isInput());
    return ports;
  }

  /** An atom that is in the trigger, and again in the response, is of both. */
  private static List<Temporal.Atom> responses(TemporalProperty property) {
    List<Temporal.Atom> causes = property.idle().atoms();
    List<Temporal.Atom> others =
        property.formula().atoms().stream().filter(atom -> !causes.contains(atom)).toList();
    return others.isEmpty() ? property.formula().atoms() : others;
  }

  Set<Port> free() {
    return free;
  }

  /** Whether a model could meet each of them on this run, but none could meet both. */
  boolean cannotMeetBoth(Stimulus run) {
    Work work = new Work();
    Terms terms = new Terms(work);
    try (Z3 z3 = new Z3(work);
        SmtSolver solver = new SmtSolver(z3, terms, Precision.EXACT)) {
      return work.attempt(
              WORK,
              () -> {
                List<Term> met = conditions(run, terms);
                return ModelFinder.find(solver, terms, terms.all(met)).isEmpty()
                    && met.stream()
                        .allMatch(one -> ModelFinder.find(solver, terms, one).isPresent());
              })
          .orElse(false);
    }
  }

  /** For each of the two, when the run does not violate it. */
  private List<Term> conditions(Stimulus run, Terms terms) {
    Interpreter model = new Interpreter(plain);
    model.reset(run.presetValues(), Observer.NONE);
    Map<Variable, Port> sources = new LinkedHashMap<>();
    Machine open = opened(model, sources);
    Encoder encoder = new Encoder(open, terms);
    StepFormula step = encoder.reset();
    List<Term> met = new ArrayList<>(List.of(terms.bool(true), terms.bool(true)));
    int number = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat(); i++) {
        if (!model.step(hold.inputs(), Observer.NONE).isRunning()) {
          return met;
        }
        List<Term> values = new ArrayList<>();
        number++;
        for (Port input : open.inputs()) {
          Port signal = sources.getOrDefault(input.variable(), input);
          values.add(
              free.contains(signal)
                  ? terms.symbol(input, number, Range.of(input.domain()))
                  : terms.constant(input.domain().type(), model.valueOf(signal)));
        }
        step = encoder.step(step.state(), values);
        for (int goal = 0; goal < met.size(); goal++) {
          met.set(goal, terms.and(met.get(goal), terms.not(step.covers(goal, terms))));
        }
      }
    }
    return met;
  }

  /** A machine that takes each signal from an input of its own, and starts as the model has. */
  private Machine opened(Interpreter started, Map<Variable, Port> sources) {
    Code code = new Code(pair.get(0).at());
    List<Stmt> reset = new ArrayList<>();
    List<Stmt> step = new ArrayList<>();
    for (Port signal : signals) {
      Variable input = Variable.of(signal.name(), Variable.Role.INPUT, signal.domain(), code.at());
      Expr.Load place = code.load(signal.variable(), code.int32(signal.element()));
      sources.put(input, signal);
      reset.add(code.assign(place, code.constant(input.type(), started.valueOf(signal))));
      step.add(code.assign(place, code.load(input)));
    }
    Machine bare =
        Machine.builder(plain.name(), plain.reset(), plain.step())
            .define(plain.reset(), code.sequence(reset))
            .define(plain.step(), code.sequence(step))
            .build();
    return Monitors.watching(
        bare,
        pair.stream().map(each -> RequirementMonitor.of(each, Set.of()).asInvariant()).toList());
  }
}
