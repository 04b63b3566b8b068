package org.covey.language.assembly;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.model.Named;
import org.covey.language.names.Components;

/**
 * What a source means.
 *
 * @param problems in the order of the text
 * @param machine with every state, transition and column as a goal; empty if there are errors
 * @param parts the top level as a block diagram, as far as errors allow
 * @param files those that it imports, and those of the C controllers that it runs
 */
public record Lowered(
    List<Problem> problems, Optional<Machine> machine, List<Part> parts, List<Path> files) {
  /**
   * A chart, table, block, instance or computed event, and the data, blocks and events that it
   * uses.
   */
  public record Part(Named element, List<Named> reads, List<Named> writes) {
    /** All that is in an instance counts as that instance. */
    static List<Part> of(List<LoweredUnit> units, Lowering lowering) {
      Map<Named, List<Stmt>> code = new LinkedHashMap<>();
      for (LoweredUnit unit : units) {
        code.computeIfAbsent(Components.outermost(unit.element()), key -> new ArrayList<>())
            .addAll(List.of(unit.reset(), unit.compute(), unit.update()));
      }
      List<Part> parts = new ArrayList<>();
      code.forEach(
          (element, all) -> {
            Footprint footprint =
                Footprint.of(lowering.code(element).sequence(all), lowering.bodies());
            parts.add(
                new Part(
                    element,
                    owners(footprint.reads(), lowering),
                    owners(footprint.writes(), lowering)));
          });
      return parts;
    }

    private static List<Named> owners(Set<Variable> variables, Lowering lowering) {
      return variables.stream()
          .flatMap(variable -> lowering.storage().ownerOf(variable).stream())
          .map(Components::outermost)
          .distinct()
          .toList();
    }
  }

  /** The machine, or an {@link InputException} with the errors. */
  public Machine orThrow() {
    return machine.orElseThrow(
        () -> new InputException(problems.stream().filter(Problem::isError).toList()));
  }
}
