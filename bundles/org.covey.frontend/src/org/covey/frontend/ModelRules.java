package org.covey.frontend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.source.Rule;
import org.covey.core.source.Rule.Kind;
import org.covey.language.lower.StatedGoals;
import org.covey.language.model.Callable;
import org.covey.language.model.Chart;
import org.covey.language.model.Column;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Event;
import org.covey.language.model.GroupKind;
import org.covey.language.model.History;
import org.covey.language.model.Instance;
import org.covey.language.model.Junction;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.Period;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.State;
import org.covey.language.model.StateAction;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.names.FileContext;
import org.covey.language.names.Paths;
import org.covey.language.source.Imports;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;

/** The rules of a valid model in the language, in the order of its text. */
final class ModelRules {
  private final Source source;
  private final Map<EObject, RuleContent> contents = new LinkedHashMap<>();
  private final Map<String, List<EObject>> users = new HashMap<>();

  private ModelRules(Source source) {
    this.source = source;
  }

  static List<Rule> of(Source source) {
    ModelRules rules = new ModelRules(source);
    FileContext.groupOf(source.model()).forEach(rules::collect);
    Imports.of(source).files().forEach(file -> rules.collect(file.model()));
    rules.contents.forEach(
        (element, content) ->
            content
                .names()
                .forEach(
                    name ->
                        rules.users.computeIfAbsent(name, key -> new ArrayList<>()).add(element)));
    return rules.contents.entrySet().stream()
        .map(
            each ->
                new Rule(
                    kindOf(each.getKey()),
                    labelOf(each.getKey()),
                    groupOf(each.getKey()),
                    each.getValue().toString(),
                    source.locationOf(each.getKey()),
                    rules.goalsOf(each.getKey())))
        .toList();
  }

  private void collect(Container owner) {
    for (Member member : owner.getMembers()) {
      if (member instanceof StateAction || member instanceof History) {
        contents.computeIfAbsent(owner, key -> new RuleContent()).add(member);
      } else if (member instanceof Transition transition) {
        contents.put(
            member, new RuleContent().add(Paths.qualified(transition.getTarget())).add(member));
      } else if (member instanceof Period
          || (member instanceof Named
              && !(member instanceof Junction || member instanceof RequirementClause)
              && !StatedGoals.isTaskOfThem(member))) {
        contents.put(member, new RuleContent().add(labelOf(member)).add(member));
      }
      if (member instanceof Container container) {
        collect(container);
      } else if (member instanceof Table table) {
        collectColumns(table);
      }
    }
  }

  /** A column is its marked conditions, in any order, and its updates, from top to bottom. */
  private void collectColumns(Table table) {
    Map<Named, List<RuleContent>> conditions = new HashMap<>();
    Map<Named, List<RuleContent>> updates = new HashMap<>();
    for (RowGroup group : table.getGroups()) {
      Map<Named, List<RuleContent>> cells =
          group.getKind() == GroupKind.WHEN ? conditions : updates;
      for (Row row : group.getRows()) {
        RuleContent cell =
            new RuleContent().add(group.getKind() + " " + group.getVariable()).add(row);
        row.getMarks().stream()
            .flatMap(mark -> source.names().column(row, mark).found().stream())
            .forEach(column -> cells.computeIfAbsent(column, key -> new ArrayList<>()).add(cell));
      }
    }
    for (Column column : table.getColumns()) {
      RuleContent content = new RuleContent().add(labelOf(column));
      conditions.getOrDefault(column, List.of()).stream()
          .sorted(Comparator.comparing(RuleContent::toString))
          .forEach(content::add);
      updates.getOrDefault(column, List.of()).forEach(content::add);
      contents.put(column, content);
    }
  }

  private static Kind kindOf(EObject element) {
    if (element instanceof Callable || element instanceof Task) {
      return Kind.FUNCTION;
    } else if (element instanceof Composite) {
      return element instanceof Chart ? Kind.CHART : Kind.STATE;
    } else if (element instanceof Transition) {
      return Kind.TRANSITION;
    } else if (element instanceof Column) {
      return Kind.COLUMN;
    }
    return element instanceof Table ? Kind.TABLE : Kind.DECLARATION;
  }

  private static String labelOf(EObject element) {
    if (element instanceof Transition transition) {
      String from = ((Vertex) transition.eContainer()).getName();
      return switch (transition.getKind()) {
            case DEFAULT -> "default";
            case INNER -> from + " inner";
            case OUTER -> from;
          }
          + " -> "
          + transition.getTarget().getName();
    }
    return element instanceof Period ? "period" : Paths.qualified(element);
  }

  private static String groupOf(EObject element) {
    EObject owner = element.eContainer();
    if (element instanceof Transition transition) {
      return transition.getKind() + " of " + Paths.qualified(owner);
    } else if (element instanceof Column
        || (kindOf(element) == Kind.STATE && ((Composite) owner).isParallel())) {
      return Paths.qualified(owner);
    } else if (element instanceof Event event && event.isInput()) {
      return "input events";
    }
    boolean runsInTurn =
        element instanceof Chart
            || element instanceof Table
            || element instanceof Task
            || element instanceof Instance;
    return runsInTurn ? "step" : "";
  }

  /** A constant or a function is run by the tests that run a rule which names it. */
  private Optional<List<String>> goalsOf(EObject element) {
    List<String> goals = new ArrayList<>();
    Set<EObject> seen = new HashSet<>(List.of(element));
    Deque<EObject> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      EObject next = open.pop();
      if (FileContext.of(next).isLibrary()) {
        // Its goals are those of its instances, so any test may run it.
        return Optional.empty();
      } else if (next instanceof Callable
          || (next instanceof Data data && data.getKind() == DataKind.CONST)) {
        users.getOrDefault(((Named) next).getName(), List.of()).stream()
            .filter(seen::add)
            .forEach(open::add);
      } else if (next instanceof State state) {
        goals.add(Paths.goalId(state));
      } else if (next instanceof Transition transition) {
        goals.add(Paths.goalId(transition));
      } else if (next instanceof Column column) {
        goals.add(Paths.goalId(column));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(goals);
  }
}
