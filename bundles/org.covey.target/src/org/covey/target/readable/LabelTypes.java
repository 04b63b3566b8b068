package org.covey.target.readable;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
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
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * To the machine, a label in a local, a parameter or a result is a plain number. This finds those
 * that only ever hold the labels of some variable, and so can have its enum.
 */
public final class LabelTypes {
  /** Stands for the results of the searches along transitions. */
  public static final Variable PATH_RESULT =
      Variable.of(
          "path result",
          Variable.Role.SCRATCH,
          Domain.labelled(Stream.of(PathResult.values()).map(PathResult::name).toList()),
          Location.NONE);

  private final ModelNotes notes;

  /** By local or procedure, as is the next. */
  private final Map<Object, Variable> types = new HashMap<>();

  private final ListMultimap<Object, Expr> sources = ArrayListMultimap.create();

  public LabelTypes(ReadableProgram program, ModelNotes notes) {
    this.notes = notes;
    MutableGraph<Object> meetings = GraphBuilder.undirected().allowsSelfLoops(true).build();
    for (Procedure procedure : program.withEntries()) {
      if (procedure.duty() == Procedure.Duty.SEARCH) {
        meetings.putEdge(PATH_RESULT, procedure);
      }
      Trees.forEach(program.body(procedure), node -> note(node, procedure, meetings));
    }
    types.putAll(program.events());
    program.events().forEach((event, variable) -> meetings.putEdge(variable, event));
    for (Object node : meetings.nodes()) {
      if (node instanceof Variable variable) {
        Traverser.forGraph(
                (Object each) ->
                    Sets.filter(
                        meetings.successors(each),
                        next -> sources.containsKey(next) && !types.containsKey(next)))
            .breadthFirst(variable)
            .forEach(holder -> types.put(holder, variable));
      }
    }
    boolean shrank = true;
    while (shrank) {
      shrank =
          types
              .entrySet()
              .removeIf(
                  typed ->
                      !sources.get(typed.getKey()).stream()
                          .allMatch(value -> fits(value, typed.getValue())));
    }
  }

  private void note(Node node, Procedure within, MutableGraph<Object> meetings) {
    BiConsumer<Object, Expr> meet =
        (holder, value) -> holdersOf(value).forEach(other -> meetings.putEdge(holder, other));
    BiConsumer<Object, Expr> store = meet.andThen((holder, value) -> sources.put(holder, value));
    if (node instanceof Stmt.Assign assign) {
      holdersOf(assign.target())
          .forEach(
              holder -> (holder instanceof Variable ? meet : store).accept(holder, assign.value()));
    } else if (node instanceof Expr.Compare compare && compare.left().type() == Type.I32) {
      holdersOf(compare.left()).forEach(holder -> meet.accept(holder, compare.right()));
    } else if (node instanceof Expr.Call call) {
      for (int i = 0; i < call.arguments().size(); i++) {
        store.accept(call.procedure().parameters().get(i), call.operand(i));
      }
    } else if (node instanceof Stmt.Return last) {
      store.accept(within, last.value());
    }
  }

  /** The locals, procedures and variables with labels whose value it may have. */
  private static Stream<Object> holdersOf(Expr expr) {
    if (expr.type() != Type.I32) {
      return Stream.empty();
    } else if (expr instanceof Expr.Choose choice) {
      return Stream.concat(holdersOf(choice.ifTrue()), holdersOf(choice.ifFalse()));
    } else if (expr instanceof Expr.Load load) {
      return Stream.ofNullable(
          ReadableProgram.isEnumeration(load.variable()) ? load.variable() : null);
    }
    return Stream.ofNullable(
        expr instanceof Expr.Get get
            ? get.local()
            : expr instanceof Expr.Call call ? call.procedure() : null);
  }

  /** Whether it can be written in the variable's enum without a conversion. */
  public boolean fits(Expr expr, Variable variable) {
    if (expr instanceof Expr.Choose choice) {
      return fits(choice.ifTrue(), variable) && fits(choice.ifFalse(), variable);
    }
    return expr instanceof Expr.Const c
        ? variable.domain().contains(c.value())
        : of(expr)
            .filter(own -> notes.enumKeyOf(own).equals(notes.enumKeyOf(variable)))
            .isPresent();
  }

  /** Of a place or a call: the variable whose enum it has. */
  public Optional<Variable> of(Expr expr) {
    return expr instanceof Expr.Choose
        ? Optional.empty()
        : holdersOf(expr)
            .findAny()
            .map(holder -> holder instanceof Variable variable ? variable : types.get(holder));
  }

  public Optional<Variable> of(Local local) {
    return Optional.ofNullable(types.get(local));
  }

  public Optional<Variable> ofResult(Procedure procedure) {
    return Optional.ofNullable(types.get(procedure));
  }

  /** The enum in which both sides can be written. Only a chart's events have an order. */
  public Optional<Variable> of(Expr.Compare e) {
    boolean isEquality = e.relation() == Relation.EQ || e.relation() == Relation.NE;
    return Stream.of(e.left(), e.right())
        .flatMap(side -> of(side).stream())
        .filter(
            variable ->
                (isEquality || ModelNotes.isEvent(variable))
                    && fits(e.left(), variable)
                    && fits(e.right(), variable))
        .findFirst();
  }

  /** The enum of its value, if that has each of its cases. */
  public Optional<Variable> of(Stmt.Switch select) {
    return of(select.value())
        .filter(variable -> select.cases().keySet().stream().allMatch(variable.domain()::contains));
  }

  /** Whether the code needs an enum for {@link #PATH_RESULT}. */
  public boolean hasPathResults(ReadableProgram program) {
    return program.procedures().stream()
        .anyMatch(each -> program.hasResult(each) && PATH_RESULT.equals(types.get(each)));
  }
}
