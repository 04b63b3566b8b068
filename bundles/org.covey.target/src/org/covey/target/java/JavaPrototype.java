package org.covey.target.java;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Variable;
import org.covey.core.source.Problem;
import org.covey.target.readable.CodeLines;
import org.covey.target.readable.Helper;
import org.covey.target.readable.ModelNotes;
import org.covey.target.readable.ReadableProgram;
import org.covey.target.readable.StatementLists;

/**
 * A model as a Java class with methods for its states and its tables' columns, and no dependencies.
 */
final class JavaPrototype {
  private final PrototypeParts parts;
  private final ReadableProgram program;
  private final Machine machine;
  private final JavaInterface api;
  private final MemberNames members;
  private final CodeLines out = JavaText.lines();

  private JavaPrototype(PrototypeParts parts) {
    this.parts = parts;
    program = parts.program();
    machine = program.machine();
    api = parts.api();
    members = parts.members();
  }

  JavaPrototype(Machine machine, JavaInterface api) {
    this(PrototypeParts.of(MethodSizes.divided(machine), api));
  }

  /** One for each method that a compiler may refuse. */
  List<Problem> warnings() {
    return program.withEntries().stream()
        .filter(procedure -> MethodSizes.sizeOf(program.body(procedure)) > MethodSizes.MOST_NODES)
        .map(
            procedure ->
                Problem.warning(
                    machine.body(machine.step()).at(),
                    "the code of '%s' may be too long for a Java method"
                        .formatted(procedure.name())))
        .toList();
  }

  /**
   * Throws an {@link InputException} at what Java cannot do as the model does. To be called once.
   */
  String source() {
    out.addAll(
            List.of(
                "/** The model %s. A fault, such as a value out of range, is an exception. */"
                    .formatted(JavaText.comment(machine.name()))))
        .add("public class %1$sPrototype implements %1$s {", api.name());
    // Outputs and state get the plain names, where an entered value has its input's name.
    program.variables().forEach(variable -> members.of(variable, ModelNotes.nameOf(variable)));
    program
        .procedures()
        .forEach(procedure -> members.of(procedure, parts.notes().nameOf(procedure)));
    program.variables().forEach(this::field);
    reset();
    step();
    for (Procedure procedure : program.procedures()) {
      MethodBody method = new MethodBody(parts, procedure);
      out.addAll(
              List.of(
                  "",
                  "/** " + JavaText.comment(parts.notes().purposeOf(procedure)) + " */",
                  method.signature() + " {"))
          .addAll(method.lines())
          .add("}");
    }
    if (!parts.constants().isEmpty()) {
      out.add("\n// The model's constants.");
    }
    parts
        .constants()
        .forEach(
            (constant, name) ->
                out.add(
                    "private static final %s %s = %s;", constant.type(), name, constant.value()));
    parts.helpers().definitions().forEach(helper -> out.add("\n%s", helper));
    parts
        .ownEnums()
        .values()
        .forEach(
            type ->
                out.add(
                    "\nprivate enum %s {\n%s\n}",
                    type.name(), String.join(",\n", type.constants())));
    return out.add("}").toString();
  }

  private static Optional<Variable> labelsOf(Variable variable) {
    return Optional.of(variable).filter(ReadableProgram::isEnumeration);
  }

  private void field(Variable variable) {
    String declared =
        parts.typeOf(labelsOf(variable), variable.type())
            + (variable.shape().isEmpty() ? " " : "[] ")
            + members.of(variable);
    out.addAll(
        List.of(
            variable.role() == Variable.Role.CONSTANT
                ? "private static final %s = %s;".formatted(declared, initial(variable))
                : "private " + declared + ";"));
  }

  private String initial(Variable variable) {
    JavaExpressions expressions = new JavaExpressions(parts);
    List<String> values =
        IntStream.range(0, variable.length())
            .mapToObj(
                i ->
                    expressions
                        .as(
                            labelsOf(variable),
                            new Expr.Const(variable.type(), variable.initial(i), variable.at()))
                        .text())
            .toList();
    if (variable.shape().isEmpty()) {
      return values.get(0);
    }
    boolean isZero =
        labelsOf(variable).isEmpty()
            && IntStream.range(0, variable.length()).allMatch(i -> variable.initial(i) == 0);
    return "new "
        + parts.typeOf(labelsOf(variable), variable.type())
        + (isZero ? "[" + variable.length() + "]" : "[] {" + String.join(", ", values) + "}");
  }

  private void initialise(Stream<Variable> variables) {
    out.addAll(
        variables.map(variable -> members.of(variable) + " = " + initial(variable) + ";").toList());
    if (program.has(
        node ->
            program.helpers().is(Helper.REPEAT, node)
                || program.helpers().is(Helper.DESCEND, node))) {
      out.add("work = 0;");
    }
  }

  private void reset() {
    out.add("\n@Override\npublic void reset(Initial initial) {");
    initialise(
        program.variables().stream()
            .filter(
                each ->
                    each.role() != Variable.Role.CONSTANT
                        && !(each.startsFree() && each.shape().isEmpty())));
    copy(api.initial(), "%1$s = initial.%2$s;");
    out.addAll(new MethodBody(parts, machine.reset()).lines()).add("}");
  }

  private void step() {
    out.add("\n@Override\npublic Outputs step(Inputs inputs) {");
    copy(api.inputs(), "%1$s = inputs.%2$s;");
    initialise(program.zeroedInEachStep().stream());
    out.addAll(new MethodBody(parts, machine.step()).lines());
    if (StatementLists.completes(program.body(machine.step()))) {
      out.add("return outputs();");
    }
    out.add("}\n\nprivate Outputs outputs() {\nOutputs outputs = new Outputs();");
    copy(api.outputs(), "outputs.%2$s = %1$s;");
    out.add("return outputs;\n}");
  }

  private void copy(JavaInterface.Struct struct, String assignment) {
    for (int i = 0; i < struct.ports().size(); i++) {
      Port port = struct.ports().get(i);
      String member = members.of(port.variable(), port.element());
      // A C controller's enum is a plain number inside the model.
      Optional<JavaInterface.EnumType> foreign =
          api.enumOf(port.domain()).filter(type -> labelsOf(port.variable()).isEmpty());
      out.add(
          assignment,
          foreign
              .map(
                  type ->
                      "%s.values()[(int) (%s - %s)]"
                          .formatted(type.name(), member, port.domain().low()))
              .orElse(member),
          struct.fields().get(i));
    }
  }
}
