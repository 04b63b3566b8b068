package org.covey.target.binding;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.Json;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.file.SealedSources;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Section;
import org.covey.target.binding.Binding.Word;

/** Keeps the binding of {@code pump.c} in {@code pump.binding.json}. */
public final class BindingFile {
  private static final String FORMAT = "1";
  private static final String ENDING = ".binding.json";
  private static final List<String> KEYS =
      List.of(
          "format",
          "comment",
          "init",
          "start",
          "step",
          "fault",
          "stubs",
          "inputs",
          "outputs",
          "initial",
          "constants");
  private static final List<String> OF_INPUTS =
      List.of("c", "call", "mask", "factor", "offset", "values");
  private static final List<String> OF_OUTPUTS =
      List.of("c", "mask", "factor", "offset", "values", "tolerance");
  private static final List<String> OF_STATE = List.of("c", "mask", "factor", "offset", "values");

  private BindingFile() {}

  public static Path beside(Path source) {
    return source.resolveSibling(ModelSource.of(source).baseName() + ENDING);
  }

  /** The C file that a binding of this name lies beside. */
  public static Optional<Path> sourceOf(Path binding) {
    String name = String.valueOf(binding.getFileName());
    return name.endsWith(ENDING)
        ? Optional.of(binding.resolveSibling(name.replace(ENDING, ".c")))
        : Optional.empty();
  }

  /** Checks the form alone; the names are checked when it is put to use. */
  public static Binding read(Path file) {
    return parse(ModelSource.of(file).text(), file);
  }

  /** Also refuses what {@link #write} would lose: a comment that is not a text. */
  static Binding readToRewrite(Path file) {
    String text = ModelSource.of(file).text();
    word(JsonNode.parse(text, file.toString()).get("comment"));
    return parse(text, file);
  }

  /** The same binding, with the places that it would have in the file. */
  static Binding placed(Binding binding, Path file) {
    return parse(text(binding), file);
  }

  private static Binding parse(String text, Path file) {
    JsonNode root = JsonNode.parse(text, file.toString());
    JsonNode format = root.get("format");
    if (!format.text().equals(FORMAT)) {
      throw new InputException(
          format.at(),
          "this Covey reads bindings that start with \"format\": "
              + FORMAT
              + "; for a later format, use a newer Covey");
    }
    requireKeys(root, KEYS);
    return new Binding(
        Word.of(root.get("comment").text()),
        word(root.get("init")),
        word(root.get("start")),
        word(root.get("step")),
        word(root.get("fault")),
        word(root.get("stubs")),
        section(root.get("inputs"), OF_INPUTS),
        section(root.get("outputs"), OF_OUTPUTS),
        section(root.get("initial"), OF_STATE),
        section(root.get("constants"), List.of("c")));
  }

  private static void requireKeys(JsonNode object, List<String> keys) {
    object
        .members()
        .forEach(
            (key, member) -> {
              if (!keys.contains(key)) {
                throw new InputException(
                    member.at(),
                    "\"" + key + "\" means nothing here; the keys are " + String.join(", ", keys));
              }
            });
  }

  private static Word word(JsonNode node) {
    if (node.isObject()) {
      throw new InputException(node.at(), "this takes a single value, in quotation marks");
    }
    return new Word(node.text(), node.at());
  }

  private static Map<String, JsonNode> members(JsonNode node) {
    if (!node.isObject() && !node.isNull()) {
      throw new InputException(node.at(), "this takes names in braces, as in {\"name\": \"…\"}");
    }
    return node.members();
  }

  private static Section section(JsonNode node, List<String> keys) {
    List<Entry> entries = new ArrayList<>();
    members(node).forEach((name, member) -> entries.add(entry(name, member, keys)));
    return new Section(entries, node.at());
  }

  private static Entry entry(String key, JsonNode node, List<String> keys) {
    Word name = new Word(key, node.at());
    if (!node.isObject()) {
      return node.isNull() ? Entry.leftOut(name) : Entry.of(name, word(node), Word.NONE, Map.of());
    }
    requireKeys(node, keys);
    Map<String, Word> values = new LinkedHashMap<>();
    members(node.get("values")).forEach((label, value) -> values.put(label, word(value)));
    return new Entry(
        name,
        false,
        word(node.get("c")),
        word(node.get("call")),
        word(node.get("mask")),
        word(node.get("factor")),
        word(node.get("offset")),
        word(node.get("tolerance")),
        values);
  }

  public static void write(Path file, Binding binding) {
    AtomicFiles.write(file, text(binding));
  }

  /** For generated code. Gives a warning that names the copy, if the file had been edited. */
  public static Optional<Problem> writeSealed(Path file, Binding binding) {
    Optional<Problem> kept =
        SealedSources.keepIfEdited(
            file,
            old -> {
              String text = ModelSource.of(old).lenientText().replace("\r", "");
              return text.equals(sealed(text.replaceFirst("\n  \"comment\": .*", "")));
            });
    AtomicFiles.write(file, sealed(text(binding)));
    return kept;
  }

  private static String sealed(String text) {
    String seal = OwnFiles.MARK + ". " + SealedSources.sealOf(text);
    return StringUtils.replaceOnce(
        text, ",\n", ",\n  " + member("comment", Json.line(seal)) + ",\n");
  }

  private static String text(Binding binding) {
    StringJoiner text = new StringJoiner(",\n  ", "{\n  ", "\n}\n");
    text.add(member("format", FORMAT));
    add(text, "comment", binding.comment());
    text.add(member("init", Json.line(binding.init().text())));
    add(text, "start", binding.start());
    text.add(member("step", Json.line(binding.step().text())));
    add(text, "fault", binding.fault());
    add(text, "stubs", binding.stubs());
    add(text, "inputs", binding.inputs());
    add(text, "outputs", binding.outputs());
    add(text, "initial", binding.initial());
    add(text, "constants", binding.constants());
    return text.toString();
  }

  private static void add(StringJoiner text, String key, Word word) {
    if (!word.isEmpty()) {
      text.add(member(key, Json.line(word.text())));
    }
  }

  private static void add(StringJoiner text, String key, Section section) {
    if (!section.entries().isEmpty()) {
      StringJoiner lines = new StringJoiner(",\n    ", "{\n    ", "\n  }");
      section.entries().forEach(entry -> lines.add(member(entry.name().text(), text(entry))));
      text.add(member(key, lines.toString()));
    }
  }

  private static String text(Entry entry) {
    Map<String, Word> words = new LinkedHashMap<>();
    words.put("call", entry.call());
    words.put("mask", entry.mask());
    words.put("factor", entry.factor());
    words.put("offset", entry.offset());
    words.put("tolerance", entry.tolerance());
    words.values().removeIf(Word::isEmpty);
    if (entry.isLeftOut() || (words.isEmpty() && entry.values().isEmpty())) {
      return entry.isLeftOut() ? "null" : Json.line(entry.c().text());
    }
    StringJoiner members = new StringJoiner(", ", "{", "}");
    if (entry.call().isEmpty() || !entry.c().isEmpty()) {
      members.add(member("c", Json.line(entry.c().text())));
    }
    words.forEach((key, word) -> members.add(member(key, value(word))));
    if (!entry.values().isEmpty()) {
      StringJoiner values = new StringJoiner(",\n      ", "{\n      ", "\n    }");
      entry.values().forEach((label, word) -> values.add(member(label, value(word))));
      members.add(member("values", values.toString()));
    }
    return members.toString();
  }

  private static String value(Word word) {
    return word.text().matches("-?(0|[1-9]\\d*)(\\.\\d+)?") ? word.text() : Json.line(word.text());
  }

  private static String member(String key, String value) {
    return Json.line(key) + ": " + value;
  }
}
