package org.covey.language.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.model.Binary;
import org.covey.language.model.Definition;
import org.covey.language.model.Function;
import org.covey.language.model.Index;
import org.covey.language.model.Member;
import org.covey.language.model.Reference;
import org.covey.language.model.RequirementClause;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** The names that requirements use and do not declare, which a log has to give a meaning. */
public final class FreeNames {
  /**
   * One use of a name.
   *
   * @param comparedWith the free names on the other side, if it is itself one side of an equality
   */
  public record Use(String name, Location at, boolean isIndexed, List<String> comparedWith) {}

  private final Source source;
  private final Set<EObject> seen = new HashSet<>();
  private final List<Use> uses = new ArrayList<>();

  private FreeNames(Source source) {
    this.source = source;
  }

  /** Throws an {@link InputException} for a formula that cannot be read. */
  public static List<Use> in(SideFile file) {
    List<Problem> faults = file.formulaProblems();
    if (!faults.isEmpty()) {
      throw new InputException(faults);
    }
    FreeNames names = new FreeNames(file.parse());
    Deque<EObject> open = new ArrayDeque<>();
    names.source.topLevel(Member.class).stream()
        .filter(member -> member instanceof RequirementClause || member instanceof Function)
        .forEach(open::add);
    while (!open.isEmpty()) {
      EObject member = open.remove();
      EcoreUtil2.getAllContentsOfType(member, Reference.class)
          .forEach(reference -> names.visit(reference, open));
    }
    return names.uses;
  }

  private void visit(Reference reference, Deque<EObject> open) {
    if (isFree(reference) && !reference.getPath().equals(List.of(BuiltinNames.FIRST_STEP))) {
      boolean isIndexed =
          reference.eContainer() instanceof Index index && index.getArray() == reference;
      uses.add(
          new Use(nameOf(reference), source.locationOf(reference), isIndexed, others(reference)));
    } else if (source.names().resolve(reference).found().orElse(null) instanceof Definition used
        && seen.add(used)) {
      open.add(used);
    }
  }

  private List<String> others(Reference reference) {
    if (!(reference.eContainer() instanceof Binary e
        && Set.of("==", "!=").contains(e.getOperator()))) {
      return List.of();
    }
    return EcoreUtil2.eAllOfType(
            e.getLeft() == reference ? e.getRight() : e.getLeft(), Reference.class)
        .stream()
        .filter(this::isFree)
        .map(FreeNames::nameOf)
        .toList();
  }

  private boolean isFree(Reference reference) {
    return source.names().resolve(reference).candidates().isEmpty();
  }

  private static String nameOf(Reference reference) {
    return String.join(".", reference.getPath());
  }
}
