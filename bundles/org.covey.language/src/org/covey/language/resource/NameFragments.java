package org.covey.language.resource;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Transition;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;

/**
 * URI fragments such as {@code /Chart:Window/State:Idle/outer:Window.Closing}. Saved diagrams hold
 * them, so they go by name: a position would mean another element after an edit to the text.
 */
final class NameFragments {
  private NameFragments() {}

  static String of(EObject element) {
    EObject parent = element.eContainer();
    if (parent == null) {
      return "/";
    }
    String segment = segmentsIn(parent).get(parent.eContents().indexOf(element));
    return (parent.eContainer() == null ? "" : of(parent)) + "/" + segment;
  }

  static Optional<EObject> find(EObject root, String fragment) {
    EObject at = root;
    for (String segment : fragment.split("/")) {
      if (!segment.isEmpty()) {
        int index = segmentsIn(at).indexOf(segment);
        if (index < 0) {
          return Optional.empty();
        }
        at = at.eContents().get(index);
      }
    }
    return Optional.of(at);
  }

  static boolean isByName(EObject element) {
    return element instanceof Named || element instanceof Transition || element instanceof RowGroup;
  }

  /** Those that would be the same are numbered from the second on. */
  private static List<String> segmentsIn(EObject parent) {
    Multiset<String> seen = HashMultiset.create();
    List<String> segments = new ArrayList<>();
    for (EObject child : parent.eContents()) {
      String key = keyOf(child);
      int earlier = seen.add(key, 1);
      segments.add(earlier == 0 ? key : key + "~" + (earlier + 1));
    }
    return segments;
  }

  /** What tells an element from its siblings, unless they are twins. */
  static String keyOf(EObject element) {
    if (element instanceof Named named) {
      return element.eClass().getName() + ":" + encode(named.getName());
    } else if (element instanceof RowGroup group) {
      return group.getKind() + ":" + encode(group.getVariable());
    } else if (element instanceof Transition transition) {
      // Resolving would load the file again while it is being unloaded.
      Object target = transition.eGet(ModelPackage.Literals.TRANSITION__TARGET, false);
      return transition.getKind()
          + ":"
          + (target instanceof EObject end && end.eContainer() != null
              ? encode(Paths.qualified(end))
              : "");
    }
    return element.eClass().getName();
  }

  private static String encode(Object name) {
    return URLEncoder.encode(String.valueOf(name), UTF_8);
  }
}
