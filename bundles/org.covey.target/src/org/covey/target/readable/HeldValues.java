package org.covey.target.readable;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** Puts values back in the place of the locals in which the lowering holds them for a moment. */
final class HeldValues {
  /** An index is short, and reads better where it is used even if that is twice. */
  private static final String OFFSET = "offset";

  /** The lowering's names for them. A model's own locals stay, unless they are called the same. */
  private static final Set<String> NAMES = Set.of("value", OFFSET, "next", "sum");

  private static final int SHORT = 3;

  private record Pending(int position, Expr value) {}

  private final HelperCalls helpers;
  private final EffectIndex effects;
  private final List<Local> parameters;
  private final Multiset<Local> reads;
  private final Multiset<Local> stores;

  HeldValues(HelperCalls helpers, EffectIndex effects, Procedure procedure, Stmt body) {
    this.helpers = helpers;
    this.effects = effects;
    parameters = procedure.parameters();
    reads = StatementLists.localsReadIn(body);
    stores = StatementLists.localsAssignedIn(body);
  }

  private Optional<Local> temporarySetBy(Stmt stmt) {
    return stmt instanceof Stmt.Assign assign
            && assign.target() instanceof Expr.Get get
            && NAMES.contains(get.local().name())
            && stores.count(get.local()) == 1
            && !parameters.contains(get.local())
        ? Optional.of(get.local())
        : Optional.empty();
  }

  /** For those that are set inside an expression, before {@link Sequencing} moves them out. */
  Stmt inExpressions(Stmt body) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        Expr rewritten = super.expr(expr);
        return rewritten instanceof Expr.After after ? withoutEffect(after) : rewritten;
      }
    }.stmt(body);
  }

  private Expr withoutEffect(Expr.After after) {
    Map<Local, Expr> values = new LinkedHashMap<>();
    for (Stmt step : StatementLists.of(after.effect())) {
      Optional<Local> local = temporarySetBy(step).filter(each -> reads.count(each) == 1);
      if (local.isEmpty()) {
        return after;
      }
      values.put(local.get(), ((Stmt.Assign) step).value());
    }
    return comeFirst(values.keySet(), List.of(after.value()))
        ? StatementLists.substituting(values).expr(after.value())
        : after;
  }

  /** Whether the expressions read these locals, in this order, before they do anything else. */
  static boolean comeFirst(Collection<Local> locals, List<Expr> expressions) {
    Deque<Local> wanted = new ArrayDeque<>(locals);
    return expressions.stream().allMatch(each -> leads(each, wanted)) && wanted.isEmpty();
  }

  private static boolean leads(Expr expr, Deque<Local> wanted) {
    return wanted.isEmpty()
        || switch (expr.kind()) {
          case CONST -> true;
          case GET -> ((Expr.Get) expr).local().equals(wanted.remove());
          case CAST -> leads(expr.operand(0), wanted);
          case LOGIC, CHOOSE -> leads(expr.operand(0), wanted) && wanted.isEmpty();
          case AFTER -> false;
          case LOAD, UNARY, BINARY, COMPARE, CALL, DECISION, CONDITION ->
              Trees.children(expr).stream().allMatch(operand -> leads((Expr) operand, wanted))
                  && wanted.isEmpty();
        };
  }

  /** For those that are set by a statement. Stores that nothing reads go too. */
  Stmt inStatements(Stmt whole) {
    Code code = new Code(whole.at());
    List<Stmt> result = new ArrayList<>();
    Map<Local, Pending> pending = new HashMap<>();
    Map<Object, Integer> lastWrites = new HashMap<>();
    for (Stmt each : StatementLists.of(whole)) {
      Stmt stmt = StatementLists.mapParts(each, this::inStatements);
      if (stmt instanceof Stmt.Assign assign
          && assign.target() instanceof Expr.Get get
          && !reads.contains(get.local())) {
        stmt = new Code(stmt.at()).evaluate(assign.value());
      }
      if (!pending.isEmpty()) {
        List<Expr> head = StatementLists.headOf(stmt);
        Multiset<Local> used = HashMultiset.create();
        head.forEach(expr -> used.addAll(StatementLists.localsIn(expr)));
        Map<Local, Expr> values = new HashMap<>();
        for (Local local : used.elementSet()) {
          Pending held = pending.remove(local);
          if (held != null
              && used.count(local) == reads.count(local)
              && canMove(local, held, head, lastWrites, result.size())) {
            values.put(local, held.value());
            result.set(held.position(), code.nothing());
          }
        }
        stmt = StatementLists.mapHead(stmt, StatementLists.substituting(values)::expr);
        effects.of(stmt).writes().forEach(written -> lastWrites.put(written, result.size()));
      }
      Optional<Local> set = temporarySetBy(stmt);
      if (set.isPresent()) {
        pending.put(set.get(), new Pending(result.size(), ((Stmt.Assign) stmt).value()));
      }
      result.add(stmt);
    }
    return code.sequence(result);
  }

  private boolean canMove(
      Local local, Pending held, List<Expr> head, Map<Object, Integer> lastWrites, int position) {
    if (reads.count(local) == 1
        && held.position() == position - 1
        && comeFirst(List.of(local), head)) {
      return true;
    }
    EffectIndex.Touched touched = effects.of(held.value());
    return helpers.isQuiet(held.value())
        && (reads.count(local) == 1
            || (local.name().equals(OFFSET) && touched.reads().size() <= SHORT))
        && touched.reads().stream()
            .allMatch(read -> lastWrites.getOrDefault(read, -1) < held.position())
        && head.stream().noneMatch(expr -> effects.of(expr).conflictsWith(touched));
  }
}
