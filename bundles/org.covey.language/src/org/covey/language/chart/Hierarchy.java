package org.covey.language.chart;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Flow;
import org.covey.language.model.History;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;

/** Questions about the nesting of a chart. */
final class Hierarchy {
  private Hierarchy() {}

  static List<State> children(Composite parent) {
    return withoutFlows(members(parent, State.class));
  }

  static <T extends Composite> List<T> withoutFlows(List<T> states) {
    return states.stream().filter(state -> !(state instanceof Flow)).toList();
  }

  static <T> List<T> members(Container container, Class<T> kind) {
    return EcoreUtil2.typeSelect(container.getMembers(), kind);
  }

  static List<Transition> transitions(Vertex source, TransitionKind kind) {
    return members(source, Transition.class).stream().filter(t -> t.getKind() == kind).toList();
  }

  static boolean hasHistory(Composite state) {
    return !members(state, History.class).isEmpty();
  }

  /** Not for a chart. */
  static Composite parent(Vertex vertex) {
    return (Composite) vertex.eContainer();
  }

  /** The lowest state that is or holds both. */
  static Composite around(Composite a, Composite b) {
    Composite common = a;
    while (!EcoreUtil.isAncestor(common, b)) {
      common = parent(common);
    }
    return common;
  }

  /** The states below the scope, down to and with the target. */
  static List<State> descent(Composite scope, Composite target) {
    Deque<State> path = new ArrayDeque<>();
    for (Composite state = target; !state.equals(scope); state = parent(state)) {
      path.addFirst((State) state);
    }
    return List.copyOf(path);
  }
}
