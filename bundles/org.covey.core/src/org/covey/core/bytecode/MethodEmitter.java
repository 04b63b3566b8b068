package org.covey.core.bytecode;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Writes one method: a procedure, or a part of one. */
final class MethodEmitter {
  private final ClassPlan plan;
  private final ClassPlan.Method method;
  private final MethodSplit outline;
  private final Type result;
  private final Assembler out;
  private final ExpressionEmitter expressions;

  /** The ends of this method's blocks that enclose the statement being written, by signal. */
  private final Map<Integer, Label> ends = new HashMap<>();

  MethodEmitter(ClassPlan plan, ClassPlan.Method method, Assembler out) {
    this.plan = plan;
    this.method = method;
    this.out = out;
    outline = method.outline();
    result = outline.procedure().result();
    expressions = new ExpressionEmitter(plan, method, out, this::emit);
  }

  void emitBody() {
    if (method.part() == null) {
      emit((Stmt) outline.root().node());
      out.push(result, 0);
      out.op(result, Opcodes.IRETURN);
    } else if (method.part().node() instanceof Expr expr) {
      expressions.pushInline(expr);
      out.op(expr.type(), Opcodes.IRETURN);
    } else {
      emitInline((Stmt) method.part().node());
      signal(MethodSplit.NEXT);
    }
  }

  private void emit(Stmt stmt) {
    MethodSplit.Part part = outline.partAt(stmt);
    if (part == null) {
      emitInline(stmt);
    } else {
      call(part);
    }
  }

  private void emitInline(Stmt stmt) {
    switch (stmt.kind()) {
      case ASSIGN -> expressions.places.write((Stmt.Assign) stmt);
      case EVALUATE -> {
        Expr value = ((Stmt.Evaluate) stmt).value();
        expressions.push(value);
        out.pop(value.type());
      }
      case SEQUENCE -> ((Stmt.Sequence) stmt).statements().forEach(this::emit);
      case IF -> {
        Stmt.If s = (Stmt.If) stmt;
        expressions.choose(
            no -> expressions.jump(s.condition(), false, no),
            () -> emit(s.then()),
            () -> emit(s.otherwise()));
      }
      case SWITCH -> select((Stmt.Switch) stmt);
      case BLOCK -> block((Stmt.Block) stmt);
      case EXIT -> exit(outline.signalOf(((Stmt.Exit) stmt).label()));
      case LOOP -> {
        Label start = new Label();
        out.visitLabel(start);
        expressions.spendWork(stmt.at());
        emit(((Stmt.Loop) stmt).body());
        out.visitJumpInsn(Opcodes.GOTO, start);
      }
      case RETURN -> giveBack(((Stmt.Return) stmt).value());
      case PROBE -> probe(plan.machine.indexOf(((Stmt.Probe) stmt).goal()));
      case PRINT -> throw new IllegalStateException(stmt.at() + ": regrouping left a print");
      case FAIL -> halt(Outcome.of((Stmt.Fail) stmt));
      case STOP -> halt(Outcome.STOPPED);
    }
  }

  private void halt(Outcome outcome) {
    out.callSelf("halt", plan.ending(outcome), "Ljava/lang/RuntimeException;");
    out.op(Opcodes.ATHROW);
  }

  private void probe(int goal) {
    int word = plan.wordOf(goal);
    if (word < 0) {
      out.callSelf("probe", goal, "V");
      return;
    }
    out.self();
    out.op(Opcodes.DUP);
    out.field(Opcodes.GETFIELD, "f" + word, Type.I64);
    out.push(Type.I64, 1L << goal);
    out.op(Opcodes.LOR);
    out.field(Opcodes.PUTFIELD, "f" + word, Type.I64);
  }

  private void select(Stmt.Switch select) {
    SortedMap<Integer, Label> starts = new TreeMap<>();
    select.cases().keySet().forEach(key -> starts.put(key, new Label()));
    Label otherwise = new Label();
    Label end = new Label();
    expressions.push(select.value());
    dispatch(starts, otherwise);
    for (Map.Entry<Integer, Stmt> entry : select.cases().entrySet()) {
      out.visitLabel(starts.get(entry.getKey()));
      emit(entry.getValue());
      out.visitJumpInsn(Opcodes.GOTO, end);
    }
    out.visitLabel(otherwise);
    emit(select.otherwise());
    out.visitLabel(end);
  }

  private void dispatch(SortedMap<Integer, Label> targets, Label otherwise) {
    int[] keys = targets.keySet().stream().mapToInt(Integer::intValue).toArray();
    out.visitLookupSwitchInsn(otherwise, keys, targets.values().toArray(Label[]::new));
  }

  private void block(Stmt.Block block) {
    int signal = outline.signalOf(block.label());
    Label end = new Label();
    Label outer = ends.put(signal, end);
    emit(block.body());
    ends.compute(signal, (key, inner) -> outer);
    out.visitLabel(end);
  }

  private void exit(int signal) {
    Label end = ends.get(signal);
    if (end == null) {
      signal(signal);
    } else {
      out.visitJumpInsn(Opcodes.GOTO, end);
    }
  }

  private void giveBack(Expr value) {
    if (method.part() == null) {
      expressions.push(value);
      out.op(result, Opcodes.IRETURN);
    } else {
      expressions.places.writeFrame(MethodSplit.RESULT, result, () -> expressions.push(value));
      signal(MethodSplit.RETURN);
    }
  }

  private void signal(int signal) {
    out.push(signal);
    out.op(Opcodes.IRETURN);
  }

  /** Calls a part, and then goes on as its signal says. */
  private void call(MethodSplit.Part part) {
    Label next = new Label();
    Label onward = new Label();
    SortedMap<Integer, Label> targets = new TreeMap<>(Map.of(MethodSplit.NEXT, next));
    part.exits().stream()
        .map(outline::signalOf)
        .filter(ends::containsKey)
        .forEach(signal -> targets.put(signal, ends.get(signal)));
    int signal = expressions.places.free();
    expressions.call(part);
    out.op(Opcodes.DUP);
    out.visitVarInsn(Opcodes.ISTORE, signal);
    dispatch(targets, onward);
    out.visitLabel(onward);
    if (method.part() == null) {
      expressions.places.readFrame(MethodSplit.RESULT, result);
      out.op(result, Opcodes.IRETURN);
    } else if (method.part().node() instanceof Stmt) {
      out.visitVarInsn(Opcodes.ILOAD, signal);
      out.op(Opcodes.IRETURN);
    }
    // Nothing leaves an expression.
    out.visitLabel(next);
  }
}
