package org.covey.ui.link;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Location;
import org.covey.language.assist.Descriptions;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.LinkEdits;
import org.covey.language.edit.TagSubject;
import org.covey.language.model.Tagged;
import org.covey.language.source.Source;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ElementGoals;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.emf.ecore.EObject;

/**
 * An element that requirements can be linked to. It is of the text as it was when it was found.
 *
 * @param element present if the tags can be written on it
 * @param text what the element was parsed from
 */
public record LinkTarget(
    Session session, TagSubject subject, Optional<Tagged> element, Location at, String text) {
  private static final String TITLE = RequirementChoice.TITLE;

  /** The state, transition, column, block or statement of C at an offset of the editor's text. */
  public static Optional<LinkTarget> at(Session session, int offset) {
    if (session.frontEnd().isShownInLanguage()) {
      Source source = session.current();
      return source.syntaxProblems().isEmpty()
          ? of(session, source, Descriptions.elementAt(source, offset))
          : Optional.empty();
    }
    return session
        .checked()
        .get()
        .goalAt(session.path(), offset)
        .flatMap(goal -> ofGoal(session, goal));
  }

  public static Optional<LinkTarget> ofGoal(Session session, String id) {
    if (session.frontEnd().isShownInLanguage()) {
      Source source = session.current();
      return Optional.ofNullable(ElementGoals.elements(source).get(id))
          .flatMap(found -> of(session, source, found));
    }
    return session.checked().get().machine().stream()
        .flatMap(machine -> machine.goals().stream())
        .filter(goal -> goal.id().equals(id) && goal.criterion() == Criterion.STATEMENT)
        .findFirst()
        .map(goal -> new LinkTarget(session, TagSubject.of(goal), Optional.empty(), goal.at(), ""));
  }

  private static Optional<LinkTarget> of(Session session, Source source, EObject part) {
    boolean isWritable = new RequirementHome(session).isTheModel();
    return TagSubject.around(part)
        .map(
            found ->
                new LinkTarget(
                    session,
                    TagSubject.of(source, found),
                    isWritable && found instanceof Tagged tagged
                        ? Optional.of(tagged)
                        : Optional.empty(),
                    source.locationOf(found),
                    source.text()));
  }

  /** What the user last pointed at, in any page. */
  public static Optional<LinkTarget> selected(Session session) {
    Selection selection = session.selection().get();
    return ofGoal(session, selection.goal())
        .or(
            () ->
                session.holds(selection.at())
                    ? at(session, selection.at().offset())
                    : Optional.empty());
  }

  public static void askForSelection(Session session) {
    selected(session)
        .ifPresentOrElse(
            LinkTarget::ask,
            () ->
                Ui.refuse(
                    TITLE, "Select a state, a transition, a column or a statement of C first."));
  }

  public void link(Collection<String> requirements) {
    change(linked -> Sets.union(linked, new LinkedHashSet<>(requirements)));
  }

  public void unlink(String requirement) {
    change(
        linked -> {
          if (!linked.contains(requirement)) {
            throw new EditRefusal(
                "A tag line links all that is around it to " + requirement + ". Edit that line.");
          }
          return Sets.difference(linked, Set.of(requirement));
        });
  }

  private void change(UnaryOperator<Set<String>> links) {
    RequirementHome.attempt(
        TITLE,
        () ->
            new RequirementHome(session)
                .edit(
                    holder -> {
                      requireIn(holder);
                      LinkEdits edits = new LinkEdits(holder, subject, element);
                      return edits.linkTo(links.apply(edits.linked()));
                    }));
  }

  /** The file may have been read again while a dialog was open, which moves every offset. */
  private void requireIn(Source holder) {
    if (element.isPresent() && !holder.text().equals(text)) {
      throw new EditRefusal("The text has changed meanwhile. Choose the element again.");
    }
  }

  /** Lets the user tick the requirements that it serves. */
  public void ask() {
    RequirementHome.attempt(TITLE, () -> ask(new RequirementHome(session).source()));
  }

  private void ask(Source holder) {
    Set<String> linked = new LinkEdits(holder, subject, element).linked();
    RequirementChoice.ask(session, "The requirements that " + subject.brief() + " serves:", linked)
        .ifPresent(chosen -> change(any -> chosen));
  }
}
