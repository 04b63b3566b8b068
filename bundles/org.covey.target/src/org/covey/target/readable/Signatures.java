package org.covey.target.readable;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** Takes from procedures the results and the parameters that tell nothing, and drops idle ones. */
final class Signatures {
  private Signatures() {}

  /** Those whose result some caller looks at. */
  static Set<Procedure> withResults(ProgramDraft draft) {
    Multiset<Procedure> looked = HashMultiset.create();
    for (Stmt body : draft.bodies().values()) {
      looked.addAll(Trees.calleesOf(body));
      for (Stmt.Evaluate run : Trees.find(body, Stmt.Evaluate.class)) {
        if (run.value() instanceof Expr.Call call) {
          looked.remove(call.procedure());
        }
      }
    }
    return looked.elementSet();
  }

  /** Afterwards, exactly the procedures {@link #withResults} end each path with a return. */
  static void settleReturns(ProgramDraft draft) {
    Set<Procedure> withResults = withResults(draft);
    draft.rewrite(
        (procedure, body) -> {
          Code code = new Code(body.at());
          Stmt zero = code.giveBack(code.constant(procedure.result(), 0));
          if (withResults.contains(procedure)) {
            return StatementLists.completes(body) ? code.sequence(body, zero) : body;
          }
          return JumpRemoval.withoutLastReturns(
              StatementLists.mapSimple(
                  body,
                  each ->
                      each instanceof Stmt.Return last && !(last.value() instanceof Expr.Const)
                          ? code.sequence(code.evaluate(last.value()), zero)
                          : each));
        });
  }

  /** Without a broadcast in it, entering or leaving a state always succeeds. */
  static void useFixedResults(ProgramDraft draft) {
    Map<Procedure, Long> fixed = new HashMap<>();
    Set<Procedure> idle = new HashSet<>();
    draft
        .bodies()
        .forEach(
            (procedure, body) -> {
              List<Long> results =
                  Trees.find(body, Stmt.Return.class).stream()
                      .map(last -> last.value() instanceof Expr.Const c ? c.value() : -1L)
                      .distinct()
                      .toList();
              if (procedure.duty().isOfChart()
                  && results.size() == 1
                  && results.get(0) >= 0
                  && !StatementLists.completes(body)) {
                fixed.put(procedure, results.get(0));
              } else if (StatementLists.isEmpty(body) && procedure.parameters().isEmpty()) {
                idle.add(procedure);
              }
            });
    Rewriter rewriter =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            Code code = new Code(stmt.at());
            if (stmt instanceof Stmt.Evaluate run && run.value() instanceof Expr.Call call) {
              return idle.contains(call.procedure())
                  ? code.nothing()
                  : code.evaluate(super.expr(call));
            }
            return super.stmt(stmt);
          }

          @Override
          public Expr expr(Expr expr) {
            Code code = new Code(expr.at());
            Long result = expr instanceof Expr.Call call ? fixed.get(call.procedure()) : null;
            return result == null
                ? super.expr(expr)
                : code.after(code.evaluate(super.expr(expr)), code.constant(expr.type(), result));
          }
        };
    draft.rewrite((procedure, body) -> rewriter.stmt(body));
  }

  /** A search takes the path so far, which is mostly the same in every call. */
  static void dropFixedPaths(ProgramDraft draft, Set<Local> paths) {
    SetMultimap<Procedure, Optional<Long>> given = LinkedHashMultimap.create();
    draft
        .bodies()
        .forEach(
            (caller, body) -> {
              Set<Local> assigned = StatementLists.localsAssignedIn(body).elementSet();
              for (Expr.Call call : Trees.find(body, Expr.Call.class)) {
                List<Local> parameters = call.procedure().parameters();
                if (!parameters.isEmpty()
                    && paths.contains(parameters.get(0))
                    && !(call.operand(0) instanceof Expr.Get own
                        && own.local().equals(parameters.get(0))
                        && !assigned.contains(own.local()))) {
                  given.put(
                      call.procedure(),
                      call.operand(0) instanceof Expr.Const c
                          ? Optional.of(c.value())
                          : Optional.empty());
                }
              }
            });
    SetMultimap<Procedure, Integer> dropped = HashMultimap.create();
    given
        .asMap()
        .forEach(
            (search, values) -> {
              Optional<Long> only =
                  values.size() == 1 ? values.iterator().next() : Optional.empty();
              if (only.isPresent()) {
                Local path = search.parameters().get(0);
                Code code = new Code(draft.body(search).at());
                draft
                    .bodies()
                    .put(
                        search,
                        code.sequence(
                            code.assign(path, code.constant(path.type(), only.get())),
                            draft.body(search)));
                dropped.put(search, 0);
              }
            });
    drop(draft, dropped);
  }

  /** Unless an argument for one does something. */
  static void dropUnusedParameters(ProgramDraft draft) {
    SetMultimap<Procedure, Integer> dropped = HashMultimap.create();
    draft
        .bodies()
        .forEach(
            (procedure, body) -> {
              List<Local> parameters = procedure.parameters();
              Multiset<Local> used =
                  parameters.isEmpty() ? ImmutableMultiset.of() : StatementLists.localsIn(body);
              IntStream.range(0, parameters.size())
                  .filter(i -> !used.contains(parameters.get(i)))
                  .forEach(i -> dropped.put(procedure, i));
            });
    for (Stmt body : draft.bodies().values()) {
      for (Expr.Call call : Trees.find(body, Expr.Call.class)) {
        dropped
            .get(call.procedure())
            .removeIf(position -> !draft.helpers().isQuiet(call.operand(position)));
      }
    }
    drop(draft, dropped);
  }

  /** Takes from each procedure the parameters at those positions. */
  private static void drop(ProgramDraft draft, SetMultimap<Procedure, Integer> positions) {
    Map<Procedure, Procedure> successors = new HashMap<>();
    positions
        .keySet()
        .forEach(
            each ->
                successors.put(each, each.taking(without(positions.get(each), each.parameters()))));
    draft.replace(successors, call -> without(positions.get(call.procedure()), call.arguments()));
  }

  private static <T> List<T> without(Set<Integer> positions, List<T> list) {
    return IntStream.range(0, list.size())
        .filter(i -> !positions.contains(i))
        .mapToObj(list::get)
        .toList();
  }
}
