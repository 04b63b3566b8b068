package org.covey.sirius.services;

import java.util.List;
import org.covey.language.edit.Change;
import org.covey.language.edit.Declarations;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.Order;
import org.covey.language.edit.Refusal;
import org.covey.language.edit.States;
import org.covey.language.edit.Transitions;
import org.covey.language.model.Composite;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.sirius.layout.Arrangement;
import org.covey.sirius.services.Dialogue.Question;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.ecore.EObject;

/** What the chart diagram's tools do. */
public final class ChartTools {
  private final Edits edits;

  public ChartTools() {
    this(new Dialogs());
  }

  ChartTools(Dialogue dialogue) {
    edits = new Edits(dialogue);
  }

  public EObject addState(Composite parent) {
    return edits.make(
        parent, in -> States.addState(in.source(), in.of(parent), freshName(in, "State")));
  }

  public EObject addJunction(Composite parent) {
    return edits.make(
        parent, in -> States.addJunction(in.source(), in.of(parent), freshName(in, "j")));
  }

  public EObject addHistory(Composite parent) {
    return edits.make(
        parent, in -> States.addHistory(in.source(), in.of(parent), freshName(in, "h")));
  }

  public EObject addTransition(Vertex origin, Vertex target) {
    return connect(origin, TransitionKind.OUTER, target);
  }

  public EObject addInnerTransition(Vertex origin, Vertex target) {
    return connect(origin, TransitionKind.INNER, target);
  }

  /** Moves the parent's unlabelled default transition here, as a second one would never fire. */
  public EObject makeDefault(Vertex target) {
    Vertex parent = (Vertex) target.eContainer();
    return new ChartContents()
        .defaults(parent).stream()
            .filter(entry -> entry.getLabel() == null)
            .findFirst()
            .map(entry -> reconnectTarget(entry, target))
            .orElseGet(() -> connect(parent, TransitionKind.DEFAULT, target));
  }

  public EObject reconnectTarget(Transition transition, Vertex target) {
    return edits.make(
        transition, in -> Transitions.setTarget(in.source(), in.of(transition), in.of(target)));
  }

  /** An inner transition that is moved to a junction becomes an ordinary one. */
  public EObject reconnectOrigin(Transition transition, Vertex origin) {
    TransitionKind kind = origin instanceof State ? transition.getKind() : TransitionKind.OUTER;
    return edits.make(
        transition,
        in -> Transitions.setOrigin(in.source(), in.of(transition), in.of(origin), kind));
  }

  public EObject moveInto(Vertex vertex, Composite parent) {
    return edits.make(
        vertex, in -> States.moveInto(in.source(), List.of(in.of(vertex)), in.of(parent)));
  }

  /** Of several selected elements, one may already have gone with another. */
  public EObject deleteMember(Member member) {
    return member.eResource() == null
        ? member
        : edits.make(member, in -> Declarations.delete(in.source(), List.of(in.of(member))));
  }

  public EObject toggleParallel(Composite parent) {
    return edits.make(
        parent, in -> States.setParallel(in.source(), in.of(parent), !parent.isParallel()));
  }

  /** Changes a transition's priority, or when a parallel state runs. */
  public EObject shiftRank(Member member, Integer by) {
    return edits.make(
        member, in -> Order.setRank(in.source(), in.of(member), Order.rankOf(member) + by));
  }

  /**
   * What editing in place does. A state's actions stay, unless lines or a slash follow its name.
   */
  public EObject setLabel(Member member, String typed) {
    boolean nameOnly = member instanceof State && !Heading.of(typed).hasActions();
    return edits.make(
        member,
        in ->
            nameOnly
                ? Declarations.rename(in.source(), in.of((State) member), Heading.of(typed).name())
                : relabel(in, member, typed));
  }

  /** Lays a whole diagram out anew. */
  public EObject arrange(EObject diagram) {
    Arrangement.of(diagram)
        .map(Arrangement::whole)
        .filter(Command::canExecute)
        .ifPresent(Command::execute);
    return diagram;
  }

  public EObject askLabel(Member member) {
    Question question =
        new Question(
            "Edit Label",
            hintFor(member),
            new ChartLabels().wholeLabel(member),
            member instanceof State || member instanceof Function);
    return edits.ask(member, question, (in, typed) -> relabel(in, member, typed));
  }

  private static String hintFor(Member member) {
    if (member instanceof Transition) {
      return "event [guard] { condition action } / transition action";
    } else if (member instanceof State) {
      return "The name, then a line for each entry:, during:, exit: or on EVENT: action";
    }
    return member instanceof Function ? "The function" : "Name";
  }

  private static Change relabel(Parse in, Member member, String typed) {
    if (member instanceof Transition transition) {
      return Transitions.setLabel(in.source(), in.of(transition), typed);
    } else if (member instanceof Function function) {
      return Declarations.setFunction(in.source(), in.of(function), typed);
    }
    Heading heading = Heading.of(typed);
    if (member instanceof Composite state) {
      return States.setLabel(in.source(), in.of(state), heading.name(), heading.actions());
    } else if (heading.hasActions()) {
      throw new Refusal("A junction has a name and no actions.");
    }
    return Declarations.rename(in.source(), in.of((Vertex) member), heading.name());
  }

  private EObject connect(Vertex origin, TransitionKind kind, Vertex target) {
    return edits.make(
        origin, in -> Transitions.add(in.source(), in.of(origin), kind, in.of(target), ""));
  }

  private static String freshName(Parse in, String stem) {
    return Fragments.freshName(in.source(), stem);
  }
}
