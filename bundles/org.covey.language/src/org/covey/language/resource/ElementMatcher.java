package org.covey.language.resource;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.ListMultimap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.Transition;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;

/** Tells which elements of a text are those of an earlier one, though renamed or moved. */
final class ElementMatcher {
  private final Source before;
  private final Source after;
  private final BiMap<EObject, EObject> earlier = HashBiMap.create();

  private final ListMultimap<EObject, Transition> arrivals = ArrayListMultimap.create();

  private ElementMatcher(Source before, Source after) {
    this.before = before;
    this.after = after;
    for (Source source : List.of(before, after)) {
      EcoreUtil2.getAllContentsOfType(source.model(), Transition.class)
          .forEach(each -> arrivals.put(each.getTarget(), each));
    }
  }

  /** From each element of the later text to the earlier one's, if it has one. */
  static Map<EObject, EObject> of(Source before, Source after) {
    ElementMatcher matching = new ElementMatcher(before, after);
    matching.pair(before.model(), after.model());
    matching.pairMovedAndRenamed();
    matching.pairTransitions();
    matching.pairRows();
    return matching.earlier;
  }

  private void pairMovedAndRenamed() {
    int known;
    do {
      known = earlier.size();
      pairRest(Named.class, NameFragments::keyOf, true);
      pairRest(Named.class, named -> key(parentOf(named), named.eClass(), linksOf(named)), true);
      pairRest(Named.class, named -> key(parentOf(named), named.eClass()), true);
    } while (earlier.size() > known);
  }

  /** The more two have in common, the sooner they are paired. */
  private void pairTransitions() {
    List<Function<Transition, Object>> likenesses =
        List.of(
            each -> key(parentOf(each), each.getKind(), targetOf(each), labelOf(each)),
            each -> key(parentOf(each), targetOf(each)),
            each -> key(parentOf(each), each.getKind(), labelOf(each)),
            each -> key(targetOf(each), each.getKind(), labelOf(each)));
    likenesses.forEach(likeness -> pairRest(Transition.class, likeness, false));
  }

  /** A row has no name, and its place changes when one above it comes or goes. */
  private void pairRows() {
    pairRest(Row.class, row -> key(parentOf(row), conditionOf(row), row.getMarks()), false);
    pairRest(Row.class, row -> key(parentOf(row), conditionOf(row)), false);
    pairRest(Row.class, row -> key(parentOf(row)), true);
  }

  private static Object conditionOf(Row row) {
    return key(row.getOperator(), wordsOf(row.getValue()));
  }

  private void pair(EObject was, EObject now) {
    if (!earlier.containsKey(now) && !earlier.containsValue(was)) {
      earlier.put(now, was);
      pairAlike(
          partsOf(was),
          partsOf(now),
          part -> key(part.eContainingFeature(), NameFragments.keyOf(part)),
          false);
    }
  }

  /** Transitions wait until their targets are paired, and rows until their groups are. */
  private static List<EObject> partsOf(EObject parent) {
    return parent.eContents().stream()
        .filter(part -> !(part instanceof Transition || part instanceof Row))
        .toList();
  }

  private <T extends EObject> void pairRest(
      Class<T> type, Function<? super T, Object> likeness, boolean onlyIfAsMany) {
    pairAlike(unpaired(before, type), unpaired(after, type), likeness, onlyIfAsMany);
  }

  private <T extends EObject> List<T> unpaired(Source source, Class<T> type) {
    return EcoreUtil2.getAllContentsOfType(source.model(), type).stream()
        .filter(element -> !earlier.containsKey(element) && !earlier.containsValue(element))
        .toList();
  }

  /** Pairs those with the same key in the order of the text. */
  private <T extends EObject> void pairAlike(
      List<T> old, List<T> fresh, Function<? super T, Object> likeness, boolean onlyIfAsMany) {
    Map<Object, List<T>> olds = old.stream().collect(groupingBy(likeness));
    fresh.stream()
        .collect(groupingBy(likeness, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (key, alike) -> {
              List<T> rivals = olds.getOrDefault(key, List.of());
              if (!onlyIfAsMany || rivals.size() == alike.size()) {
                for (int i = 0; i < Math.min(rivals.size(), alike.size()); i++) {
                  pair(rivals.get(i), alike.get(i));
                }
              }
            });
  }

  private @Nullable EObject parentOf(EObject element) {
    return earlier.getOrDefault(element.eContainer(), element.eContainer());
  }

  private @Nullable EObject targetOf(Transition transition) {
    return earlier.getOrDefault(transition.getTarget(), transition.getTarget());
  }

  /** Tells a renamed state from one that was added in the same edit. */
  private Object linksOf(Named element) {
    List<String> arriving =
        arrivals.get(element).stream().map(each -> each.getKind() + labelOf(each)).toList();
    return key(arriving, element.eContents().stream().map(EObject::eClass).toList());
  }

  private static String labelOf(Transition transition) {
    return wordsOf(transition.getLabel());
  }

  private static String wordsOf(@Nullable EObject element) {
    INode node = NodeModelUtils.getNode(element);
    return node == null ? "" : NodeModelUtils.getTokenText(node).replace(" ", "");
  }

  private static Object key(@Nullable Object... parts) {
    return Arrays.asList(parts);
  }
}
