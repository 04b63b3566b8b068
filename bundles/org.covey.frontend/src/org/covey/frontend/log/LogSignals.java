package org.covey.frontend.log;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.LogMonitor;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.load.FreeNames;
import org.covey.language.syntax.Spelling;

/**
 * What the free names of some requirements are in one log. Logs with equal signals share monitors.
 *
 * @param columns of each name; an array has one for each element
 * @param labels the names that are no column but are compared with one, and so are words in it
 * @param worded for each name whose column holds words, one use of such a word
 */
record LogSignals(
    Map<String, List<Integer>> columns,
    Set<String> arrays,
    Set<String> labels,
    Map<String, FreeNames.Use> worded,
    boolean hasTimes) {
  private static final int NAMES_LISTED = 12;

  static LogSignals of(List<FreeNames.Use> uses, LogHeader header, boolean hasTimes) {
    LogSignals signals =
        new LogSignals(
            new LinkedHashMap<>(), new HashSet<>(), new TreeSet<>(), new HashMap<>(), hasTimes);
    uses.forEach(use -> signals.findColumns(use, header));
    Map<String, Problem> unknown = new LinkedHashMap<>();
    for (FreeNames.Use use : uses) {
      if (signals.columns.containsKey(use.name())) {
        continue;
      }
      List<String> sides =
          use.comparedWith().stream().filter(signals.columns::containsKey).toList();
      sides.forEach(side -> signals.worded.putIfAbsent(side, use));
      if (sides.isEmpty()) {
        unknown.putIfAbsent(use.name(), missing(use, header));
      } else {
        signals.labels.add(use.name());
      }
    }
    if (!unknown.isEmpty()) {
      throw new InputException(List.copyOf(unknown.values()));
    }
    signals.spreadWords(uses);
    return signals;
  }

  /** A column that is compared with one of words holds words too. */
  private void spreadWords(List<FreeNames.Use> uses) {
    SetMultimap<String, String> compared = LinkedHashMultimap.create();
    uses.stream()
        .filter(use -> use.comparedWith().size() == 1)
        .forEach(use -> compared.put(use.name(), use.comparedWith().get(0)));
    Deque<String> open = new ArrayDeque<>(worded.keySet());
    while (!open.isEmpty()) {
      String name = open.remove();
      for (String other : compared.get(name)) {
        if (columns.containsKey(other)
            && compared.containsEntry(other, name)
            && worded.putIfAbsent(other, worded.get(name)) == null) {
          open.add(other);
        }
      }
    }
  }

  private void findColumns(FreeNames.Use use, LogHeader header) {
    if (columns.containsKey(use.name())) {
      return;
    }
    List<Integer> found = new ArrayList<>();
    if (use.isIndexed()) {
      IntStream.iterate(0, i -> i + 1)
          .mapToObj(i -> header.columnOf(use.name() + "[" + i + "]"))
          .takeWhile(OptionalInt::isPresent)
          .forEach(column -> found.add(column.getAsInt()));
      arrays.add(use.name());
    } else {
      header.columnOf(use.name()).ifPresent(found::add);
    }
    if (!found.isEmpty()) {
      columns.put(use.name(), found);
    }
  }

  private static Problem missing(FreeNames.Use use, LogHeader header) {
    List<String> names =
        header.where(i -> !header.nameAt(i).isEmpty()).stream().map(header::nameAt).toList();
    return Problem.error(
        use.at(),
        "%s has no column '%s'; its line %d names %s%s"
            .formatted(
                header.file(),
                use.name() + (use.isIndexed() ? "[0]" : ""),
                header.row().line(),
                String.join(", ", names.subList(0, Math.min(names.size(), NAMES_LISTED))),
                names.size() > NAMES_LISTED ? " and more" : ""));
  }

  /** Its inputs are the columns in their order, and then the length of the row if that is known. */
  Machine machine() {
    Code code = new Code(Location.NONE);
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Machine.Builder builder =
        Machine.builder("log", reset, step)
            .define(reset, code.nothing())
            .define(step, code.nothing());
    columns.forEach(
        (name, elements) ->
            builder.variable(
                input(name, Type.F64)
                    .withShape(arrays.contains(name) ? List.of(elements.size()) : List.of())));
    if (hasTimes) {
      builder.variable(input(LogMonitor.ROW_LENGTH, Type.I64));
    }
    return builder.build();
  }

  private static Variable input(String name, Type type) {
    return Variable.of(name, Variable.Role.INPUT, Domain.of(type), Location.NONE);
  }

  /** The labels as constants of the language. */
  String declarations() {
    return labels.stream()
        .map(label -> "const " + Spelling.quote(label) + " = " + LogCells.codeOf(label) + "\n")
        .collect(Collectors.joining());
  }
}
