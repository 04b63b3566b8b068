package org.covey.target.ccode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.Helper;
import org.covey.target.readable.LabelTypes;
import org.covey.target.readable.ModelNotes;
import org.covey.target.readable.ReadableProgram;

/**
 * What everything of a model is called in its C. Each name of the header starts with the model's.
 */
final class CodeNames {
  /** C99 tells 31 characters of a public function's name apart. */
  private static final int LONGEST_PREFIX = 25;

  private static final int WORDS_OF_A_FAULT = 8;

  /** An enum of the header, or that of the searches' results. */
  record Enumeration(String name, String purpose, List<String> constants) {}

  private final ReadableProgram program;
  private final ModelNotes notes;
  private final String prefix;
  private final IdentifierScope file = new IdentifierScope(null);
  private final Map<String, String> fixed = new HashMap<>();
  private final Map<Object, String> names = new HashMap<>();
  private final Map<Object, Enumeration> enums = new LinkedHashMap<>();
  private final Map<String, String> faults = new LinkedHashMap<>();
  private final IdentifierScope members = new IdentifierScope(null);

  /** By the name of a constant and its text, as one constant may be a number of several types. */
  private final Map<List<String>, String> macros = new HashMap<>();

  private final Map<String, String> used = new TreeMap<>();
  private final Enumeration pathResult;

  CodeNames(ReadableProgram program, ModelNotes notes, String modelName) {
    this.program = program;
    this.notes = notes;
    prefix =
        StringUtils.stripEnd(
            StringUtils.left(IdentifierScope.plain(modelName), LONGEST_PREFIX), "_");
    RuntimeHelpers.names().forEach(file::reserve);
    List.of("init", "start", "step", "instance", "status")
        .forEach(word -> fixed.put(word, file.claim(prefix + " " + word)));
    List.of("H", "OK", "STOPPED", "PRINT", "MAX_WORK", "MAX_DEPTH")
        .forEach(word -> fixed.put(word, constant(word)));
    pathResult =
        new Enumeration(
            file.claim("path result"),
            "How a search along transitions ended: with no path, with one that was taken, or at a junction without exits.",
            LabelTypes.PATH_RESULT.domain().labels().stream()
                .map(label -> file.claim("PATH " + label))
                .toList());
    nameVariables();
    for (Procedure procedure : program.procedures()) {
      // The user's own name could be one of the library's.
      names.put(
          procedure,
          file.claim(
              (procedure.duty() == Procedure.Duty.OTHER || procedure.duty() == Procedure.Duty.COLUMN
                      ? prefix + " "
                      : "")
                  + notes.nameOf(procedure)));
    }
    program
        .withEntries()
        .forEach(procedure -> Trees.forEach(program.body(procedure), this::nameWithin));
  }

  private String constant(String words) {
    return file.claim(prefix.toUpperCase(Locale.ROOT) + " " + words);
  }

  /**
   * A name goes to a port first, and to one that is a C identifier as it stands before any other.
   */
  private void nameVariables() {
    List.of("H", "PRINT", "MAX_WORK", "MAX_DEPTH").forEach(macro -> members.reserve(own(macro)));
    Set<Variable> outputs =
        program.machine().outputs().stream().map(Port::variable).collect(Collectors.toSet());
    Set<String> inputs =
        program.machine().inputs().stream().map(Port::name).collect(Collectors.toSet());
    List<Variable> ranked = new ArrayList<>(program.variables());
    ranked.sort(
        Comparator.comparing((Variable each) -> !each.role().isInput() && !outputs.contains(each))
            .thenComparing(each -> !IdentifierScope.plain(each.name()).equals(each.name())));
    for (Variable variable : ranked) {
      // What is entered is held under the name of its input.
      boolean isHeld = variable.role().isState() && inputs.contains(variable.name());
      String words = ModelNotes.nameOf(variable) + (isHeld ? " held" : "");
      names.put(
          variable,
          variable.role() == Variable.Role.CONSTANT
              ? file.claim(prefix + " " + words)
              : members.claim(words));
    }
    List.of("fault", "work").forEach(word -> fixed.put(word, members.claim(word)));
    Stream.of(ranked.stream().filter(outputs::contains).toList(), ranked, program.labelled())
        .flatMap(List::stream)
        .filter(ReadableProgram::isEnumeration)
        .forEach(this::nameEnum);
  }

  private void nameEnum(Variable variable) {
    enums.computeIfAbsent(
        notes.enumKeyOf(variable),
        key ->
            new Enumeration(
                file.claim(prefix + " " + notes.typeNameOf(variable)),
                notes.typePurposeOf(variable),
                IntStream.range(0, variable.domain().labels().size())
                    .mapToObj(value -> constant(notes.labelOf(variable, value)))
                    .toList()));
  }

  private void nameWithin(Node node) {
    if (node instanceof Expr.Const c && !c.name().isEmpty()) {
      macros.computeIfAbsent(
          List.of(c.name(), CodeTerm.literal(c.type(), c.value()).toString()),
          key -> macro(c.name()));
    } else if (node instanceof Stmt.Fail fail) {
      faults.computeIfAbsent(fail.message(), this::faultNamed);
    } else if (program.helpers().helperOf(node).filter(Helper::isCheck).isPresent()) {
      if (program.helpers().is(Helper.DESCEND, node)) {
        faults.computeIfAbsent(Limits.ENDLESS, this::faultNamed);
      }
      faults.computeIfAbsent(program.helpers().faultOf((Expr.Call) node), this::faultNamed);
    }
  }

  private String macro(String words) {
    String name = constant(words);
    return members.isTaken(name) ? macro(words) : name;
  }

  /** A number, by the name of the model's constant if it is one. */
  CodeTerm of(Expr.Const c) {
    CodeTerm number = CodeTerm.literal(c.type(), c.value());
    String macro = macros.get(List.of(c.name(), number.toString()));
    if (macro == null) {
      return number;
    }
    used.putIfAbsent(
        macro,
        number.text().binding() == ExprText.Binding.ATOM ? number.toString() : "(" + number + ")");
    return new CodeTerm(ExprText.atom(macro), number.type(), number.isLiteral());
  }

  /** The text of each macro that the code has named so far. */
  Map<String, String> macros() {
    return used;
  }

  private String faultNamed(String message) {
    String gist =
        message.equals(Limits.ENDLESS)
            ? "step does not end"
            : message.equals(Limits.TOO_DEEP)
                ? "recursion too deep"
                : message
                    .replaceFirst("^(the|a) ", "")
                    .replaceFirst(", which has .*|(?<=its range) .*", "");
    return constant(
        "FAULT "
            + Stream.of(gist.split(" ")).limit(WORDS_OF_A_FAULT).collect(Collectors.joining(" ")));
  }

  /** One of the names that every model's code may have, by its word: {@code init}, {@code OK}. */
  String own(String word) {
    return Objects.requireNonNull(fixed.get(word), word);
  }

  /** A member of the instance, or a constant table. */
  String of(Variable variable) {
    return Objects.requireNonNull(names.get(variable), variable.name());
  }

  String of(Procedure procedure) {
    return Objects.requireNonNull(names.get(procedure), procedure.name());
  }

  /** The status for each message. */
  Map<String, String> faults() {
    return faults;
  }

  String faultOf(String message) {
    return Objects.requireNonNull(faults.get(message), message);
  }

  List<Enumeration> enums() {
    return List.copyOf(enums.values());
  }

  Optional<Enumeration> enumOf(Variable variable) {
    if (variable.equals(LabelTypes.PATH_RESULT)) {
      return Optional.of(pathResult);
    }
    return ReadableProgram.isEnumeration(variable)
        ? Optional.ofNullable(enums.get(notes.enumKeyOf(variable)))
        : Optional.empty();
  }

  String typeOf(Variable variable) {
    return enumOf(variable)
        .map(Enumeration::name)
        .orElse(CodeTerm.nameOf(program.storageOf(variable)));
  }

  /** Of a local or a result, which may have the enum of a variable. */
  String typeOf(Optional<Variable> labelled, Type type) {
    return labelled.map(this::typeOf).orElse(CodeTerm.nameOf(type));
  }

  /** As in a declaration, with the dimensions. */
  String declared(Variable variable) {
    return typeOf(variable)
        + " "
        + of(variable)
        + variable.shape().stream().map(size -> "[" + size + "]").collect(Collectors.joining());
  }

  /** A value of the variable, by its label if it has one. */
  String valueOf(Variable variable, long value) {
    return enumOf(variable)
        .filter(type -> variable.domain().contains(value))
        .map(type -> type.constants().get((int) value))
        .orElseGet(() -> CodeTerm.literal(variable.type(), value).toString());
  }

  /** For the locals and labels of one function. */
  IdentifierScope newScope() {
    return new IdentifierScope(file);
  }
}
