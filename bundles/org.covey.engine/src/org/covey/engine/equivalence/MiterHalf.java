package org.covey.engine.equivalence;

import static org.covey.engine.equivalence.Miter.CODE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Faultless;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Label;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * A machine's code, made fit to run beside another's. Nothing can catch a fault or a stop, so each
 * only notes how this half has ended; the rest of its step then runs on, and is ignored.
 */
final class MiterHalf {
  static final int RUNNING = 0;
  static final int STOPPED = 1;
  static final int FAULTED = 2;

  /** Both halves draw on one bound. Coming near it can cost a proof, and cannot make one. */
  private static final int MOST_PASSES = Limits.WORK_PER_STEP / 2 - Limits.RECURSION_DEPTH;

  private final Counterpart side;
  private final Machine machine;
  private final Set<Variable> borrowed;
  private final boolean keepsGoals;
  private final Optional<Procedure> check;
  private final boolean mayStop;
  private final boolean mayEnd;
  private final Variable ending;
  private final Variable passes;
  private final Variable calls;
  private final Map<Variable, Variable> variables = new HashMap<>();
  private final Map<Procedure, Procedure> procedures = new HashMap<>();
  private final Map<Port, Variable> shown = new LinkedHashMap<>();

  /** Borrowed state is not kept: it has to be filled at the start of each step. */
  MiterHalf(Counterpart side, Set<Variable> borrowed, boolean keepsGoals) {
    this.side = side;
    this.borrowed = borrowed;
    this.keepsGoals = keepsGoals;
    machine = side.machine();
    check = Assumptions.checkOf(machine);
    Faultless trial = new Faultless(CODE.nothing());
    machine.bodies().values().forEach(trial::stmt);
    mayStop = !Trees.find(machine, Stmt.Stop.class).isEmpty();
    mayEnd = mayStop || trial.mayFault();
    ending = scratch("ending", Domain.range(Type.I32, RUNNING, FAULTED));
    passes = scratch("passes", Domain.of(Type.I32));
    calls = scratch("calls", Domain.of(Type.I32));
    if (mayStop) {
      machine
          .outputs()
          .forEach(port -> shown.put(port, scratch("shown " + port.name(), port.domain())));
    }
  }

  private Variable scratch(String name, Domain domain) {
    return Variable.of(side.name() + " " + name, Variable.Role.SCRATCH, domain, Location.NONE);
  }

  void addTo(Machine.Builder miter) {
    Set<Procedure> assuming = new HashSet<>();
    check.ifPresent(assuming::add);
    check.ifPresent(
        each -> assuming.addAll(Trees.calledFrom(machine.body(each), machine.bodies())));
    // Checks that cannot fault keep their form, by which the search fits inputs to them.
    Faultless trial = new Faultless(CODE.nothing());
    assuming.forEach(each -> trial.stmt(machine.body(each)));
    Rewriter renaming = new Renaming();
    Rewriter endings = new Endings();
    machine.layout().variables().stream()
        .filter(each -> each.role().isState())
        .forEach(each -> miter.variable(copyOf(each)));
    machine
        .bodies()
        .forEach(
            (procedure, body) -> {
              Stmt copy = renaming.stmt(body);
              if (trial.mayFault() || !assuming.contains(procedure)) {
                copy = endings.stmt(copy);
                copy =
                    machine.isRecursive(procedure) ? CODE.sequence(enter(procedure), copy) : copy;
              }
              miter.define(copyOf(procedure), copy);
            });
  }

  private Stmt enter(Procedure recursive) {
    return CODE.sequence(
        ifEnded(CODE.giveBack(CODE.constant(recursive.result(), 0))),
        count(calls, Limits.RECURSION_DEPTH - 1));
  }

  private static Stmt count(Variable counter, int limit) {
    return CODE.sequence(
        CODE.assign(counter, CODE.binary(BinaryOp.ADD, CODE.load(counter), CODE.int32(1))),
        Miter.doubtIf(CODE.compare(Relation.GE, CODE.load(counter), CODE.int32(limit))));
  }

  private Stmt ifEnded(Stmt then) {
    return Miter.onlyIf(CODE.not(isRunning()), then);
  }

  Stmt reset() {
    List<Stmt> code = new ArrayList<>();
    machine.layout().variables().stream()
        .filter(borrowed::contains)
        .flatMap(each -> Port.of(each).stream())
        .forEach(
            port ->
                code.add(
                    CODE.assign(
                        place(port),
                        CODE.constant(
                            port.domain().type(), port.variable().initial(port.element())))));
    machine.presets().forEach(port -> code.add(CODE.assign(place(port), side.feedOf(port))));
    code.add(CODE.run(copyOf(machine.reset())));
    return CODE.sequence(code);
  }

  Stmt feed() {
    return CODE.sequence(
        machine.inputs().stream()
            .filter(port -> !copyOf(port.variable()).role().isInput())
            .map(port -> CODE.assign(place(port), side.feedOf(port)))
            .toList());
  }

  /** Changes no state, so that both halves can check theirs before either steps. */
  Stmt checkAssumptions() {
    return check.map(each -> CODE.run(copyOf(each))).orElseGet(CODE::nothing);
  }

  Stmt step() {
    Stmt run = CODE.run(copyOf(machine.step()));
    return mayStop ? CODE.sequence(run, CODE.when(isRunning(), show())) : run;
  }

  private Stmt show() {
    return CODE.sequence(
        shown.entrySet().stream()
            .map(each -> CODE.assign(each.getValue(), place(each.getKey())))
            .toList());
  }

  /** One of the constants above. */
  Expr ending() {
    return mayEnd ? CODE.load(ending) : CODE.int32(RUNNING);
  }

  Expr isRunning() {
    return CODE.compare(Relation.EQ, ending(), CODE.int32(RUNNING));
  }

  Expr output(Port port) {
    return mayStop ? CODE.load(Objects.requireNonNull(shown.get(port))) : place(port);
  }

  Expr.Load place(Port port) {
    return CODE.load(copyOf(port.variable()), CODE.int32(port.element()));
  }

  Stream<Structure.Mode> modes() {
    return machine.structure().modes().stream()
        .filter(mode -> !borrowed.contains(mode.variable()))
        .map(
            mode ->
                new Structure.Mode(
                    side.name() + " " + mode.path(),
                    copyOf(mode.goal()),
                    copyOf(mode.variable()),
                    mode.value()));
  }

  Variable copyOf(Variable own) {
    return own.role() == Variable.Role.CONSTANT
        ? own
        : variables.computeIfAbsent(own, this::newCopy);
  }

  private Variable newCopy(Variable own) {
    if (own.role().isInput()
        && own.length() == 1
        && side.feedOf(Port.of(own).get(0)) instanceof Expr.Load same) {
      return same.variable();
    }
    boolean isKept = own.role().isState() && !borrowed.contains(own);
    Variable copy =
        Variable.of(
                side.name() + " " + own.name(),
                isKept ? own.role() : Variable.Role.SCRATCH,
                own.domain(),
                own.at())
            .withShape(own.shape());
    return isKept
        ? copy.withInitial(IntStream.range(0, own.length()).mapToLong(own::initial).toArray())
        : copy;
  }

  private Procedure copyOf(Procedure own) {
    return procedures.computeIfAbsent(
        own, key -> new Procedure(side.name() + " " + key.name(), key.parameters(), key.result()));
  }

  private Goal copyOf(Goal own) {
    return new Goal(own.id() + ":" + side.name(), own.criterion(), own.label(), own.at());
  }

  private Stmt end(int how, Stmt first) {
    return CODE.when(
        CODE.compare(Relation.EQ, CODE.load(ending), CODE.int32(RUNNING)),
        CODE.sequence(first, CODE.assign(ending, CODE.int32(how))));
  }

  /** Puts the code on this half's own variables, procedures and goals. */
  private final class Renaming extends Rewriter {
    @Override
    public Expr.Place place(Expr.Place place) {
      return place instanceof Expr.Load load
          ? new Expr.Load(copyOf(load.variable()), expr(load.index()), load.at())
          : place;
    }

    @Override
    public Expr expr(Expr expr) {
      Expr copy = super.expr(expr);
      if (!(copy instanceof Expr.Call call)) {
        return copy;
      }
      return check.equals(Optional.of(call.procedure()))
          ? CODE.bool(false)
          : new Expr.Call(copyOf(call.procedure()), call.arguments(), call.at());
    }

    @Override
    public Stmt stmt(Stmt stmt) {
      if (stmt instanceof Stmt.Probe probe) {
        return keepsGoals ? CODE.probe(copyOf(probe.goal())) : CODE.nothing();
      }
      return super.stmt(stmt);
    }
  }

  /** Notes faults and stops, and leaves loops once either has happened. */
  private final class Endings extends Faultless {
    Endings() {
      super(end(FAULTED, CODE.nothing()));
    }

    @Override
    public Stmt stmt(Stmt stmt) {
      return switch (stmt.kind()) {
        case STOP -> end(STOPPED, show());
        case LOOP -> {
          Label label = new Label("ended");
          yield CODE.block(
              label,
              CODE.loop(
                  CODE.sequence(
                      ifEnded(CODE.exit(label)),
                      count(passes, MOST_PASSES),
                      stmt(((Stmt.Loop) stmt).body()))));
        }
        case FAIL ->
            ((Stmt.Fail) stmt).isAssumption() ? CODE.when(isRunning(), stmt) : super.stmt(stmt);
        case ASSIGN, EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, EXIT, RETURN, PROBE, PRINT ->
            super.stmt(stmt);
      };
    }
  }
}
