package org.covey.engine.mutate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.mutant.Differences;
import org.covey.core.source.Location;

/**
 * The original and one mutant in a single machine, on the same inputs. If its first goal is
 * unreachable, the mutant is equivalent; a run that covers it is likely to kill the mutant.
 */
final class Product {
  private static final Code CODE = new Code(Location.NONE);
  private static final Goal KILL = new Goal("kill", Criterion.STATEMENT, "kill", Location.NONE);

  private final Machine original;
  private final Machine mutant;
  private final boolean keepsState;
  private final Twin twin;
  private final Variable stopped = scratch("$stopped", Type.BOOL);
  private final Variable passes = scratch("$passes", Type.I32);
  private final Variable calls = scratch("$calls", Type.I32);

  private Product(Machine original, Machine mutant, boolean keepsState) {
    this.original = original;
    this.mutant = mutant;
    this.keepsState = keepsState;
    twin = new Twin(keepsState, KILL);
  }

  /** Each has its own state, and the goal is another output. */
  static Machine ofRuns(Machine original, Machine mutant) {
    return new Product(original, mutant, true).build();
  }

  /**
   * The mutant starts each step from the original's state, and the goal is another output or next
   * state. This asks for more than equivalence, but needs only the original's invariants.
   */
  static Machine ofSteps(Machine original, Machine mutant) {
    return new Product(original, mutant, false).build();
  }

  private static Variable scratch(String name, Type type) {
    return Variable.of(name, Variable.Role.SCRATCH, Domain.of(type), Location.NONE);
  }

  private Machine build() {
    Procedure reset = new Procedure("reset both");
    Procedure step = new Procedure("step both");
    Machine.Builder both =
        Machine.builder(original.name(), reset, step)
            .structure(original.structure())
            .specification(original.specification())
            .goals(List.of(KILL));
    original.layout().variables().forEach(both::variable);
    original
        .bodies()
        .forEach(
            (procedure, body) ->
                both.define(
                    procedure,
                    guarded(original, procedure, body, CODE.assign(stopped, CODE.bool(true)))));
    mutant
        .bodies()
        .forEach(
            (procedure, body) ->
                both.define(
                    twin.of(procedure),
                    guarded(mutant, procedure, twin.stmt(body), CODE.nothing())));
    List<Port> copied = keepsState ? List.of() : stateThatMatters();
    Expr stateDiffers = anyOf(copied, Differences::inAnyBit);
    Expr outputsDiffer = anyOf(original.outputs(), Differences::asOutputs);
    return both.define(
            reset,
            inTurn(
                original.reset(),
                keepsState ? original.presets() : copied,
                CODE.bool(false),
                stateDiffers))
        .define(step, inTurn(original.step(), copied, outputsDiffer, stateDiffers))
        .build();
  }

  /** The original goes first, since a step in which it faults kills nothing. */
  private Stmt inTurn(Procedure entry, List<Port> copied, Expr outputsDiffer, Expr stateDiffers) {
    List<Stmt> steps = new ArrayList<>();
    copied.forEach(port -> steps.add(CODE.assign(twinOf(port), load(port))));
    steps.add(CODE.run(entry));
    steps.add(CODE.run(twin.of(entry)));
    steps.add(CODE.when(outputsDiffer, CODE.probe(KILL)));
    steps.add(CODE.when(CODE.load(stopped), new Stmt.Stop(Location.NONE)));
    steps.add(CODE.when(stateDiffers, CODE.probe(KILL)));
    return CODE.sequence(steps);
  }

  /** What the mutant never reads, and does not show, may differ. */
  private List<Port> stateThatMatters() {
    Set<Variable> matters = new HashSet<>();
    mutant.outputs().forEach(port -> matters.add(port.variable()));
    mutant.bodies().values().forEach(body -> addReads(body, matters));
    return mutant.layout().variables().stream()
        .filter(variable -> variable.role().isState() && matters.contains(variable))
        .flatMap(variable -> Port.of(variable).stream())
        .toList();
  }

  private static void addReads(Node node, Set<Variable> read) {
    if (node instanceof Stmt.Assign assign) {
      Trees.children(assign.target()).forEach(index -> addReads(index, read));
      addReads(assign.value(), read);
      return;
    }
    if (node instanceof Expr.Load load) {
      read.add(load.variable());
    }
    Trees.children(node).forEach(child -> addReads(child, read));
  }

  /** As a balanced tree, so that a large state is no deep expression. */
  private Expr anyOf(List<Port> ports, BinaryOperator<Expr> differs) {
    if (ports.size() < 2) {
      return ports.isEmpty()
          ? CODE.bool(false)
          : differs.apply(load(ports.get(0)), twinOf(ports.get(0)));
    }
    int half = ports.size() / 2;
    return CODE.or(
        anyOf(ports.subList(0, half), differs), anyOf(ports.subList(half, ports.size()), differs));
  }

  private static Expr.Load load(Port port) {
    return CODE.load(port.variable(), CODE.int32(port.element()));
  }

  private Expr.Load twinOf(Port port) {
    return CODE.load(twin.of(port.variable()), CODE.int32(port.element()));
  }

  /**
   * A stop only ends its own half of the step. Both halves draw on one bound on loops and
   * recursion, so coming near it counts as a kill: that can cost a proof, and cannot make one.
   */
  private Stmt guarded(Machine half, Procedure procedure, Stmt body, Stmt onStop) {
    Rewriter guards =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            if (stmt instanceof Stmt.Loop loop) {
              return CODE.loop(
                  CODE.sequence(count(passes, Limits.WORK_PER_STEP / 2), stmt(loop.body())));
            } else if (stmt instanceof Stmt.Stop) {
              return procedure.equals(half.step())
                  ? CODE.sequence(onStop, CODE.giveBack(CODE.bool(false)))
                  : CODE.sequence(CODE.probe(KILL), stmt);
            }
            return super.stmt(stmt);
          }
        };
    return half.isRecursive(procedure)
        ? CODE.sequence(count(calls, Limits.RECURSION_DEPTH - 1), guards.stmt(body))
        : guards.stmt(body);
  }

  private static Stmt count(Variable counter, int limit) {
    return CODE.sequence(
        CODE.assign(counter, CODE.binary(BinaryOp.ADD, CODE.load(counter), CODE.int32(1))),
        CODE.when(
            CODE.compare(Relation.GE, CODE.load(counter), CODE.int32(limit)), CODE.probe(KILL)));
  }
}
