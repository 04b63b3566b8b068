package org.covey.ui.diagram.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.language.edit.SymbolKind;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.State;
import org.covey.language.model.StateAction;
import org.covey.language.model.Tagged;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.covey.report.diagram.graph.BlockGraph;
import org.eclipse.emf.ecore.EObject;

/** Finds text in what the diagrams of a model show. */
public final class ChartSearch {
  private ChartSearch() {}

  /** What has just that name comes first, and then the rest in the order of the text. */
  public static List<EObject> in(Source source, String words) {
    Wanted wanted = Wanted.of(words);
    return source.model().getMembers().stream()
        .filter(BlockGraph::shows)
        .flatMap(ChartSearch::withParts)
        .filter(element -> texts(source, element).anyMatch(wanted::isIn))
        .sorted(
            Comparator.comparing(
                element -> !(element instanceof Named named && wanted.isAllOf(named.getName()))))
        .toList();
  }

  private static Stream<EObject> withParts(Member member) {
    return Stream.concat(
        Stream.of(member),
        member instanceof Vertex vertex
            ? vertex.getMembers().stream()
                .filter(
                    part ->
                        part instanceof Vertex
                            || part instanceof Transition
                            || part instanceof Function)
                .flatMap(ChartSearch::withParts)
            : Stream.empty());
  }

  private static Stream<String> texts(Source source, EObject element) {
    List<String> texts = new ArrayList<>();
    if (element instanceof Named named) {
      texts.add(named.getName());
    }
    if (element instanceof Tagged tagged) {
      tagged.getTags().forEach(tag -> texts.add(Spelling.quoteTag(tag)));
    }
    if (element instanceof Transition transition && transition.getLabel() != null) {
      texts.add(source.textOf(transition.getLabel()));
    } else if (element instanceof State state) {
      state.getMembers().stream()
          .filter(StateAction.class::isInstance)
          .forEach(action -> texts.add(source.textOf(action)));
    } else if (element instanceof Function || SymbolKind.of(element).isPresent()) {
      texts.add(source.textOf(element));
    }
    return texts.stream();
  }
}
