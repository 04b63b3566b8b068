package org.covey.target.readable;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** Takes statements apart as lists and branches, and puts them together again. */
public final class StatementLists {
  private StatementLists() {}

  /** With nested sequences spread out. */
  public static List<Stmt> of(Stmt stmt) {
    List<Stmt> list = new ArrayList<>();
    spread(stmt, list);
    return list;
  }

  private static void spread(Stmt stmt, List<Stmt> list) {
    if (stmt instanceof Stmt.Sequence sequence) {
      sequence.statements().forEach(each -> spread(each, list));
    } else {
      list.add(stmt);
    }
  }

  static boolean isEmpty(Stmt stmt) {
    return stmt instanceof Stmt.Sequence all
        && all.statements().stream().allMatch(StatementLists::isEmpty);
  }

  /** Whether the statement after it can be reached. */
  public static boolean completes(Stmt stmt) {
    return switch (stmt.kind()) {
      case ASSIGN, EVALUATE, PROBE, PRINT -> true;
      case EXIT, RETURN, FAIL, STOP, LOOP -> false;
      case SEQUENCE ->
          ((Stmt.Sequence) stmt).statements().stream().allMatch(StatementLists::completes);
      case IF, SWITCH -> partsOf(stmt).stream().anyMatch(StatementLists::completes);
      case BLOCK -> {
        Stmt.Block block = (Stmt.Block) stmt;
        yield completes(block.body()) || exitsTo(block.label(), block.body()) > 0;
      }
    };
  }

  static int exitsTo(Label label, Stmt stmt) {
    int count = stmt instanceof Stmt.Exit exit && exit.label().equals(label) ? 1 : 0;
    for (Stmt part : partsOf(stmt)) {
      count += exitsTo(label, part);
    }
    return count;
  }

  /** The statements directly inside it. */
  static List<Stmt> partsOf(Stmt stmt) {
    return Trees.children(stmt).stream()
        .filter(Stmt.class::isInstance)
        .map(Stmt.class::cast)
        .toList();
  }

  /** The expressions that it evaluates before any of its parts, in order. */
  static List<Expr> headOf(Stmt stmt) {
    if (stmt instanceof Stmt.Assign assign) {
      return assign.target() instanceof Expr.Load load
          ? List.of(load.index(), assign.value())
          : List.of(assign.value());
    }
    return Trees.children(stmt).stream()
        .filter(Expr.class::isInstance)
        .map(Expr.class::cast)
        .toList();
  }

  /** The statement with other expressions for its {@link #headOf head}. */
  static Stmt withHead(Stmt stmt, List<Expr> head) {
    Code code = new Code(stmt.at());
    return switch (stmt.kind()) {
      case SEQUENCE, BLOCK, EXIT, LOOP, PROBE, FAIL, STOP -> stmt;
      case ASSIGN -> {
        Expr.Place target = ((Stmt.Assign) stmt).target();
        yield target instanceof Expr.Load load
            ? code.assign(new Expr.Load(load.variable(), head.get(0), load.at()), head.get(1))
            : code.assign(target, head.get(0));
      }
      case EVALUATE -> code.evaluate(head.get(0));
      case RETURN -> code.giveBack(head.get(0));
      case PRINT -> new Stmt.Print(((Stmt.Print) stmt).format(), head, stmt.at());
      case IF -> code.when(head.get(0), ((Stmt.If) stmt).then(), ((Stmt.If) stmt).otherwise());
      case SWITCH -> {
        Stmt.Switch s = (Stmt.Switch) stmt;
        yield new Stmt.Switch(head.get(0), s.cases(), s.otherwise(), s.at());
      }
    };
  }

  static Stmt mapHead(Stmt stmt, UnaryOperator<Expr> change) {
    return withHead(stmt, headOf(stmt).stream().map(change).toList());
  }

  /** The statement with each of its {@link #partsOf parts} changed. */
  static Stmt mapParts(Stmt stmt, UnaryOperator<Stmt> change) {
    Code code = new Code(stmt.at());
    return switch (stmt.kind()) {
      case ASSIGN, EVALUATE, EXIT, RETURN, PROBE, PRINT, FAIL, STOP -> stmt;
      case SEQUENCE -> code.sequence(partsOf(stmt).stream().map(change).toList());
      case BLOCK ->
          code.block(((Stmt.Block) stmt).label(), change.apply(((Stmt.Block) stmt).body()));
      case LOOP -> code.loop(change.apply(((Stmt.Loop) stmt).body()));
      case IF -> {
        Stmt.If s = (Stmt.If) stmt;
        yield code.when(s.condition(), change.apply(s.then()), change.apply(s.otherwise()));
      }
      case SWITCH -> {
        Stmt.Switch s = (Stmt.Switch) stmt;
        SortedMap<Integer, Stmt> cases = new TreeMap<>(s.cases());
        cases.replaceAll((key, body) -> change.apply(body));
        yield new Stmt.Switch(s.value(), cases, change.apply(s.otherwise()), s.at());
      }
    };
  }

  /** Changes each statement that has no parts. */
  static Stmt mapSimple(Stmt stmt, UnaryOperator<Stmt> change) {
    return partsOf(stmt).isEmpty()
        ? change.apply(stmt)
        : mapParts(stmt, part -> mapSimple(part, change));
  }

  /** Puts values in the place of locals that the code reads and does not assign. */
  static Rewriter substituting(Map<Local, ? extends Expr> values) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        Expr value = expr instanceof Expr.Get get ? values.get(get.local()) : null;
        return value != null ? value : super.expr(expr);
      }
    };
  }

  /** Each mention of a local, read or assigned. */
  public static Multiset<Local> localsIn(Node code) {
    Multiset<Local> mentions = LinkedHashMultiset.create();
    Trees.find(code, Expr.Get.class).forEach(get -> mentions.add(get.local()));
    return mentions;
  }

  static Multiset<Local> localsAssignedIn(Node code) {
    Multiset<Local> targets = LinkedHashMultiset.create();
    for (Stmt.Assign assign : Trees.find(code, Stmt.Assign.class)) {
      if (assign.target() instanceof Expr.Get get) {
        targets.add(get.local());
      }
    }
    return targets;
  }

  /** Each read of a local. */
  public static Multiset<Local> localsReadIn(Node code) {
    return LinkedHashMultiset.create(Multisets.difference(localsIn(code), localsAssignedIn(code)));
  }
}
