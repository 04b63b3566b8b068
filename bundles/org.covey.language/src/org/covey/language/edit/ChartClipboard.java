package org.covey.language.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** Copies parts of a chart as text, and pastes such text. */
public final class ChartClipboard {
  private ChartClipboard() {}

  /** The members' text, less the transitions that lead out of them. */
  public static String copy(Source source, Collection<? extends Member> members) {
    List<? extends Member> roots =
        DeclarationEdits.outermost(members).stream()
            .filter(member -> !(member instanceof Transition))
            .toList();
    Set<Member> copied = new HashSet<>(roots);
    List<String> texts = new ArrayList<>();
    for (Member root : roots) {
      EditDraft draft = new EditDraft(source);
      root.eAllContents().forEachRemaining(element -> detach(draft, source, element, copied));
      Span span = Span.of(root);
      List<TextEdit> edits = draft.edits();
      int end = span.end() + edits.stream().mapToInt(TextEdit::growth).sum();
      texts.add(
          new TextLines(TextEdit.apply(source.text(), edits))
              .outdented(new Span(span.start(), end)));
    }
    return String.join("\n\n", texts);
  }

  /** Makes a name lead to the copy, wherever that is put. */
  private static void detach(EditDraft draft, Source source, EObject element, Set<Member> copied) {
    if (element instanceof Transition transition) {
      if (DeclarationEdits.isWithin(transition.getTarget(), copied)) {
        draft.replace(
            TransitionEdits.targetOf(source, transition),
            path(element, transition.getTarget(), copied));
      } else {
        draft.remove(transition);
      }
    } else if (element instanceof Reference reference) {
      source
          .names()
          .resolve(reference)
          .found()
          .filter(target -> DeclarationEdits.isWithin(target, copied))
          .filter(target -> target instanceof Member)
          .ifPresent(
              target ->
                  draft.replace(NameQualifier.pathOf(reference), path(element, target, copied)));
    }
  }

  private static String path(EObject user, Named target, Set<Member> copied) {
    Deque<String> path = new ArrayDeque<>();
    for (EObject at = target; ; at = at.eContainer()) {
      path.addFirst(((Named) at).getName());
      if (copied.contains(at) || EcoreUtil.isAncestor(at.eContainer(), user)) {
        return Spelling.quotePath(List.copyOf(path));
      }
    }
  }

  /** Adds the text's members to the parent, under new names where theirs are taken there. */
  public static Change paste(Source source, Container parent, String text) {
    boolean topLevel = parent instanceof Model;
    Source clip = topLevel ? Fragments.parse(text) : Fragments.inChart(text);
    java.util.function.Function<Source, List<Member>> membersOf =
        topLevel ? parsed -> parsed.model().getMembers() : Fragments::membersOfChart;
    EditDraft renaming = new EditDraft(clip);
    Set<String> taken = new HashSet<>();
    Stream.of(source, clip)
        .flatMap(each -> each.names().declarations().stream())
        .forEach(named -> taken.add(named.getName()));
    for (Member member : membersOf.apply(clip)) {
      if (member instanceof Named named && !source.names().namesakesIn(parent, named).isEmpty()) {
        String stem = named.getName().replaceFirst("(?<=\\D)\\d+$", "");
        int number = 2;
        while (!taken.add(stem + number)) {
          number++;
        }
        renaming.rename(named, stem + number);
      }
    }
    clip = renaming.finish().result();

    EditDraft draft = new EditDraft(source);
    List<Member> members = membersOf.apply(clip);
    if (parent instanceof Composite composite
        && members.stream().noneMatch(member -> MemberOrder.of(member) == MemberOrder.DEFAULTS)) {
      members.stream()
          .filter(StateEdits::isState)
          .findFirst()
          .ifPresent(first -> StateEdits.offerDefault(draft, composite, ((State) first).getName()));
    }
    for (Member member : members) {
      draft.insert(MemberOrder.of(member).in(parent), EditDraft.written(clip, member));
    }
    return draft.finish();
  }
}
