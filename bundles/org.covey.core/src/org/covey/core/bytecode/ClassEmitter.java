package org.covey.core.bytecode;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Writes the classes of a plan: the state, and those that hold the code. */
final class ClassEmitter {
  private final ClassPlan plan;
  private final Layout layout;
  private final Map<String, ClassWriter> writers = new HashMap<>();
  private int largestMethod;

  ClassEmitter(ClassPlan plan) {
    this.plan = plan;
    layout = plan.machine.layout();
  }

  /** Each class by its name. */
  Map<String, byte[]> emit() {
    for (ClassPlan.Method method : plan.methods()) {
      method(
          writer(method.owner(), "java/lang/Object"),
          Opcodes.ACC_STATIC,
          method.name(),
          Assembler.descriptor(method),
          out -> new MethodEmitter(plan, method, out).emitBody());
    }
    // Only now is it known which words the probes need.
    emitState();
    Map<String, byte[]> classes = new HashMap<>();
    writers.forEach((name, writer) -> classes.put(name, writer.toByteArray()));
    return classes;
  }

  int largestMethod() {
    return largestMethod;
  }

  private ClassWriter writer(String name, String parent) {
    return writers.computeIfAbsent(
        name,
        key -> {
          ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
          writer.visit(
              Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, parent, null);
          return writer;
        });
  }

  private void method(
      ClassWriter owner, int access, String name, String descriptor, Consumer<Assembler> body) {
    Assembler out = new Assembler(owner.visitMethod(access, name, descriptor, null, null));
    out.visitCode();
    body.accept(out);
    Label end = new Label();
    out.visitLabel(end);
    out.visitMaxs(0, 0);
    out.visitEnd();
    largestMethod = Math.max(largestMethod, end.getOffset());
  }

  private void emitState() {
    ClassWriter state = writer(ClassPlan.STATE, Assembler.REGISTERS);
    plan.fields()
        .forEach(
            (v, name) -> state.visitField(0, name, Assembler.descriptor(v.type()), null, null));
    override(
        state,
        "<init>",
        out -> {
          out.self();
          out.visitMethodInsn(Opcodes.INVOKESPECIAL, Assembler.REGISTERS, "<init>", "()V", false);
        });
    int words = plan.firstGoals().length;
    for (int word = 0; word < words; word++) {
      state.visitField(0, "f" + word, "J", null, null);
      state.visitField(0, "k" + word, "J", null, null);
    }
    override(
        state,
        "storeFired",
        out -> IntStream.range(0, words).forEach(word -> storeFired(out, word)));
    override(
        state, "loadKnown", out -> IntStream.range(0, words).forEach(word -> loadKnown(out, word)));
    override(state, "reset", out -> enter(out, plan.machine.reset()));
    override(state, "steps", this::steps);
    override(state, "load", out -> plan.fields().forEach((v, name) -> load(out, v, name)));
    override(state, "store", out -> plan.fields().forEach((v, name) -> store(out, v, name)));
  }

  private void override(ClassWriter state, String name, Consumer<Assembler> body) {
    method(state, Opcodes.ACC_PUBLIC, name, "()V", body.andThen(out -> out.op(Opcodes.RETURN)));
  }

  private void enter(Assembler out, Procedure entry) {
    out.self();
    entry.parameters().forEach(parameter -> out.push(parameter.type(), 0));
    out.call(plan.methodOf(entry));
    out.pop(entry.result());
  }

  /** The loop is generated, not inherited, so that the JIT compiler sees which step it calls. */
  private void steps(Assembler out) {
    Label start = new Label();
    out.visitLabel(start);
    out.callSelf(plan.traced ? "beginTracedStep" : "beginStep", "V");
    zeroScratch(out);
    enter(out, plan.machine.step());
    Label news = new Label();
    int words = plan.firstGoals().length;
    for (int word = 0; word < words; word++) {
      for (String field : List.of("f" + word, "k" + word)) {
        out.self();
        out.field(Opcodes.GETFIELD, field, Type.I64);
      }
      out.op(Opcodes.LCMP);
      out.visitJumpInsn(Opcodes.IFNE, news);
    }
    out.callSelf(plan.traced ? "goesOnTraced" : "goesOn", "Z");
    out.visitJumpInsn(Opcodes.IFNE, start);
    out.op(Opcodes.RETURN);
    out.visitLabel(news);
    out.callSelf("collect", "V");
  }

  private static void storeFired(Assembler out, int word) {
    out.register("fired", "[J");
    out.push(word);
    out.self();
    out.field(Opcodes.GETFIELD, "f" + word, Type.I64);
    out.op(Opcodes.LASTORE);
  }

  private static void loadKnown(Assembler out, int word) {
    for (String field : List.of("f" + word, "k" + word)) {
      out.self();
      out.register("known", "[J");
      out.push(word);
      out.op(Opcodes.LALOAD);
      out.field(Opcodes.PUTFIELD, field, Type.I64);
    }
  }

  private void zeroScratch(Assembler out) {
    int inMemory = layout.scratchEnd() - layout.inputsEnd();
    for (Map.Entry<Variable, String> field : plan.fields().entrySet()) {
      Type type = field.getKey().type();
      if (field.getKey().role() == Variable.Role.SCRATCH) {
        out.self();
        out.push(type, 0);
        out.field(Opcodes.PUTFIELD, field.getValue(), type);
        inMemory--;
      }
    }
    if (inMemory > 0) {
      out.memory();
      out.push(layout.inputsEnd());
      out.push(layout.scratchEnd());
      out.op(Opcodes.LCONST_0);
      out.callStatic("java/util/Arrays", "fill", "([JIIJ)V");
    }
  }

  private void load(Assembler out, Variable variable, String field) {
    out.self();
    out.memory();
    out.push(layout.slotOf(variable));
    out.op(Opcodes.LALOAD);
    out.decode(variable.type());
    out.field(Opcodes.PUTFIELD, field, variable.type());
  }

  private void store(Assembler out, Variable variable, String field) {
    out.memory();
    out.push(layout.slotOf(variable));
    out.self();
    out.field(Opcodes.GETFIELD, field, variable.type());
    out.encode(variable.type());
    out.op(Opcodes.LASTORE);
  }
}
