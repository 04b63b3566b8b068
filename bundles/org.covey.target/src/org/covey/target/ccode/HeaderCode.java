package org.covey.target.ccode;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.target.readable.CodeLines;

/** Writes {@code NAME.h}: the types, the instance, and the functions that a program calls. */
final class HeaderCode {
  private static final String FRAME =
      """
      #ifndef %1$s
      #define %1$s

      #include <stdbool.h>
      #include <stdint.h>

      #ifdef __cplusplus
      extern "C" {
      #endif
      %2$s
      #ifdef __cplusplus
      }
      #endif

      #endif
      """;

  private final CodeUnit unit;
  private final CodeNames names;
  private final Machine machine;
  private final CodeLines out = new CodeLines(4);

  HeaderCode(CodeUnit unit) {
    this.unit = unit;
    names = unit.names();
    machine = unit.program().machine();
  }

  String text() {
    status();
    names.enums().forEach(type -> enumeration(type, out));
    instance();
    functions();
    return FRAME.formatted(names.own("H"), out);
  }

  private void status() {
    out.add("\n/* What init and step return. */\ntypedef enum {\n%s,", names.own("OK"));
    if (unit.stops()) {
      out.add(
          "%s, /* The controller's stop condition holds. The outputs count. */",
          names.own("STOPPED"));
    }
    names
        .faults()
        .forEach((message, constant) -> out.add("%s, %s", constant, CodeUnit.comment(message)));
    out.add("} %s;", names.own("status"));
  }

  static void enumeration(CodeNames.Enumeration type, CodeLines out) {
    out.addAll(List.of("", CodeUnit.comment(type.purpose()), "typedef enum {"));
    type.constants().forEach(constant -> out.add("%s,", constant));
    out.add("} %s;", type.name());
  }

  private void instance() {
    Set<Variable> outputs =
        machine.outputs().stream()
            .map(Port::variable)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<Variable> rest =
        unit.program().variables().stream()
            .filter(variable -> !outputs.contains(variable))
            .toList();
    List<String> lines = new ArrayList<>();
    members(
        "Inputs: set them before each step. The step leaves them as they are.",
        rest.stream().filter(each -> each.role().isInput()),
        lines);
    members("Outputs: read them after each step.", outputs.stream(), lines);
    members(
        "State, kept from step to step.",
        rest.stream().filter(each -> each.role().isState()),
        lines);
    members(
        "Worked out afresh in each step.",
        rest.stream().filter(each -> each.role() == Variable.Role.SCRATCH),
        lines);
    if (unit.canFault() || lines.isEmpty()) {
      lines.addAll(
          List.of(
              "",
              "/* The first fault since init. */",
              names.own("status") + " " + names.own("fault") + ";"));
    }
    if (unit.countsWork()) {
      lines.addAll(
          List.of(
              "/* The loop passes and recursive calls of this step. */",
              "uint32_t " + names.own("work") + ";"));
    }
    out.add("\n/* One instance of the model. Instances share nothing. */\ntypedef struct {");
    lines.stream().skip(1).forEach(line -> out.add("%s", line));
    out.add("} %s;", names.own("instance"));
  }

  private void members(String heading, Stream<Variable> variables, List<String> lines) {
    List<String> own =
        variables.map(variable -> names.declared(variable) + ";" + remark(variable)).toList();
    if (!own.isEmpty()) {
      lines.addAll(List.of("", CodeUnit.comment(heading)));
      lines.addAll(own);
    }
  }

  private String remark(Variable variable) {
    List<String> facts = new ArrayList<>();
    Domain domain = variable.domain();
    if (!names.of(variable).equals(variable.name().replaceAll("[ .(]", "_").replace(")", ""))) {
      facts.add(variable.name());
    }
    String block = variable.at().block();
    if (!block.isEmpty() && !block.equals(variable.name())) {
      facts.add("of " + block);
    }
    if (variable.role() == Variable.Role.EVENT) {
      facts.add("event: true in each step in which it fires");
    } else if (variable.role() != Variable.Role.TIMER
        && !domain.isEnumeration()
        && !domain.equals(Domain.of(variable.type()))) {
      facts.add(domain.toString());
    }
    if (variable.startsFree()) {
      facts.add("may start at any value");
    }
    return facts.isEmpty() ? "" : " " + CodeUnit.comment(String.join("; ", facts));
  }

  private void functions() {
    boolean hasStart = unit.program().resetTouchesPresets();
    String presets =
        machine.presets().isEmpty()
            ? ""
            : " Then set what may start at any value"
                + (hasStart ? ", and call " + names.own("start") + "." : ".");
    declare(
        "init", "Puts the instance into the model's first state, with every input at 0." + presets);
    if (hasStart) {
      declare("start", "Does what the model does before its first step.");
    }
    String period =
        machine
            .period()
            .map(seconds -> " Call it every " + seconds.toPlainString() + " s.")
            .orElse("");
    String faults =
        unit.canFault()
            ? " After a fault the outputs mean nothing, and each step returns that fault until the next init."
            : "";
    declare("step", "Runs one step." + period + faults);
  }

  private void declare(String function, String purpose) {
    out.addAll(List.of("", CodeUnit.comment(purpose), signature(function, names) + ";"));
  }

  static String signature(String function, CodeNames names) {
    return "%s %s(%s *self)"
        .formatted(names.own("status"), names.own(function), names.own("instance"));
  }
}
