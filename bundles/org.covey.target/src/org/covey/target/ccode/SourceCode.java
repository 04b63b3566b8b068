package org.covey.target.ccode;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.target.readable.CodeLines;
import org.covey.target.readable.LabelTypes;
import org.covey.target.readable.ReadableProgram;
import org.covey.target.readable.StatementLists;

/** Writes {@code NAME.c}. */
final class SourceCode {
  private static final Pattern USES_MATH =
      Pattern.compile(
          "\\b(NAN|INFINITY)\\b|\\b(" + String.join("|", RuntimeHelpers.MATH) + ")f?\\(");

  private final CodeUnit unit;
  private final ReadableProgram program;
  private final CodeNames names;
  private final Machine machine;

  SourceCode(CodeUnit unit) {
    this.unit = unit;
    program = unit.program();
    names = unit.names();
    machine = program.machine();
  }

  /** The header is as an {@code #include} names it. */
  String text(String header) {
    CodeLines prototypes = new CodeLines(4);
    CodeLines functions = new CodeLines(4);
    init(functions);
    step(functions);
    for (Procedure procedure : program.procedures()) {
      FunctionCode function = new FunctionCode(unit, procedure);
      prototypes.addAll(List.of(function.signature() + ";"));
      functions.add("").addAll(function.definition());
    }
    // Only now is it known which helpers are called.
    CodeLines rest = new CodeLines(4);
    settings(rest);
    constants(rest);
    unit.helpers()
        .definitions()
        .forEach(helper -> rest.add("").addAll(helper.lines().map(String::strip).toList()));
    String code = rest + (program.procedures().isEmpty() ? "" : "\n") + prototypes + functions;
    return "#include "
        + header
        + "\n"
        + (USES_MATH.matcher(code).find() ? "\n#include <math.h>\n" : "")
        + code;
  }

  private void settings(CodeLines out) {
    if (program.has(Stmt.Print.class::isInstance)) {
      out.add(
              "\n/* The model's print. Define it as another function like printf to send that elsewhere. */")
          .add("#ifndef %1$s\n#include <stdio.h>\n#define %1$s printf\n#endif", names.own("PRINT"));
    }
    if (unit.countsWork()) {
      limit(
          "The most loop passes and recursive calls in a step. You may lower it.",
          "MAX_WORK",
          Limits.WORK_PER_STEP + "u",
          out);
    }
    if (names.faults().containsKey(Limits.TOO_DEEP)) {
      limit(
          "The most recursive calls under way at once. Lower it to what your stack holds.",
          "MAX_DEPTH",
          Integer.toString(Limits.RECURSION_DEPTH),
          out);
    }
    if (!names.macros().isEmpty()) {
      out.add(
          "\n/* The model's constants. What is computed from constants alone stands as a number. */");
      names.macros().forEach((macro, value) -> out.add("#define %s %s", macro, value));
    }
    if (unit.labels().hasPathResults(program)) {
      HeaderCode.enumeration(names.enumOf(LabelTypes.PATH_RESULT).orElseThrow(), out);
    }
  }

  private void limit(String purpose, String macro, String value, CodeLines out) {
    out.add(
        "\n/* %s */\n#ifndef %2$s\n#define %2$s %3$s\n#endif", purpose, names.own(macro), value);
  }

  private void constants(CodeLines out) {
    for (Variable table : program.variables()) {
      if (table.role() == Variable.Role.CONSTANT) {
        out.add("")
            .addAll(initialiser("static const " + names.declared(table) + " = ", table, ";"));
      }
    }
  }

  /** Each row of a table gets a line. */
  private List<String> initialiser(String before, Variable variable, String after) {
    List<String> items =
        IntStream.range(0, variable.length())
            .mapToObj(element -> names.valueOf(variable, startOf(variable, element)))
            .toList();
    List<Integer> shape = variable.shape();
    for (int dimension = shape.size() - 1; dimension >= (shape.size() > 1 ? 1 : 0); dimension--) {
      items =
          Lists.partition(items, shape.get(dimension)).stream()
              .map(row -> "{" + String.join(", ", row) + "}")
              .toList();
    }
    if (shape.size() <= 1) {
      return List.of(before + items.get(0) + after);
    }
    List<String> lines = new ArrayList<>(List.of(before + "{"));
    items.forEach(row -> lines.add(row + ","));
    lines.add("}" + after);
    return lines;
  }

  private static long startOf(Variable variable, int element) {
    return variable.startsFree() ? variable.domain().simplest() : variable.initial(element);
  }

  private void init(CodeLines out) {
    List<String> members = new ArrayList<>();
    for (Variable variable : program.variables()) {
      if (variable.role() != Variable.Role.CONSTANT
          && IntStream.range(0, variable.length())
              .anyMatch(element -> startOf(variable, element) != 0)) {
        members.addAll(initialiser("." + names.of(variable) + " = ", variable, ","));
      }
    }
    out.add("\n%s\n{", HeaderCode.signature("init", names));
    if (members.isEmpty()) {
      out.add("*self = (%s) {0};", names.own("instance"));
    } else {
      out.add("/* Whatever is not named starts at zero. */\n*self = (%s) {", names.own("instance"))
          .addAll(members)
          .add("};");
    }
    if (program.resetTouchesPresets()) {
      out.add("return %s;\n}\n\n%s\n{", names.own("OK"), HeaderCode.signature("start", names));
    }
    finish(machine.reset(), out);
  }

  private void step(CodeLines out) {
    out.add("\n%s\n{", HeaderCode.signature("step", names));
    List<Variable> zeroed = program.zeroedInEachStep();
    if (unit.canFault()) {
      out.add("if (%1$s != %2$s) {\nreturn %1$s;\n}", unit.status(), names.own("OK"));
    } else if (zeroed.isEmpty() && !unit.needsInstance(machine.step())) {
      out.add("(void) self;");
    }
    if (unit.countsWork()) {
      out.add("self->%s = 0;", names.own("work"));
    }
    zeroed.forEach(variable -> zero(variable, out));
    finish(machine.step(), out);
  }

  private void zero(Variable variable, CodeLines out) {
    StringBuilder element = new StringBuilder("self->" + names.of(variable));
    for (int dimension = 0; dimension < variable.shape().size(); dimension++) {
      String index = dimension == 0 ? "i" : "i" + (dimension + 1);
      out.add(
          "for (int32_t %1$s = 0; %1$s < %2$s; %1$s++) {", index, variable.shape().get(dimension));
      element.append('[').append(index).append(']');
    }
    out.add(
        "%s = %s;%s", element, names.valueOf(variable, 0), "\n}".repeat(variable.shape().size()));
  }

  private void finish(Procedure entry, CodeLines out) {
    out.addAll(new FunctionCode(unit, entry).lines());
    if (StatementLists.completes(program.body(entry))) {
      out.add("return %s;", unit.status());
    }
    out.add("}");
  }
}
