package org.covey.target.readable;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * The code while the passes work on it.
 *
 * @param counters the bounds of the locals that count a loop's passes or the depth of recursion
 * @param recursive the procedures whose calls count against the limits
 */
record ProgramDraft(
    Machine machine,
    Map<Procedure, Stmt> bodies,
    HelperCalls helpers,
    StorageTypes storage,
    Map<Local, WholeRange> counters,
    Set<Procedure> recursive) {
  static ProgramDraft of(Machine machine) {
    return new ProgramDraft(
        machine,
        new LinkedHashMap<>(machine.bodies()),
        new HelperCalls(),
        new StorageTypes(machine),
        new HashMap<>(),
        machine.bodies().keySet().stream()
            .filter(machine::isRecursive)
            .collect(Collectors.toCollection(HashSet::new)));
  }

  Stmt body(Procedure procedure) {
    return Objects.requireNonNull(bodies.get(procedure), procedure.name());
  }

  List<Procedure> entries() {
    return List.of(machine.reset(), machine.step());
  }

  void rewrite(BiFunction<Procedure, Stmt, Stmt> pass) {
    bodies.replaceAll(pass);
  }

  void dropUncalled() {
    Set<Procedure> called = new HashSet<>(entries());
    entries().forEach(entry -> called.addAll(Trees.calledFrom(body(entry), bodies)));
    bodies.keySet().retainAll(called);
  }

  /** Those that pass the test, and all that call one of them, directly or not. */
  Set<Procedure> callersOf(Predicate<Procedure> test) {
    SetMultimap<Procedure, Procedure> callers = HashMultimap.create();
    bodies.forEach(
        (caller, body) -> Trees.calleesOf(body).forEach(callee -> callers.put(callee, caller)));
    return ImmutableSet.copyOf(
        Traverser.<Procedure>forGraph(callers::get)
            .breadthFirst(bodies.keySet().stream().filter(test).toList()));
  }

  /**
   * Gives the procedures one more parameter, but for reset and step. The function gives a call's
   * argument.
   */
  void addParameter(Local parameter, Set<Procedure> takers, Function<Expr.Call, Expr> argument) {
    Map<Procedure, Procedure> successors = new HashMap<>();
    for (Procedure taker : Sets.difference(takers, Set.copyOf(entries()))) {
      successors.put(
          taker,
          taker.taking(
              ImmutableList.<Local>builder().addAll(taker.parameters()).add(parameter).build()));
    }
    replace(
        successors,
        call ->
            ImmutableList.<Expr>builder()
                .addAll(call.arguments())
                .add(argument.apply(call))
                .build());
  }

  /** Puts each value in the place of its key. The function gives the arguments of a call of it. */
  void replace(Map<Procedure, Procedure> successors, Function<Expr.Call, List<Expr>> arguments) {
    if (successors.isEmpty()) {
      return;
    }
    Rewriter calls =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            Expr rewritten = super.expr(expr);
            return rewritten instanceof Expr.Call call && successors.containsKey(call.procedure())
                ? new Expr.Call(successors.get(call.procedure()), arguments.apply(call), call.at())
                : rewritten;
          }
        };
    Map<Procedure, Stmt> before = new LinkedHashMap<>(bodies);
    bodies.clear();
    before.forEach(
        (procedure, body) ->
            bodies.put(successors.getOrDefault(procedure, procedure), calls.stmt(body)));
    successors.forEach(
        (old, successor) -> {
          if (recursive.remove(old)) {
            recursive.add(successor);
          }
        });
  }
}
