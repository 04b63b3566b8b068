package org.covey.language.chart;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Lowering;
import org.covey.language.model.Chart;
import org.covey.language.model.Event;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.names.Names;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.names.ReferenceRoles;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;

/**
 * A chart's events, and which is current. They are numbered: 0 for a plain tick, then those that
 * wake the chart, then those that it broadcasts.
 */
final class ChartEvents {
  private final List<Event> waking = new ArrayList<>();
  private final Map<Event, Integer> numbers = new HashMap<>();
  private final Variable current;
  private final int ticking;

  ChartEvents(Chart chart, Lowering lowering, ChartCalls calls) {
    Set<Named> mentioned = new HashSet<>();
    for (Reference reference : EcoreUtil2.getAllContentsOfType(chart, Reference.class)) {
      if (ReferenceRoles.namespaceOf(reference) == Namespace.EVENT
          || ReferenceRoles.isGuardOperand(reference)) {
        lowering.names().resolve(reference).found().ifPresent(mentioned::add);
      }
    }
    List<Event> called = new ArrayList<>();
    List<Event> local = new ArrayList<>();
    for (Named declaration : Names.of(chart).declarations()) {
      if (declaration instanceof Event event
          && (mentioned.contains(event) || EcoreUtil.isAncestor(chart, event))) {
        (wakes(event) ? waking : calls.includes(event) ? called : local).add(event);
      }
    }
    ticking = waking.size() + called.size();
    List<String> labels = new ArrayList<>(List.of("tick"));
    for (Event event : Iterables.concat(waking, called, local)) {
      numbers.put(event, labels.size());
      labels.add(event.getName());
    }
    current =
        Variable.of(
            "the event in " + Paths.ownName(chart),
            Variable.Role.SCRATCH,
            Domain.labelled(labels),
            lowering.code(chart).at());
  }

  /** Whether it comes from outside the chart, and is not broadcast within it. */
  static boolean wakes(Event event) {
    return event.isInput() || event.getSource() != null;
  }

  /** In the order of declaration. */
  List<Event> waking() {
    return waking;
  }

  Variable current() {
    return current;
  }

  Stmt makeCurrent(Event event, Code code) {
    return code.assign(current, code.int32(numbers.getOrDefault(event, 0)));
  }

  Expr isCurrent(Event event, Code code) {
    return code.compare(
        Relation.EQ, code.load(current), code.int32(numbers.getOrDefault(event, 0)));
  }

  /** A broadcast runs states again, but no time passes in it. */
  Expr isTick(Code code) {
    return numbers.size() == ticking
        ? code.bool(true)
        : code.compare(Relation.LE, code.load(current), code.int32(ticking));
  }
}
