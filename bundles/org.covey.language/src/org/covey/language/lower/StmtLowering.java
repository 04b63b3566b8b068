package org.covey.language.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Observations;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.language.model.Assignment;
import org.covey.language.model.CallStatement;
import org.covey.language.model.Expression;
import org.covey.language.model.ForStatement;
import org.covey.language.model.IfStatement;
import org.covey.language.model.JumpStatement;
import org.covey.language.model.LocalVariable;
import org.covey.language.model.Named;
import org.covey.language.model.ReturnStatement;
import org.covey.language.model.Statement;
import org.covey.language.model.WhileStatement;
import org.eclipse.emf.ecore.EObject;

/** Lowers statements. One with an error is reported and left out. */
public final class StmtLowering {
  private record Loop(Label whole, Label pass) {}

  private final Deque<Loop> loops = new ArrayDeque<>();
  private final ExprLowering expressions;
  private final Lowering lowering;
  private final AssignLowering assignments;
  private final BiFunction<EObject, Stmt, Stmt> interruptible;

  /**
   * Lowers the statements of one site.
   *
   * @param interruptible given some text and its code, adds the early return that must follow if
   *     the text broadcasts an event
   */
  public StmtLowering(ExprLowering expressions, BiFunction<EObject, Stmt, Stmt> interruptible) {
    this.expressions = expressions;
    this.interruptible = interruptible;
    lowering = expressions.lowering();
    assignments = new AssignLowering(expressions);
  }

  /** For a function or a task, which no broadcast cuts short. */
  public StmtLowering(Lowering lowering) {
    this(new ExprLowering(lowering, Map.of(), true), (text, code) -> code);
  }

  public Stmt all(List<Statement> statements, EObject owner) {
    List<Stmt> lowered = new ArrayList<>();
    for (Statement statement : statements) {
      ProblemLog.attempt(() -> one(statement)).ifPresent(lowered::add);
    }
    return lowering.code(owner).sequence(lowered);
  }

  private Stmt one(Statement statement) {
    if (statement instanceof IfStatement s) {
      return lowering
          .code(s)
          .when(decision(s.getCondition()), all(s.getThenBody(), s), all(s.getElseBody(), s));
    } else if (statement instanceof WhileStatement s) {
      return whileLoop(s);
    } else if (statement instanceof ForStatement s) {
      return forLoop(s);
    } else if (statement instanceof JumpStatement s) {
      return jump(s);
    } else if (statement instanceof ReturnStatement s) {
      return lowering.functions().giveBack(s, expressions);
    } else if (statement instanceof Assignment s) {
      return interruptible.apply(s, assignments.of(s));
    } else if (statement instanceof CallStatement s) {
      Expr call = expressions.value(s.getCall()).code();
      return call instanceof Expr.After after && Observations.isOne(after.effect())
          ? after.effect()
          : interruptible.apply(s, lowering.code(s).evaluate(call));
    }
    return interruptible.apply(statement, declare((LocalVariable) statement));
  }

  /** A faulty condition does not hide the problems in the body. */
  private Expr decision(Expression condition) {
    return ProblemLog.attempt(() -> expressions.decision(condition))
        .orElse(lowering.code(condition).bool(false));
  }

  private Stmt pass(List<Statement> body, Statement loop, Label whole) {
    Label pass = new Label("pass");
    loops.push(new Loop(whole, pass));
    Stmt lowered = all(body, loop);
    loops.pop();
    return lowering.code(loop).block(pass, lowered);
  }

  private Stmt jump(JumpStatement jump) {
    if (loops.isEmpty()) {
      throw lowering.reject(jump, "this can only stand in a loop");
    }
    return lowering
        .code(jump)
        .exit(jump.isBreaks() ? loops.element().whole() : loops.element().pass());
  }

  private Stmt whileLoop(WhileStatement loop) {
    Code code = lowering.code(loop);
    Label done = new Label("while");
    return code.block(
        done,
        code.loop(
            code.when(
                decision(loop.getCondition()), pass(loop.getBody(), loop, done), code.exit(done))));
  }

  private Stmt forLoop(ForStatement loop) {
    Code code = lowering.code(loop);
    Value first = expressions.value(loop.getFirst());
    Value last = expressions.value(loop.getLast());
    expressions.operators().numberType("for", first, last, loop);
    Type type = expressions.operators().choose(code.bool(true), first, last, loop).type();
    if (!type.isInteger()) {
      throw lowering.reject(loop, "a loop counts between integers");
    }
    Expr.Place counter =
        (Expr.Place) lowering.storage().placeInCall(loop, DataType.of(type)).home();
    List<Stmt> steps =
        new ArrayList<>(List.of(code.assign(counter, code.cast(type, first.code()))));
    Expr end = AssignLowering.held(code.cast(type, last.code()), steps);
    Label done = new Label("for");
    // Testing before the increment keeps a counter at its type's maximum from wrapping.
    Stmt pass =
        code.sequence(
            pass(loop.getBody(), loop, done),
            code.when(code.compare(Relation.GE, counter, end), code.exit(done)),
            code.assign(counter, code.binary(BinaryOp.ADD, counter, code.constant(type, 1))));
    steps.add(
        code.when(code.compare(Relation.LE, counter, end), code.block(done, code.loop(pass))));
    return code.sequence(steps);
  }

  private Stmt declare(LocalVariable variable) {
    List<Named> leaves = lowering.names().leavesOf(variable);
    leaves.forEach(lowering.storage()::giveUpOn);
    Code code = lowering.code(variable);
    if (variable.getInitial() == null) {
      return code.sequence(leaves.stream().map(this::zeroed).toList());
    } else if (!leaves.contains(variable)) {
      leaves.forEach(leaf -> place(leaf, new TypeReader(lowering).ofDeclared(leaf)));
      return StructValues.assign(variable, variable.getInitial(), expressions);
    }
    Elements initial = Elements.of(variable.getInitial(), expressions);
    DataType type =
        variable.getType() == null
            ? initial.type()
            : new TypeReader(lowering).of(variable.getType());
    IndexedAccess target = place(variable, type);
    initial.expect(type.shape(), variable.getInitial(), lowering.report());
    List<Stmt> steps = new ArrayList<>();
    steps.add(assignments.store(target, assignments.evaluate(initial, target, steps)));
    return code.sequence(steps);
  }

  private Stmt zeroed(Named variable) {
    DataType type = new TypeReader(lowering).ofDeclared(variable);
    if (!type.domain().contains(0)) {
      throw lowering.reject(variable, "0 is outside its range; give it a value");
    }
    return assignments.store(
        place(variable, type), List.of(lowering.code(variable).constant(type.type(), 0)));
  }

  private IndexedAccess place(Named variable, DataType type) {
    lowering.storage().placeInCall(variable, type);
    return IndexedAccess.to(variable, variable, lowering);
  }
}
