package org.covey.engine.reduce;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.covey.engine.run.Candidate;

/** Chooses tests greedily: clean ones while any adds a goal, each time the one that adds most. */
public final class SetCover {
  private record Offer(Candidate test, int gain, int order) {}

  private static final Comparator<Offer> BEST_FIRST =
      Comparator.comparing((Offer offer) -> !offer.test().isClean())
          .thenComparingInt(offer -> -offer.gain())
          .thenComparingInt(offer -> offer.test().stimulus().holds().size())
          .thenComparingInt(Offer::order);

  private SetCover() {}

  public static List<Candidate> of(List<Candidate> tests, BitSet given) {
    PriorityQueue<Offer> offers = new PriorityQueue<>(BEST_FIRST);
    tests.forEach(
        test -> offers.add(new Offer(test, test.beyond(given).cardinality(), offers.size())));
    List<Candidate> chosen = new ArrayList<>();
    BitSet covered = (BitSet) given.clone();
    while (!offers.isEmpty()) {
      Offer offer = offers.remove();
      // Gains only fall, so an offer that is still right is still the best.
      int gain = offer.test().beyond(covered).cardinality();
      if (gain > 0 && gain == offer.gain()) {
        chosen.add(offer.test());
        covered.or(offer.test().covered());
      } else if (gain > 0) {
        offers.add(new Offer(offer.test(), gain, offer.order()));
      }
    }
    return chosen;
  }
}
