package org.covey.target.readable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.PathResult;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * To the machine, a label in a local, a parameter or a result is a plain number. This finds the
 * variable whose labels it stands for, so that constants can be written by name. The numbers stay
 * what they are.
 */
public final class LabelHints {
  /** Stands for the results of the searches along transitions. */
  public static final Variable PATH_RESULT =
      Variable.of(
          "PATH",
          Variable.Role.SCRATCH,
          Domain.labelled(Stream.of(PathResult.values()).map(PathResult::name).toList()),
          Location.NONE);

  /** Enough for a label to get through a few calls. */
  private static final int ROUNDS = 4;

  /** By local or procedure. */
  private final Map<Object, Variable> hints = new HashMap<>();

  public LabelHints(ReadableProgram program) {
    List<Procedure> all = new ArrayList<>(program.procedures());
    all.addAll(List.of(program.machine().reset(), program.machine().step()));
    all.stream()
        .filter(each -> each.duty() == Procedure.Duty.SEARCH)
        .forEach(search -> hints.put(search, PATH_RESULT));
    for (int round = 0; round < ROUNDS; round++) {
      all.forEach(
          procedure -> Trees.forEach(program.body(procedure), node -> learn(node, procedure)));
    }
  }

  private void learn(Node node, Procedure within) {
    if (node instanceof Stmt.Assign assign) {
      join(assign.target(), assign.value());
    } else if (node instanceof Expr.Compare compare
        && (compare.relation() == Relation.EQ || compare.relation() == Relation.NE)) {
      join(compare.left(), compare.right());
    } else if (node instanceof Expr.Call call) {
      for (int i = 0; i < call.arguments().size(); i++) {
        join(new Expr.Get(call.procedure().parameters().get(i), call.at()), call.operand(i));
      }
    } else if (node instanceof Stmt.Return last) {
      of(last.value()).ifPresent(labels -> hints.putIfAbsent(within, labels));
      ofResult(within).ifPresent(labels -> give(last.value(), labels));
    }
  }

  private void join(Expr one, Expr other) {
    of(one).ifPresent(labels -> give(other, labels));
    of(other).ifPresent(labels -> give(one, labels));
  }

  private void give(Expr expr, Variable labels) {
    if (expr instanceof Expr.Get get) {
      hints.putIfAbsent(get.local(), labels);
    } else if (expr instanceof Expr.Call call) {
      hints.putIfAbsent(call.procedure(), labels);
    }
  }

  public Optional<Variable> of(Expr expr) {
    if (expr instanceof Expr.Load load) {
      return Optional.of(load.variable()).filter(ReadableProgram::isEnumeration);
    } else if (expr instanceof Expr.Choose choice) {
      return of(choice.ifTrue()).or(() -> of(choice.ifFalse()));
    }
    return expr instanceof Expr.Get get
        ? of(get.local())
        : expr instanceof Expr.Call call ? ofResult(call.procedure()) : Optional.empty();
  }

  public Optional<Variable> of(Local local) {
    return Optional.ofNullable(hints.get(local));
  }

  public Optional<Variable> ofResult(Procedure procedure) {
    return Optional.ofNullable(hints.get(procedure));
  }
}
