package org.covey.target.java;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.target.readable.CodeLines;
import org.covey.target.readable.ModelNotes;

/**
 * The interface between the exported tests and an implementation, and the types and names in it.
 */
final class JavaInterface {
  private final Machine machine;
  private final String name;
  private final JavaNames typeNames =
      new JavaNames(
          "Initial",
          "Inputs",
          "Outputs",
          "String",
          "Math",
          "StrictMath",
          "Object",
          "Boolean",
          "Integer",
          "Long",
          "Float",
          "Double",
          "Test",
          "DisplayName",
          "Override",
          "IllegalStateException",
          "Enum",
          "System");
  private final Map<List<String>, EnumType> enums = new LinkedHashMap<>();
  private final Struct initial;
  private final Struct inputs;
  private final Struct outputs;

  /** Labels that are equal and in the same order are one type, as they are in the language. */
  record EnumType(String name, List<String> labels, List<String> constants) {}

  /** A class with a field for each port. */
  record Struct(String name, List<Port> ports, List<String> fields) {
    static Struct of(String name, List<Port> ports) {
      JavaNames fields = new JavaNames();
      return new Struct(
          name, ports, ports.stream().map(port -> fields.member(port.name())).toList());
    }
  }

  JavaInterface(Machine machine, String modelName) {
    this.machine = machine;
    name = typeNames.type(modelName);
    // An enum of these names would hide, or clash with, the class that holds the code.
    List.of("Prototype", "Test").forEach(ending -> typeNames.reserve(name + ending));
    initial = Struct.of("Initial", machine.presets());
    inputs = Struct.of("Inputs", machine.inputs());
    outputs = Struct.of("Outputs", machine.outputs());
    Stream.concat(
            machine.outputs().stream().map(Port::variable), machine.layout().variables().stream())
        .filter(JavaInterface::shows)
        .forEach(this::declareEnum);
  }

  /** Whether it has labels that are the user's, and not a chart's states or events. */
  static boolean shows(Variable variable) {
    return variable.domain().isEnumeration()
        && variable.role() != Variable.Role.MODE
        && !ModelNotes.isEvent(variable);
  }

  private void declareEnum(Variable variable) {
    enums.computeIfAbsent(variable.domain().labels(), labels -> newEnum(variable.name(), labels));
  }

  /** A field's name, which must not hide a type's. */
  String newConstant(String words) {
    return typeNames.constant(words);
  }

  /** Under a name that no other type has. */
  EnumType newEnum(String words, List<String> labels) {
    return new EnumType(
        typeNames.type(words), labels, labels.stream().map(new JavaNames()::constant).toList());
  }

  String name() {
    return name;
  }

  Struct initial() {
    return initial;
  }

  Struct inputs() {
    return inputs;
  }

  Struct outputs() {
    return outputs;
  }

  Optional<EnumType> enumOf(Domain domain) {
    return Optional.ofNullable(enums.get(domain.labels()));
  }

  String typeOf(Domain domain) {
    return enumOf(domain).map(EnumType::name).orElse(typeOf(domain.type()));
  }

  static String typeOf(Type type) {
    return switch (type) {
      case BOOL -> "boolean";
      case I8, U8, I16, U16, I32 -> "int";
      case U32, I64, U64 -> "long";
      case F32 -> "float";
      case F64 -> "double";
    };
  }

  String source() {
    CodeLines out = JavaText.lines();
    String period = machine.period().map(seconds -> " A step takes " + seconds + " s.").orElse("");
    out.add("/** What the tests need of an implementation.%s */", period)
        .add("public interface %s {", name)
        .add("/** Starts a test. */\nvoid reset(Initial initial);\n")
        .add("/** Runs one step. */\nOutputs step(Inputs inputs);");
    struct(out, initial, "The state that the model leaves free.");
    struct(out, inputs, "What is given before a step.");
    struct(out, outputs, "What is read after a step.");
    for (EnumType type : enums.values()) {
      out.add("\nenum %s {", type.name());
      for (int i = 0; i < type.labels().size(); i++) {
        out.add("/** %s */\n%s,", JavaText.comment(type.labels().get(i)), type.constants().get(i));
      }
      out.add("}");
    }
    return out.add("}").toString();
  }

  private void struct(CodeLines out, Struct struct, String purpose) {
    out.add("\n/** %s */\nfinal class %s {", purpose, struct.name());
    for (int i = 0; i < struct.ports().size(); i++) {
      Port port = struct.ports().get(i);
      Domain domain = port.domain();
      boolean plain = domain.isEnumeration() || domain.type() == Type.BOOL;
      out.add("/** %s%s */", JavaText.comment(port.name()), plain ? "" : ": " + domain)
          .add("public %s %s;", typeOf(domain), struct.fields().get(i));
    }
    out.add("}");
  }
}
