package org.covey.target.readable;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.frontend.FrontEnd;

/**
 * The type in which each variable is kept. A range such as {@code 0..250}, and a timer, is an int64
 * to the machine, and here gets the least type that holds it.
 */
public final class StorageTypes {
  private static final List<Type> NARROW = List.of(Type.U8, Type.I8, Type.U16, Type.I16, Type.I32);

  private final Map<Variable, Type> narrowed = new HashMap<>();
  private final Map<Variable, WholeRange> constants = new HashMap<>();

  StorageTypes(Machine machine) {
    Map<Variable, WholeRange> timers = timersOf(machine);
    for (Variable variable : machine.layout().variables()) {
      if (variable.type() == Type.I64 && isInModel(variable.at())) {
        WholeRange held =
            timers.getOrDefault(variable, WholeRange.of(variable.domain())).or(initialOf(variable));
        NARROW.stream()
            .filter(held::fits)
            .findFirst()
            .ifPresent(type -> narrowed.put(variable, type));
      }
    }
  }

  /** And not in a C controller, where nothing checks a store against a range or labels. */
  static boolean isInModel(Location at) {
    return FrontEnd.find(at.file()).filter(FrontEnd::isShownInLanguage).isPresent();
  }

  /** Those that are only set to constants, or raised while they are below one. */
  private static Map<Variable, WholeRange> timersOf(Machine machine) {
    IdentityHashMap<Stmt, Expr> limits = new IdentityHashMap<>();
    for (Stmt.If guard : Trees.find(machine, Stmt.If.class)) {
      if (guard.condition() instanceof Expr.Compare below
          && below.relation() == Relation.LT
          && guard.then() instanceof Stmt.Assign raise
          && raise.target().equals(below.left())
          && raise.value() instanceof Expr.Binary sum
          && sum.op() == BinaryOp.ADD
          && sum.left().equals(below.left())
          && sum.right() instanceof Expr.Const one
          && one.value() == 1) {
        limits.put(raise, below.right());
      }
    }
    Map<Variable, WholeRange> timers = new HashMap<>();
    for (Stmt.Assign assign : Trees.find(machine, Stmt.Assign.class)) {
      if (assign.target() instanceof Expr.Load timer
          && timer.variable().role() == Variable.Role.TIMER
          && timer.type() == Type.I64) {
        WholeRange stored =
            limits.getOrDefault(assign, assign.value()) instanceof Expr.Const most
                ? WholeRange.only(Type.I64, most.value())
                : WholeRange.of(timer.variable().domain());
        timers.merge(timer.variable(), stored, WholeRange::or);
      }
    }
    return timers;
  }

  private static WholeRange initialOf(Variable variable) {
    return IntStream.range(0, variable.length())
        .mapToObj(element -> WholeRange.only(variable.type(), variable.initial(element)))
        .reduce(WholeRange::or)
        .orElse(WholeRange.ZERO);
  }

  public Type of(Variable variable) {
    return narrowed.getOrDefault(variable, variable.type());
  }

  /** Not its declared range, which the caller of the code could ignore. */
  WholeRange valuesOf(Variable variable) {
    return variable.role() == Variable.Role.CONSTANT
        ? constants.computeIfAbsent(variable, StorageTypes::initialOf)
        : WholeRange.of(of(variable));
  }
}
