package org.covey.language.load;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.NamedConstant;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;

/**
 * Spells the names in a test's condition so that they can be read apart from the model: a variable
 * by its whole path, and a constant or a state by what it stands for.
 */
final class ConditionNames {
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> states = new HashMap<>();
  private final Set<String> labels = new HashSet<>();

  /** What takes the place of a name. It is empty for one that stays. */
  interface Respelling {
    Optional<String> of(String path, boolean isInBracketsOfIn);
  }

  ConditionNames(Machine machine) {
    Map<String, Variable> variables = ForeignModel.variablesOf(machine);
    for (NamedConstant constant : machine.constants()) {
      if (Double.isFinite(constant.type().decode(constant.value()))) {
        values.put(constant.name(), textOf(constant));
      }
    }
    variables.forEach((name, variable) -> values.put(name, Spelling.quote(name)));
    for (Structure.Mode mode : machine.structure().modes()) {
      Variable mark = mode.variable();
      if (mark.equals(variables.get(mark.name()))) {
        String test = "(int32(%s) == %s)".formatted(Spelling.quote(mark.name()), mode.value());
        states.put(mode.path(), test);
      }
    }
    // The variable that tells which child is active may bear its parent's name.
    machine.structure().modes().stream()
        .map(Structure.Mode::variable)
        .filter(mark -> machine.outputs().stream().noneMatch(port -> port.variable().equals(mark)))
        .forEach(mark -> values.remove(mark.name()));
    Maps.filterKeys(variables, values::containsKey)
        .values()
        .forEach(variable -> labels.addAll(variable.domain().labels()));
  }

  private static String textOf(NamedConstant constant) {
    Type type = constant.type();
    if (type == Type.BOOL) {
      return Boolean.toString(constant.value() != 0);
    }
    String number =
        type.isFloat()
            ? Double.toString(type.decode(constant.value()))
            : Domain.of(type).format(constant.value());
    return (constant.isTyped() ? BuiltinNames.nameOf(type) : "") + "(" + number + ")";
  }

  /** Throws an {@link InputException} for a name that could mean two things. */
  String spelled(String condition) {
    return respelled(
        condition,
        (path, isState) -> {
          if (isState) {
            return Optional.of(
                find(states, path)
                    .orElseThrow(() -> refusal("the model has no state '" + path + "'")));
          } else if (values.containsKey(path) || labels.contains(path)) {
            return Optional.ofNullable(values.get(path));
          }
          return find(values, path).or(() -> find(states, path));
        });
  }

  private static Optional<String> find(Map<String, String> known, String path) {
    List<String> names =
        known.containsKey(path)
            ? List.of(path)
            : known.keySet().stream().filter(name -> name.endsWith("." + path)).sorted().toList();
    if (names.size() > 1) {
      throw refusal(
          "'%s' may be %s or %s; write which".formatted(path, names.get(0), names.get(1)));
    }
    return names.stream().findFirst().map(known::get);
  }

  private static InputException refusal(String why) {
    return new InputException(Location.NONE, why);
  }

  /** Offers each name or path, with any {@code in(…)} around it, but no function and no unit. */
  static String respelled(String text, Respelling respelling) {
    List<TextToken> tokens = TextToken.scan(text);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int first = 0, end; first < tokens.size(); first = end) {
      boolean isIn = says(tokens, first, "in") && says(tokens, first + 1, "(");
      end = first + (isIn ? 2 : 0);
      List<String> path = new ArrayList<>();
      while (end < tokens.size() && tokens.get(end).isName()) {
        path.add(Spelling.unquote(tokens.get(end++).text()));
        if (!says(tokens, end, ".")) {
          break;
        }
        end++;
      }
      boolean isUnit = first > 0 && tokens.get(first - 1).kind() == TextToken.Kind.NUMBER;
      boolean isName = isIn ? says(tokens, end++, ")") : !isUnit && !says(tokens, end, "(");
      Optional<String> other =
          isName && !path.isEmpty()
              ? respelling.of(String.join(".", path), isIn)
              : Optional.empty();
      end = Math.max(end, first + 1);
      if (other.isPresent()) {
        result.append(text, copied, tokens.get(first).offset()).append(other.get());
        copied = tokens.get(end - 1).end();
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private static boolean says(List<TextToken> tokens, int index, String text) {
    return index < tokens.size() && tokens.get(index).text().equals(text);
  }
}
