package org.covey.simulink.code;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Relation;
import org.covey.language.syntax.Spelling;

/** The {@code .covey} text that is being written. Charts and tasks run in the order of the body. */
public final class ModelScript {
  private final Namer namer = new Namer();
  private final Map<String, Kind.Labelled> enumerations = new LinkedHashMap<>();
  private final Map<String, String> tables = new HashMap<>();
  private final LineBuffer constants = new LineBuffer();
  private final LineBuffer ports = new LineBuffer();
  private final LineBuffer variables = new LineBuffer();
  private final LineBuffer body = new LineBuffer();
  private final LineBuffer goals = new LineBuffer();
  private final LineBuffer functions = new LineBuffer();
  private final Map<String, String> formulas = new HashMap<>();
  private final LineBuffer formulaDefinitions = new LineBuffer();
  private final BlockMap map = new BlockMap();

  /** For each line of a part, the path of its block. */
  private final ListMultimap<LineBuffer, String> origins = ArrayListMultimap.create();

  private String origin = "";
  private boolean afterParagraph;

  static String numbersOf(Kind.Labelled kind) {
    return Spelling.quote(kind.name() + " numbers");
  }

  static String labelFunctionOf(Kind.Labelled kind) {
    return Spelling.quote(kind.name() + " from number");
  }

  public Namer namer() {
    return namer;
  }

  public Kind.Labelled declare(Kind.Labelled enumeration) {
    return enumerations.computeIfAbsent(enumeration.name(), name -> enumeration);
  }

  /** The name of a constant array with these items. */
  public String table(String hint, Tensor items) {
    if (!items.array().isEmpty()) {
      return items.array();
    }
    return tables.computeIfAbsent(
        items.typeText() + " = " + items.text(),
        definition -> {
          String name = namer.plain(hint);
          constants.add("const " + name + ": " + definition);
          return name;
        });
  }

  /** Declares a variable that starts at the constant. */
  public static Tensor declare(String keyword, String name, Tensor initial, LineBuffer where) {
    boolean isZero = initial.isUniform() && Long.valueOf(0).equals(initial.get(0).bits());
    String value = initial.isUniform() ? initial.get(0).brief().text() : initial.text();
    where.add(
        keyword
            + " "
            + Spelling.quote(name)
            + ": "
            + initial.typeText()
            + (isZero ? "" : " = " + value));
    return initial.in(name, SlTerm.Nature.ASSIGNABLE);
  }

  /** State that every part of the model can use. */
  public Datum variable(String hint, Datum initial) {
    return initial.mapLeaves(
        hint, (name, tensor) -> declare("local", namer.plain(name), tensor, variables));
  }

  /** Calls a function that computes the formula, which may then read its operands many times. */
  public SlTerm formula(String hint, Function<List<SlTerm>, SlTerm> formula, SlTerm... operands) {
    if (Stream.of(operands).allMatch(SlTerm::isConstant)) {
      return formula.apply(List.of(operands));
    }
    // Names with spaces take none away from the model's own signals.
    Namer inner = namer.inner();
    List<SlTerm> parameters = new ArrayList<>();
    for (SlTerm operand : operands) {
      parameters.add(
          SlTerm.named(inner.exact("operand " + (parameters.size() + 1)), operand.kind()));
    }
    SlTerm result = formula.apply(parameters);
    String definition =
        parameters.stream()
                .map(p -> p.text() + ": " + p.kind().text())
                .collect(Collectors.joining(", ", "(", "): "))
            + result.kind().text()
            + " {\n  return "
            + result.text()
            + "\n}";
    String name =
        formulas.computeIfAbsent(
            definition,
            unused -> {
              String own = Spelling.quote(namer.exact(hint + " of"));
              map.noteFormula(own);
              formulaDefinitions.paragraph(new LineBuffer().add("function " + own + definition));
              return own;
            });
    return SlTerms.call(
        name, result.kind(), Stream.of(operands).map(SlTerm::brief).toArray(SlTerm[]::new));
  }

  /** What the work writes belongs to the block with this path. */
  public <T> T writingFor(String path, Supplier<T> work) {
    String outer = origin;
    noteOrigins(path);
    try {
      return work.get();
    } finally {
      noteOrigins(outer);
    }
  }

  public String origin() {
    return origin;
  }

  private List<LineBuffer> parts() {
    return List.of(constants, ports, variables, body, functions, formulaDefinitions);
  }

  private void noteOrigins(String next) {
    for (LineBuffer part : parts()) {
      origins.putAll(
          part, Collections.nCopies(part.all().size() - origins.get(part).size(), origin));
    }
    origin = next;
  }

  /** A decision to cover, which belongs to the block being written wherever it ends up. */
  public SlTerm choose(SlTerm condition, SlTerm ifTrue, SlTerm ifFalse) {
    return SlTerms.choose(map.mark(condition, origin), ifTrue, ifFalse);
  }

  /** A result of the block being written, which is to become part of its reader's text. */
  public SlTerm passedOn(SlTerm value) {
    return map.markValue(value, origin);
  }

  /** Text on one line that leads back to the block, wherever it ends up. */
  public String belongingTo(String path, String text) {
    return map.mark(text, path);
  }

  /** The statements that state the goals of blocks. They run last in a step. */
  public LineBuffer goals() {
    return goals;
  }

  /** It is filled by {@link #text}. */
  public BlockMap map() {
    return map;
  }

  public LineBuffer ports() {
    return ports;
  }

  public void addLine(String line) {
    if (afterParagraph) {
      body.paragraph(new LineBuffer().add(line));
    } else {
      body.add(line);
    }
    afterParagraph = false;
  }

  public void addParagraph(LineBuffer paragraph) {
    body.paragraph(paragraph);
    afterParagraph = true;
  }

  public LineBuffer functions() {
    return functions;
  }

  public String text(String header) {
    if (!goals.isEmpty()) {
      addParagraph(
          new LineBuffer().braced("task " + Spelling.quote(namer.exact("block goals")), goals));
    }
    noteOrigins("");
    String code = parts().stream().map(LineBuffer::toString).collect(Collectors.joining());
    LineBuffer types = new LineBuffer();
    enumerations.values().forEach(kind -> define(kind, code, types));
    LineBuffer printed = new LineBuffer();
    new LineBuffer()
        .add(header)
        .paragraph(types)
        .all()
        .forEach(line -> printed.all().add(map.print(line, "")));
    for (LineBuffer part : parts()) {
      if (!part.isEmpty()) {
        printed.all().add(map.print("", ""));
      }
      Streams.forEachPair(
          part.all().stream(),
          origins.get(part).stream(),
          (line, path) -> printed.all().add(map.print(line, path)));
    }
    return printed + "\n";
  }

  private static void define(Kind.Labelled kind, String code, LineBuffer types) {
    types.add(
        kind.labels().stream()
            .map(Spelling::quote)
            .collect(Collectors.joining(", ", "enum " + kind.text() + " { ", " }")));
    if (code.contains(numbersOf(kind))) {
      types.add(
          "const " + numbersOf(kind) + ": int32[" + kind.values().size() + "] = " + kind.values());
    }
    if (code.contains(labelFunctionOf(kind))) {
      // Simulink stops at a number that no member has; so does the range of 'known'.
      SlTerm number = SlTerm.named("n", Kinds.INT32);
      SlTerm label = SlTerm.constant(kind, 0);
      SlTerm known = SlTerm.truth(false);
      for (int i = 0; i < kind.values().size(); i++) {
        SlTerm matches = SlTerms.compare(Relation.EQ, number, SlTerm.integer(kind.values().get(i)));
        label = i == 0 ? label : SlTerms.select(matches, SlTerm.constant(kind, i), label);
        known = SlTerms.or(known, matches);
      }
      LineBuffer steps =
          new LineBuffer()
              .add("var known: 1..1 = int32(" + known.text() + ")")
              .add("return " + label.text());
      types.braced("function " + labelFunctionOf(kind) + "(n: int32): " + kind.text(), steps);
    }
  }
}
