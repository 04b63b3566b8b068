package org.covey.language.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Tag;
import org.covey.core.source.Location;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Column;
import org.covey.language.model.Flow;
import org.covey.language.model.GroupKind;
import org.covey.language.model.History;
import org.covey.language.model.Junction;
import org.covey.language.model.Named;
import org.covey.language.model.State;
import org.covey.language.model.StateAction;
import org.covey.language.model.Table;
import org.covey.language.model.Tagged;
import org.covey.language.model.Tagging;
import org.covey.language.model.Transition;
import org.covey.language.names.Paths;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Finds the goals that a model's requirement tags belong to. */
public final class TaggedGoals {
  private final Lowering lowering;
  private final Source source;
  private final Map<String, Structure.Rule> rules = new HashMap<>();
  private final List<Tag> tags = new ArrayList<>();

  private TaggedGoals(Lowering lowering, List<Structure.Table> tables) {
    this.lowering = lowering;
    source = lowering.source();
    tables.forEach(table -> table.rules().forEach(rule -> rules.put(rule.goal().id(), rule)));
  }

  /** Reports each {@code tag} line that names nothing. */
  public static List<Tag> of(Lowering lowering, List<Structure.Table> tables) {
    TaggedGoals found = new TaggedGoals(lowering, tables);
    for (Tagged element :
        found.source.members().stream()
            .flatMap(member -> EcoreUtil2.eAllOfType(member, Tagged.class).stream())
            .toList()) {
      if (element instanceof Tagging line) {
        ProblemLog.attempt(() -> found.subjectsOf(line))
            .ifPresent(subjects -> subjects.forEach(each -> found.add(each, line.getTags())));
      } else if (!element.getTags().isEmpty()) {
        found.add(element, element.getTags());
      }
    }
    return found.tags;
  }

  private List<? extends EObject> subjectsOf(Tagging line) {
    Named subject = lowering.expressions().meaningOf(line.getSubject());
    if (line.getTarget() != null) {
      return transitions(line, subject, lowering.expressions().meaningOf(line.getTarget()));
    } else if (line.getText() != null) {
      throw lowering.reject(line, "a text picks a transition, or a statement in C; remove it");
    } else if (subject instanceof Junction || subject instanceof History) {
      throw lowering.reject(line, "a junction has no goal; tag its transitions, as in A -> B");
    }
    return subject instanceof Table table ? table.getColumns() : List.of(subject);
  }

  private List<Transition> transitions(Tagging line, Named from, Named to) {
    String wanted = squeezed(Objects.requireNonNullElse(line.getText(), ""));
    List<Transition> found =
        EcoreUtil2.typeSelect(from.eContents(), Transition.class).stream()
            .filter(each -> to.equals(each.getTarget()))
            .filter(each -> squeezed(labelOf(each)).contains(wanted))
            .toList();
    if (found.isEmpty()) {
      throw lowering.reject(
          line,
          "no transition from %s to %s%s"
              .formatted(
                  from.getName(),
                  to.getName(),
                  wanted.isEmpty() ? " exists" : " has this text in its label"));
    }
    return found;
  }

  private String labelOf(Transition transition) {
    return transition.getLabel() == null ? "" : source.textOf(transition.getLabel());
  }

  public static String squeezed(String text) {
    return text.replaceAll("\\s", "");
  }

  private void add(EObject element, List<String> requirements) {
    List<String> keys = new ArrayList<>();
    List<Location> places = new ArrayList<>();
    if (element instanceof Column column) {
      addColumn(column, keys, places);
    } else if (element instanceof State state && !(element instanceof Flow)) {
      // Its children and its transitions have tags of their own.
      places.add(source.locationOfName(state));
      EcoreUtil2.typeSelect(state.getMembers(), StateAction.class)
          .forEach(action -> places.add(source.locationOf(action)));
    } else {
      places.add(source.locationOf(element));
    }
    tags.add(new Tag(requirements, keys, places));
  }

  /** The boundaries of a row are goals of the table, which all its columns share. */
  private void addColumn(Column column, List<String> keys, List<Location> places) {
    Table table = (Table) column.eContainer();
    keys.add(Paths.goalId(column));
    places.add(source.locationOf(column));
    Structure.Rule rule = rules.get(Paths.goalId(column));
    if (rule != null) {
      rule.rows().forEach(row -> keys.add(Paths.ownName(table) + ":" + row));
    }
    table.getGroups().stream()
        .filter(group -> group.getKind() != GroupKind.WHEN)
        .flatMap(group -> group.getRows().stream())
        .filter(row -> row.getMarks().contains(column.getName()))
        .forEach(row -> places.add(source.locationOf(row)));
  }
}
