package org.covey.target.ccode;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Type;
import org.covey.core.notation.ExprText;
import org.covey.target.harness.CText;

/**
 * The small static functions behind checks and wrapping arithmetic. They stand in {@code
 * helpers.c}, and a model's code gets those that it calls.
 */
final class RuntimeHelpers {
  /** A section starts with its name, and perhaps the kind of type that it is for. */
  private static final Pattern SECTION = Pattern.compile("(?m)^//== (.*)\\n");

  private static final Map<String, String> TEMPLATES = templates();

  /** The functions of {@code math.h} that the code may call, each also with an {@code f}. */
  static final List<String> MATH =
      List.of(
          "fabs", "floor", "ceil", "trunc", "round", "sqrt", "sin", "cos", "tan", "asin", "acos",
          "atan", "sinh", "cosh", "tanh", "exp", "log", "log10", "pow", "atan2", "fmod");

  private final CodeNames names;
  private final Map<String, String> definitions = new LinkedHashMap<>();

  RuntimeHelpers(CodeNames names) {
    this.names = names;
  }

  private static Map<String, String> templates() {
    String text = CText.resource(RuntimeHelpers.class, "helpers.c").replace("\r", "");
    List<String> bodies = Splitter.on(SECTION).splitToList(text);
    Map<String, String> templates = new LinkedHashMap<>();
    SECTION
        .matcher(text)
        .results()
        .forEach(head -> templates.put(head.group(1), bodies.get(templates.size() + 1).strip()));
    return templates;
  }

  /** All that a function's code may name beside the model's own things. */
  static List<String> names() {
    List<String> all = new ArrayList<>(List.of("self", "printf"));
    MATH.forEach(function -> all.addAll(List.of(function, function + "f")));
    for (String section : TEMPLATES.keySet()) {
      String name = StringUtils.substringBefore(section, " ");
      if (TEMPLATES.getOrDefault(section, "").contains(" NAME(")) {
        Stream.of(Type.values()).forEach(type -> all.add(typed(name, type)));
      } else {
        all.add(name);
      }
    }
    return all;
  }

  private static String typed(String name, Type type) {
    return name + "_" + type.name().toLowerCase(Locale.ROOT);
  }

  /** A call of a helper that takes and gives this type. */
  CodeTerm integer(String helper, Type type, CodeTerm... arguments) {
    return new CodeTerm(
        ExprText.call(
            use(helper, type), Stream.of(arguments).map(each -> each.stored(type)).toArray()),
        type);
  }

  /** Gives its name, and has it defined. */
  String use(String helper, Type type) {
    String kind = type.isFloat() ? " float" : type.isSigned() ? " signed" : " unsigned";
    String template =
        Objects.requireNonNull(
            TEMPLATES.getOrDefault(helper + kind, TEMPLATES.get(helper)), helper);
    String name = template.contains(" NAME(") ? typed(helper, type) : helper;
    if (!definitions.containsKey(name)) {
      if (template.contains("(UNSIGNED)")) {
        needTwosComplement();
      }
      for (String callee : List.of("note_fault", "may_repeat")) {
        if (!callee.equals(helper) && template.contains(callee + "(")) {
          use(callee, Type.BOOL);
        }
      }
      definitions.put(
          name,
          Pattern.compile("\\b[A-Z][A-Z_]+\\b")
              .matcher(template)
              .replaceAll(word -> filled(word.group(), name, type)));
    }
    return name;
  }

  /** Has the code refuse a compiler on which negative numbers have other bits. */
  void needTwosComplement() {
    use("needs_twos_complement", Type.BOOL);
  }

  private String filled(String word, String name, Type type) {
    String limits = (type.isSigned() ? "INT" : "UINT") + type.bits();
    return switch (word) {
      case "NAME" -> name;
      case "TYPE" -> CodeTerm.nameOf(type);
      case "UNSIGNED" -> "uint" + type.bits() + "_t";
      case "LEAST" -> type.isSigned() ? limits + "_MIN" : "0";
      case "GREATEST" -> limits + "_MAX";
      case "FMOD" -> type == Type.F32 ? "fmodf" : "fmod";
      case "INSTANCE", "STATUS", "FAULT", "WORK" -> names.own(word.toLowerCase(Locale.ROOT));
      case "OK", "MAX_WORK", "MAX_DEPTH" -> names.own(word);
      case "ENDLESS" -> names.faultOf(Limits.ENDLESS);
      case "TOO_DEEP" -> names.faultOf(Limits.TOO_DEEP);
      default -> word;
    };
  }

  /** Each after those that it calls. */
  List<String> definitions() {
    return List.copyOf(definitions.values());
  }
}
