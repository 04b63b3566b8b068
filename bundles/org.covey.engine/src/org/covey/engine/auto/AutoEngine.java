package org.covey.engine.auto;

import java.util.SplittableRandom;
import org.covey.engine.run.Engine;
import org.covey.engine.run.Ledger;

/** The default engine: a search over an archive of snapshots. */
public final class AutoEngine implements Engine {
  private final SplittableRandom random;

  public AutoEngine(long seed) {
    random = new SplittableRandom(seed);
  }

  @Override
  public void run(Ledger ledger) {
    Campaign campaign = new Campaign(ledger, random);
    do {
      campaign.search();
    } while (!campaign.isOver());
    campaign.explain();
  }
}
