package org.covey.core.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * Writes a slice as a machine. An array of which it names only fixed elements becomes those
 * scalars, so that a snapshot holds nothing else.
 */
final class SlicedCode extends Rewriter {
  private final Slicer code;
  private final Slice slice;
  private final BitSet probed;
  private final Set<Variable> indexed = new HashSet<>();
  private final Map<Port, Variable> scalars = new HashMap<>();

  /** The site of the node that is rewritten next. */
  private int next;

  SlicedCode(Slicer code, Slice slice, BitSet probed) {
    this.probed = probed;
    this.code = code;
    this.slice = slice;
  }

  Machine machine() {
    Machine whole = code.machine;
    Set<Procedure> called = new HashSet<>(List.of(whole.reset(), whole.step()));
    for (int site : slice.run.stream().toArray()) {
      if (code.node(site) instanceof Expr.Call call) {
        called.add(call.procedure());
      } else if (code.node(site) instanceof Expr.Load load && load.fixedElement() < 0) {
        indexed.add(load.variable());
      }
    }
    Machine.Builder builder = Machine.builder(whole.name(), whole.reset(), whole.step());
    DataFlow.knobsOf(whole).forEach(port -> builder.variable(port.variable()));
    whole
        .bodies()
        .forEach(
            (procedure, body) -> {
              Stmt rest = stmt(body);
              if (called.contains(procedure)) {
                builder.define(procedure, rest);
              }
            });
    return builder.goals(whole.goals()).build();
  }

  /** Steps into the next node if the slice has it, and else over it. */
  private boolean enter() {
    boolean runs = slice.run.get(next);
    next = runs ? next + 1 : code.end(next);
    return runs;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    Code at = new Code(stmt.at());
    if (!enter()
        || (stmt instanceof Stmt.Probe probe && !probed.get(code.machine.indexOf(probe.goal())))) {
      return at.nothing();
    } else if (stmt instanceof Stmt.Assign assign) {
      boolean stores = slice.valued.get(next);
      Expr target = expr(assign.target());
      Expr value = expr(assign.value());
      return stores
          ? at.assign((Expr.Place) target, value)
          : at.sequence(at.evaluate(target), at.evaluate(value));
    }
    Stmt rest = super.stmt(stmt);
    return rest instanceof Stmt.Sequence sequence
        ? at.sequence(sequence.statements().stream().filter(each -> !isNothing(each)).toList())
        : rest;
  }

  private static boolean isNothing(Stmt stmt) {
    return stmt instanceof Stmt.Sequence sequence && sequence.statements().isEmpty();
  }

  @Override
  public Expr expr(Expr expr) {
    int site = next;
    Code at = new Code(expr.at());
    Expr zero = at.constant(expr.type(), 0);
    if (!enter()) {
      return zero;
    }
    // A divisor or an index that has become zero must not fault.
    boolean isChecked = expr instanceof Expr.Binary || expr instanceof Expr.Load;
    if (isChecked && !slice.valued.get(expr instanceof Expr.Load ? site + 1 : code.end(site + 1))) {
      List<Stmt> effects = new ArrayList<>();
      Trees.children(expr).forEach(operand -> effects.add(at.evaluate(expr((Expr) operand))));
      return at.after(at.sequence(effects), zero);
    }
    return super.expr(expr);
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    Expr.Place copy = super.place(place);
    if (copy instanceof Expr.Load load && isSplit(load.variable())) {
      Variable array = load.variable();
      Port element = new Port(array.nameOf(load.fixedElement()), array, load.fixedElement());
      return new Code(load.at()).load(scalars.computeIfAbsent(element, SlicedCode::scalarFor));
    }
    return copy;
  }

  private boolean isSplit(Variable variable) {
    return variable.length() > 1
        && !variable.role().isInput()
        && !variable.startsFree()
        && !indexed.contains(variable);
  }

  private static Variable scalarFor(Port element) {
    Variable array = element.variable();
    return Variable.of(element.name(), array.role(), array.domain(), array.at())
        .withInitial(array.initial(element.element()));
  }
}
