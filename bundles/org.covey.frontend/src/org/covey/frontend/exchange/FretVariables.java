package org.covey.frontend.exchange;

import com.google.common.primitives.Ints;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.covey.language.syntax.Spelling;

/** What the names of one of FRET's components stand for: signals of the model, or definitions. */
final class FretVariables {

  private static final int DEEPEST = 20;

  private final Map<String, JsonObject> variables = new HashMap<>();
  private final Set<String> matrices = new HashSet<>();
  private final String component;
  private final Map<String, String> definitions;
  private final Map<String, FretTerm> known = new HashMap<>();
  private final Deque<String> open = new ArrayDeque<>();
  private final Set<String> recursive = new HashSet<>();

  /** The definitions that are used are added to the map, which all components share. */
  FretVariables(
      List<JsonObject> all, String project, String component, Map<String, String> definitions) {
    this.component = component;
    this.definitions = definitions;
    for (JsonObject variable : all) {
      String name = FretReader.text(variable, "variable_name");
      if (FretReader.text(variable, "modeldoc").equals("true")) {
        if (isMatrix(variable)) {
          matrices.add(FretReader.text(variable, "component_name") + "/" + name);
        }
      } else if (FretReader.text(variable, "project").equals(project)
          && FretReader.text(variable, "component_name").equals(component)) {
        variables.put(name, variable);
      }
    }
  }

  /** Simulink lists the number of dimensions, and then each size. */
  private static boolean isMatrix(JsonObject port) {
    return port.get("dimensions") instanceof JsonArray sizes
        && sizes.asList().stream().skip(1).filter(size -> !size.toString().equals("1")).count() > 1;
  }

  FretTerm termOf(String name) {
    if (name.equals(open.peek())) {
      recursive.add(name);
      return FretTerm.atom(Spelling.quote(name));
    }
    FretTerm term = known.get(name);
    if (term == null) {
      JsonObject variable = variables.get(name);
      term = variable == null ? FretTerm.atom(Spelling.quote(name)) : meaningOf(name, variable);
      known.put(name, term);
    }
    return term;
  }

  /** For when definitions were taken back. */
  void forget() {
    known.clear();
  }

  private FretTerm meaningOf(String name, JsonObject variable) {
    String definition =
        switch (FretReader.text(variable, "idType")) {
          case "Internal" -> FretReader.text(variable, "assignment");
          case "Mode" -> FretReader.text(variable, "modeRequirement");
          default -> "";
        };
    if (definition.isEmpty()) {
      return signal(name, variable);
    }
    String meaning = defined(name, FretReader.text(variable, "dataType"), definition).text();
    // Another component may have given the name another meaning.
    String free = name;
    while (!definitions.computeIfAbsent(free, any -> meaning).equals(meaning)) {
      if (recursive.contains(name)) {
        throw new FretTerm.Untranslatable(
            "the variable '%s' means something else in another component".formatted(name));
      }
      free += "_" + component;
    }
    return FretTerm.atom(Spelling.quote(free));
  }

  private FretTerm defined(String name, String type, String lustre) {
    if (open.contains(name)) {
      throw new FretTerm.Untranslatable(
          "the variable '%s' is defined by way of another that uses it".formatted(name));
    } else if (open.size() == DEEPEST) {
      throw new FretTerm.Untranslatable(
          "its variables rest on more than " + DEEPEST + " levels of others");
    }
    open.push(name);
    try {
      FretExpressions input =
          new FretExpressions(FretExpressions.Dialect.LUSTRE, lustre, this::termOf)
              .withPast(
                  (value, initial) ->
                      value.text().equals(Spelling.quote(name))
                          ? ownPast(type, value, initial)
                          : FretTerm.previous(value, initial));
      FretTerm term = input.expression();
      input.expect("");
      return term;
    } catch (FretTerm.Untranslatable e) {
      String reason = String.valueOf(e.getMessage());
      throw reason.contains("the variable '")
          ? e
          : new FretTerm.Untranslatable("in the variable '%s', %s".formatted(name, reason));
    } finally {
      open.pop();
    }
  }

  /**
   * A definition that uses its own past has to say its type. Lustre reads no past in the first
   * step.
   */
  private static FretTerm ownPast(String type, FretTerm name, Optional<FretTerm> initial) {
    boolean isReal = type.equals("double") || type.equals("single") || type.equals("real");
    boolean isBool = type.startsWith("bool");
    FretTerm zero = FretTerm.atom(isBool ? "false" : isReal ? "0.0" : "0");
    return FretTerm.call(
        isBool ? "preBool" : isReal ? "preReal" : "preInt", List.of(initial.orElse(zero), name));
  }

  private FretTerm signal(String name, JsonObject variable) {
    String port = StringUtils.defaultIfEmpty(FretReader.text(variable, "modeldoc_id"), name);
    Integer index = Ints.tryParse(FretReader.text(variable, "modeldoc_vectorIndex"));
    if (!FretReader.text(variable, "modeldoc_busElement").isEmpty()) {
      throw new FretTerm.Untranslatable("the variable '%s' is an element of a bus".formatted(name));
    } else if (index == null || index < 1) {
      return FretTerm.atom(Spelling.quote(port));
    } else if (matrices.contains(FretReader.text(variable, "modelComponent") + "/" + port)) {
      throw new FretTerm.Untranslatable(
          "the variable '%s' is an element of a matrix, and FRET does not say whether it counts by rows or by columns"
              .formatted(name));
    }
    return FretTerm.atom(Spelling.quote(port) + "[" + (index - 1) + "]");
  }
}
