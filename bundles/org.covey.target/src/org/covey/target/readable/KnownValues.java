package org.covey.target.readable;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Follows what is known at each place of the active states, and of the bits in which a search
 * remembers its path. The lowering tests both wherever a broadcast or another path could have made
 * a difference.
 */
final class KnownValues {
  private final ProgramDraft draft;
  private final EffectIndex effects;
  private final Set<Local> locals;

  /** What holds after any call of a procedure, by variable. */
  private final Map<Procedure, Map<Object, Long>> afterCalls = new HashMap<>();

  private KnownValues(ProgramDraft draft, Set<Local> locals) {
    this.draft = draft;
    this.locals = locals;
    effects = new EffectIndex(draft);
  }

  static void useIn(ProgramDraft draft, Set<Local> locals) {
    if (!draft.machine().structure().edges().isEmpty()) {
      draft.entries().forEach(new KnownValues(draft, locals)::visit);
    }
  }

  private void visit(Procedure procedure) {
    if (draft.bodies().containsKey(procedure)
        && afterCalls.putIfAbsent(procedure, Map.of()) == null) {
      Trees.calleesOf(draft.body(procedure)).forEach(this::visit);
      Walk walk =
          new Walk(
              new ExprFolding(
                  draft.helpers(), new ExprBounds(draft, procedure, draft.body(procedure))));
      draft.bodies().put(procedure, walk.follow(draft.body(procedure)));
      Map<Object, Long> after =
          Objects.requireNonNullElseGet(
              common(walk.known, walk.atJumps.get(Stmt.Kind.RETURN)), HashMap::new);
      afterCalls.put(procedure, Maps.filterKeys(after, Variable.class::isInstance));
    }
  }

  private static @Nullable Map<Object, Long> common(
      @Nullable Map<Object, Long> one, @Nullable Map<Object, Long> other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    one.entrySet().retainAll(other.entrySet());
    return one;
  }

  private Optional<Object> followed(Expr expr) {
    if (expr instanceof Expr.Load load) {
      return load.variable().role() == Variable.Role.MODE
          ? Optional.of(load.variable())
          : Optional.empty();
    }
    return expr instanceof Expr.Get get && locals.contains(get.local())
        ? Optional.of(get.local())
        : Optional.empty();
  }

  /** One pass over one body. */
  private final class Walk extends Rewriter {
    private final ExprFolding folding;

    /** By the label that is left, and for all returns together. */
    private final Map<Object, Map<Object, Long>> atJumps = new HashMap<>();

    /** Null where the code cannot be reached. */
    private @Nullable Map<Object, Long> known = new HashMap<>();

    Walk(ExprFolding folding) {
      this.folding = folding;
    }

    @Override
    public Expr expr(Expr expr) {
      Map<Object, Long> now = Objects.requireNonNull(known);
      return followed(expr)
          .map(now::get)
          .<Expr>map(value -> new Expr.Const(expr.type(), value, expr.at()))
          .orElseGet(() -> super.expr(expr));
    }

    Stmt follow(Stmt whole) {
      Map<Object, Long> now = known;
      if (now == null) {
        return whole;
      }
      List<? extends Node> first =
          whole instanceof Stmt.Loop ? List.of(whole) : StatementLists.headOf(whole);
      first.stream()
          .filter(code -> !now.isEmpty())
          .forEach(code -> now.keySet().removeAll(effects.of(code).writes()));
      Stmt stmt = StatementLists.mapHead(whole, expr -> folding.expr(expr(expr)));
      return switch (stmt.kind()) {
        case PROBE, PRINT -> stmt;
        case SEQUENCE -> StatementLists.mapParts(stmt, this::follow);
        case ASSIGN -> assign((Stmt.Assign) stmt, now);
        case EVALUATE -> {
          if (((Stmt.Evaluate) stmt).value() instanceof Expr.Call call) {
            now.putAll(afterCalls.getOrDefault(call.procedure(), Map.of()));
          }
          yield stmt;
        }
        case IF -> branch((Stmt.If) stmt, now);
        case SWITCH -> select((Stmt.Switch) stmt, now);
        case BLOCK -> {
          Stmt block = StatementLists.mapParts(stmt, this::follow);
          known = common(known, atJumps.remove(((Stmt.Block) stmt).label()));
          yield block;
        }
        case LOOP -> last(StatementLists.mapParts(stmt, this::follow));
        case EXIT, RETURN -> {
          atJumps.merge(
              stmt instanceof Stmt.Exit exit ? exit.label() : Stmt.Kind.RETURN,
              now,
              KnownValues::common);
          yield last(stmt);
        }
        // What the code does after a fault is harmless, whichever states are active.
        case FAIL, STOP -> last(stmt);
      };
    }

    private Stmt last(Stmt stmt) {
      known = null;
      return stmt;
    }

    private Stmt assign(Stmt.Assign assign, Map<Object, Long> now) {
      followed(assign.target())
          .ifPresent(
              holder ->
                  now.compute(
                      holder,
                      (key, old) -> assign.value() instanceof Expr.Const c ? c.value() : null));
      return assign;
    }

    private Stmt branch(Stmt.If s, Map<Object, Long> before) {
      known = given(s.condition(), true, new HashMap<>(before));
      Stmt then = follow(s.then());
      Map<Object, Long> afterThen = known;
      known = given(s.condition(), false, before);
      Stmt otherwise = follow(s.otherwise());
      known = common(afterThen, known);
      return new Stmt.If(s.condition(), then, otherwise, s.at());
    }

    private Map<Object, Long> given(Expr condition, boolean truth, Map<Object, Long> now) {
      if (!draft.helpers().isQuiet(condition)) {
        return now;
      } else if (condition instanceof Expr.Unary not) {
        return given(not.operand(), !truth, now);
      } else if (condition instanceof Expr.Logic both && both.isAnd() == truth) {
        return given(both.right(), truth, given(both.left(), truth, now));
      } else if (condition instanceof Expr.Compare test
          && test.relation() == (truth ? Relation.EQ : Relation.NE)
          && test.right() instanceof Expr.Const c) {
        followed(test.left()).ifPresent(holder -> now.put(holder, c.value()));
      }
      followed(condition).ifPresent(flag -> now.put(flag, truth ? 1L : 0L));
      return now;
    }

    private Stmt select(Stmt.Switch s, Map<Object, Long> before) {
      Optional<Object> holder = followed(s.value());
      SortedMap<Integer, Stmt> cases = new TreeMap<>();
      Map<Object, Long> after = null;
      for (Map.Entry<Integer, Stmt> each : s.cases().entrySet()) {
        Map<Object, Long> inside = new HashMap<>(before);
        holder.ifPresent(mode -> inside.put(mode, each.getKey().longValue()));
        known = inside;
        cases.put(each.getKey(), follow(each.getValue()));
        after = common(after, known);
      }
      // With a case for each child, only "none" is left.
      if (holder.orElse(null) instanceof Variable mode
          && !cases.containsKey(0)
          && cases.size() == mode.domain().high()) {
        before.put(mode, 0L);
      }
      known = before;
      Stmt otherwise = follow(s.otherwise());
      known = common(after, known);
      return new Stmt.Switch(s.value(), cases, otherwise, s.at());
    }
  }
}
