package org.covey.language.edit;

import java.util.List;
import java.util.function.Predicate;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Event;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.model.Transition;
import org.covey.language.source.Source;

/** The order of execution, which is that of the text: priorities, parallel ranks, and so on. */
public final class OrderEdits {
  private OrderEdits() {}

  /** The members that are ordered with this one, itself included; empty if its order is moot. */
  public static List<Member> peers(Member member) {
    Predicate<Member> isPeer;
    if (member instanceof Transition transition) {
      isPeer =
          other -> other instanceof Transition rival && rival.getKind() == transition.getKind();
    } else if (StateEdits.isState(member) && ((Composite) member.eContainer()).isParallel()) {
      isPeer = StateEdits::isState;
    } else if (runsInTurn(member)) {
      isPeer = OrderEdits::runsInTurn;
    } else if (member instanceof Event event && event.isInput()) {
      isPeer = other -> other instanceof Event rival && rival.isInput();
    } else {
      return List.of();
    }
    return ((Container) member.eContainer()).getMembers().stream().filter(isPeer).toList();
  }

  /** From 1; 0 if it has none. */
  public static int rankOf(Member member) {
    return peers(member).indexOf(member) + 1;
  }

  public static Change setRank(Source source, Member member, int rank) {
    List<Member> peers = peers(member);
    int old = rankOf(member);
    if (rank < 1 || rank > peers.size()) {
      throw new EditRefusal("The order here goes from 1 to " + peers.size() + ".");
    } else if (rank == old) {
      return Change.none(source);
    }
    Member other = peers.get(rank - 1);
    return new EditDraft(source)
        .move(member, rank < old ? InsertionPoint.before(other) : InsertionPoint.after(other))
        .finish();
  }

  private static boolean runsInTurn(Member member) {
    return member instanceof Chart
        || member instanceof Table
        || member instanceof Task
        || member instanceof Instance;
  }
}
