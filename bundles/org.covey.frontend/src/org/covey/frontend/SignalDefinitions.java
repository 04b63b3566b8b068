package org.covey.frontend;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.load.SideFile;
import org.covey.language.model.Block;
import org.covey.language.model.Claim;
import org.covey.language.model.Index;
import org.covey.language.model.Reference;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.source.Source;
import org.covey.simulink.diagram.InnerSignals;
import org.eclipse.xtext.EcoreUtil2;

/**
 * Defines the signals of a Simulink model that its requirements name, and that its text has no name
 * for.
 *
 * @param warnings of names that the text has, but that fit other signals too
 */
record SignalDefinitions(Optional<SideFile> definitions, List<Problem> warnings) {
  /** The source is the translation, followed by the requirements. */
  static SignalDefinitions of(Source source, InnerSignals signals) {
    Map<String, Optional<SideFile>> defined = new LinkedHashMap<>();
    Map<String, Optional<Problem>> warned = new LinkedHashMap<>();
    List<Reference> references =
        source.topLevel(Claim.class).stream()
            .flatMap(claim -> EcoreUtil2.getAllContentsOfType(claim, Reference.class).stream())
            .toList();
    for (Reference reference : references) {
      NameLookup lookup = source.names().resolve(reference);
      Location at = source.locationOf(reference);
      String name = Paths.element(reference).orElse(String.join(".", reference.getPath()));
      Block block =
          lookup.found().orElse(null) instanceof Block own && !own.isOutput() ? own : null;
      // The elements of a vector are blocks of their own, of which the first has its name.
      boolean isElement =
          block != null
              && reference.eContainer() instanceof Index index
              && index.getArray() == reference;
      if (lookup.namespace() == Namespace.VALUE && (lookup.candidates().isEmpty() || isElement)) {
        defined.computeIfAbsent(
            name,
            key ->
                signals
                    .formulaOf(name, at)
                    .map(formula -> SideFile.of(List.of(), Map.of(name, formula), at)));
      } else if (block != null) {
        warned.computeIfAbsent(name, key -> doubt(name, at, source.locationOfName(block), signals));
      }
    }
    return new SignalDefinitions(
        defined.values().stream().flatMap(Optional::stream).reduce(SideFile::and),
        warned.values().stream().flatMap(Optional::stream).toList());
  }

  private static Optional<Problem> doubt(
      String name, Location at, Location meant, InnerSignals signals) {
    List<String> paths = signals.pathsOf(name);
    if (paths.isEmpty() && !signals.pathsOf(name + "[0]").isEmpty()) {
      return Optional.of(
          Problem.warning(
              at, "'%s' is the first element of a vector; index it, from 0".formatted(name)));
    }
    if (paths.size() == 1 && signals.isScaled(name)) {
      String stored =
          "'%s' is the stored integer of a fixed-point signal; for its value, write '/%s'";
      return Optional.of(Problem.warning(at, stored.formatted(name, paths.get(0))));
    }
    String message =
        "'%s' fits %s, and here it is that of %s; write a block's path, as in '/Sub/Block'";
    return paths.size() > 1
        ? Optional.of(
            Problem.warning(
                at, message.formatted(name, String.join(" and ", paths), meant.inWords())))
        : Optional.empty();
  }
}
