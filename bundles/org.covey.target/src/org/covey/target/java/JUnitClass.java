package org.covey.target.java;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestReader;
import org.covey.suite.TestScript;
import org.covey.suite.ToleranceBand;
import org.covey.target.readable.CodeLines;

/** A JUnit 5 class that holds a suite's rows and replays them through the interface. */
final class JUnitClass {
  /** Well below the 64 KB of a string constant. */
  private static final int CHARACTERS_PER_BLOCK = 30_000;

  private static final String REPLAY =
      """

      /** Each row is a count of steps, their inputs, and the outputs that each must give. */
      private void replay(String initial, String... blocks) {
      %1$s implementation = newImplementation();
      implementation.reset(initial(initial.split(", ")));
      long step = 0;
      for (String block : blocks) {
      for (String row : block.split("\\n")) {
      String[] cells = row.split(", ");
      for (long left = Long.parseLong(cells[0]); left > 0; left--) {
      step++;
      check(cells, implementation.step(inputs(cells)), step);
      }
      }
      }
      }""";

  private final JavaInterface api;
  private final CodeLines out = JavaText.lines();
  private final BitSet tolerant = new BitSet();
  private final JavaNames methods =
      new JavaNames("replay", "check", "initial", "inputs", "tolerance", "newImplementation");

  /** Without a prototype to run on, the class is abstract. */
  JUnitClass(JavaInterface api, boolean hasPrototype) {
    this.api = api;
    out.add("import static org.junit.jupiter.api.Assertions.assertEquals;\n")
        .add("import org.junit.jupiter.api.DisplayName;\nimport org.junit.jupiter.api.Test;\n")
        .add(
            "/** To test an implementation, extend this class and override {@link #newImplementation}. */")
        .add("public %sclass %sTest {", hasPrototype ? "" : "abstract ", api.name());
    if (hasPrototype) {
      out.add("protected %1$s newImplementation() {\nreturn new %1$sPrototype();\n}", api.name());
    } else {
      out.add("protected abstract %s newImplementation();", api.name());
    }
    out.add("\n/** How far a floating-point output may be from its expected value. */")
        .add("protected double tolerance() {\nreturn 0;\n}");
  }

  void addTest(SuiteFolder folder, TestEntry test, Machine machine) {
    List<Long> presets = folder.stimulus(test, machine).presets();
    out.add("");
    test.caveats().forEach(caveat -> out.add("// This test %s.", JavaText.comment(caveat)));
    if (!test.fault().isEmpty()) {
      out.add(
          "// The step after these is a fault of the model: %s.", JavaText.comment(test.fault()));
    }
    out.add(
        "@Test\n@DisplayName(%s)\nvoid %s() {",
        JavaText.literal(test.name()), methods.member("test " + test.name()));
    List<String> initial =
        IntStream.range(0, presets.size())
            .mapToObj(i -> cell(machine.presets().get(i), presets.get(i)))
            .toList();
    out.add(
        "// %s",
        String.join(
            ", ",
            Stream.of(List.of("repeat"), api.inputs().fields(), api.outputs().fields())
                .flatMap(List::stream)
                .toList()));
    List<String> arguments = new ArrayList<>(List.of('"' + String.join(", ", initial) + '"'));
    blocks(folder, test, machine).forEach(block -> arguments.add("\"\"\"\n" + block + "\"\"\""));
    out.add("replay(%s);\n}", String.join(", ", arguments));
  }

  private List<String> blocks(SuiteFolder folder, TestEntry test, Machine machine) {
    List<StringBuilder> blocks = new ArrayList<>();
    try (TestScript script = new TestScript(folder, test, machine)) {
      for (TestReader.Row row = script.nextRow(); row != null; row = script.nextRow()) {
        if (blocks.isEmpty() || blocks.get(blocks.size() - 1).length() > CHARACTERS_PER_BLOCK) {
          blocks.add(new StringBuilder());
        }
        blocks.get(blocks.size() - 1).append(row.hold().repeat() + line(row, machine) + "\n");
      }
    }
    return blocks.stream().map(String::valueOf).toList();
  }

  private String line(TestReader.Row row, Machine machine) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < machine.inputs().size(); i++) {
      line.append(", ").append(cell(machine.inputs().get(i), row.hold().inputs()[i]));
    }
    for (int i = 0; i < machine.outputs().size(); i++) {
      line.append(", ")
          .append(row.checked().get(i) ? expected(row, i, machine.outputs().get(i)) : "-");
    }
    return line.toString();
  }

  /** With a tolerance, the value stands between the least and the greatest that pass. */
  private String expected(TestReader.Row row, int output, Port port) {
    String value = cell(port, row.expected()[output]);
    if (row.tolerance(output).isNone()) {
      return value;
    }
    tolerant.set(output);
    ToleranceBand band = row.tolerance(output).window(port.domain().type(), row.expected()[output]);
    Domain bounds = Domain.of(band.type());
    return String.join("..", bounds.format(band.low()), value, bounds.format(band.high()));
  }

  private String cell(Port port, long value) {
    Domain domain = port.domain();
    return api.enumOf(domain)
        .map(type -> type.constants().get((int) (value - domain.low())))
        .orElseGet(
            () -> domain.type() == Type.BOOL ? Boolean.toString(value != 0) : domain.format(value));
  }

  String source() {
    out.add(REPLAY, api.name());
    parser("initial", api.initial(), 0);
    parser("inputs", api.inputs(), 1);
    out.add("\nprivate void check(String[] cells, %s.Outputs actual, long step) {", api.name());
    JavaInterface.Struct outputs = api.outputs();
    for (int i = 0; i < outputs.ports().size(); i++) {
      Port port = outputs.ports().get(i);
      int column = 1 + api.inputs().ports().size() + i;
      String actual = "actual." + outputs.fields().get(i);
      out.add("if (!cells[%d].equals(\"-\")) {", column);
      if (tolerant.get(i)) {
        out.add("String[] band = cells[%d].split(\"[.][.]\");", column)
            .add("if (band.length == 1 || !(%s)) {", isInBand(port.domain().type(), actual));
      }
      out.add(
          "assertEquals(%s, %s, %s() -> \"step \" + step + %s);\n}%s",
          parsed(port, tolerant.get(i) ? "band[band.length / 2]" : "cells[" + column + "]"),
          actual,
          port.domain().type().isFloat() ? "tolerance(), " : "",
          JavaText.literal(": " + port.name()),
          tolerant.get(i) ? "\n}" : "");
    }
    return out.add("}\n}").toString();
  }

  private static String isInBand(Type type, String actual) {
    String atMost = type == Type.U64 ? "Long.compareUnsigned(%s, %s) <= 0" : "%s <= %s";
    String parser = parserOf(type.isFloat() || type == Type.U64 ? type : Type.I64);
    return atMost.formatted(parser + "(band[0])", actual)
        + " && "
        + atMost.formatted(actual, parser + "(band[2])");
  }

  private void parser(String method, JavaInterface.Struct struct, int firstColumn) {
    String type = api.name() + "." + struct.name();
    out.add(
        "\nprivate static %1$s %2$s(String[] cells) {\n%1$s values = new %1$s();", type, method);
    for (int i = 0; i < struct.ports().size(); i++) {
      out.add(
          "values.%s = %s;",
          struct.fields().get(i),
          parsed(struct.ports().get(i), "cells[" + (firstColumn + i) + "]"));
    }
    out.add("return values;\n}");
  }

  private static String parserOf(Type type) {
    return switch (type) {
      case BOOL -> "Boolean.parseBoolean";
      case I8, U8, I16, U16, I32 -> "Integer.parseInt";
      case U32, I64 -> "Long.parseLong";
      case U64 -> "Long.parseUnsignedLong";
      case F32 -> "Float.parseFloat";
      case F64 -> "Double.parseDouble";
    };
  }

  private String parsed(Port port, String cell) {
    return api.enumOf(port.domain())
            .map(type -> api.name() + "." + type.name() + ".valueOf")
            .orElse(parserOf(port.domain().type()))
        + "("
        + cell
        + ")";
  }
}
