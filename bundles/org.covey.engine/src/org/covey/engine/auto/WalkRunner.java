package org.covey.engine.auto;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.engine.fit.InputFitter;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Takes one walk after another through the compiled machine. It shows an observer each step that
 * may matter, and offers the result store each walk that hit a goal or a fault for the first time.
 */
final class WalkRunner implements WalkObserver.Step {
  private static final int SHORT_WALK = 64;
  private static final int HOLD_BYTES = 48;

  final WorkMeter meter;

  private final WalkObserver observer;
  private final long stepWork;
  private final ResultStore results;
  private final Runner runner;
  private final InputFitter fitter;
  private final long longestAllowed;
  private final long[] simplestInputs;
  private final Set<Outcome> faults = new HashSet<>();
  private final BitSet hit = new BitSet();
  private final BitSet hitInFault = new BitSet();
  private long longest;
  private long keptBytes;
  private int keptHolds;
  private boolean isFirstHit;
  private InputTrail trail;
  private SearchPoint base;
  private @Nullable SearchPoint here;
  private @Nullable InputTrail unreported;

  private int hits;
  private int aim = ArchiveEntry.NO_AIM;
  private double aimGap;
  private boolean aimTaken;

  /** The walk met a table's defect, or no inputs were found that the assumptions allow next. */
  private boolean isStuck;

  /** The runner is of the machine, traced or not. */
  WalkRunner(
      Runner runner,
      Machine machine,
      long stepWork,
      WalkObserver observer,
      ResultStore results,
      ValueSampler values,
      WorkMeter meter) {
    this.runner = runner;
    this.stepWork = stepWork;
    this.observer = observer;
    this.results = results;
    this.meter = meter;
    fitter = new InputFitter(machine, meter::spend);
    longestAllowed = results.longestTest().orElse(Tuning.WALK_STEPS);
    longest = longestAllowed;
    simplestInputs = values.simplestInputs();
    trail = InputTrail.start(values.simplestPresets(), simplestInputs);
    base = new SearchPoint(trail, runner.snapshot(), false);
  }

  /** Ends walks at so many steps from reset, or at the user's limit. */
  void limitTo(long steps) {
    longest = Math.min(steps, longestAllowed);
  }

  /** Starts a walk from reset. */
  SearchPoint reset(long[] presets) {
    report();
    runner.reset(presets);
    isStuck = false;
    trail = InputTrail.start(presets, simplestInputs);

    here = null;
    base = point();
    begin();
    observe();
    return base;
  }

  /** Starts a walk from an open point. */
  void startAt(SearchPoint point) {
    report();
    runner.restore(point.state());
    isStuck = false;
    trail = point.trail();

    here = point;
    base = point;
    begin();
  }

  private void begin() {
    observer.startAt(base.state());
    meter.spend(base.state().length / 16);
    keptHolds = trail.holds;
    aimGap = Double.NaN;
    aimTaken = false;
  }

  /** The point that an entry's trail has reached after so many steps. */
  SearchPoint rewind(ArchiveEntry entry, long step) {
    if (step >= entry.point.steps()) {
      return entry.point;
    } else if (step < entry.base.steps()) {
      reset(entry.point.trail().presets);
    } else {
      startAt(entry.base);
    }
    for (Hold hold : entry.point.trail().since(trail.steps)) {
      long end = Math.min(step, trail.steps + hold.repeat());
      while (trail.steps < end && !isStuck && !meter.isOver()) {
        advance(hold.inputs(), end - trail.steps);
      }
    }

    return point();
  }

  boolean canGoOn() {
    return isOpen() && !meter.isOver();
  }

  /** Holds the inputs for at least some steps, and up to {@code most} while that gets somewhere. */
  void hold(long[] inputs, long least, long most) {
    long end = least;
    long done = 0;
    while (done < end && canGoOn()) {
      long before = observer.progress();
      // Steps that repeat the path of the one before are only sampled.
      done += advance(inputs, Math.min(end - done, 1 + done / 4));
      observe();
      if (observer.progress() > before) {
        end = Math.max(end, Math.min(most, Tuning.HOLD_PATIENCE * done));
      }
    }
  }

  /** The last hold may go on, up to {@code most} steps. */
  void play(List<Hold> holds, long most) {
    for (int i = 0; i < holds.size() && canGoOn(); i++) {
      hold(holds.get(i).inputs(), holds.get(i).repeat(), i == holds.size() - 1 ? most : 0);
    }
  }

  /** Where the assumptions forbid the inputs, it takes a step towards them instead. */
  private int advance(long[] inputs, long most) {
    int ran = run(inputs, most);
    if (!runner.takeBackExcluded()) {
      return ran;
    }
    long[] fitted = fitter.fit(runner.view(), inputs, trail.inputs);
    if (fitted != null) {
      ran += run(fitted, Arrays.equals(fitted, trail.inputs) ? most - ran : 1);
      runner.takeBackExcluded();
    }
    isStuck = ran == 0;
    return ran;
  }

  private int run(long[] inputs, long most) {
    int started = runner.run(inputs, Math.min(most, longestAllowed - trail.steps));
    int ran = runner.outcome() instanceof Outcome.Excluded ? started - 1 : started;
    trail = ran == 0 ? trail : trail.then(inputs, ran);
    here = null;
    meter.stepped(started, runner.traceLength() + runner.passes());
    meter.spend(started * (stepWork - 1));
    return ran;
  }

  private void observe() {
    boolean faulted = runner.outcome() instanceof Outcome.Fault;
    for (int i = hits; i < runner.hitCount(); i++) {
      faulted |= results.defectMachine().isDefect(runner.hit(i));
    }
    if (faulted) {
      noteFault();
    }
    isFirstHit = hits < runner.hitCount();
    for (; hits < runner.hitCount(); hits++) {
      hit.set(runner.hit(hits));
      unreported = results.wants(runner.hit(hits)) ? trail : unreported;
    }
    observer.observe(runner, this, faulted);
    for (int i = 0; aim != ArchiveEntry.NO_AIM && i < runner.traceLength(); i++) {
      aimTaken |= runner.tracedOutcome(i) == aim;
      double gap = runner.tracedGap(i);
      if (runner.tracedOutcome(i) == (aim ^ 1) && !(Math.abs(gap) >= Math.abs(aimGap))) {
        aimGap = gap;
      }
    }
  }

  /** Goals that a faulting step hit are still sought in a step that does not fault. */
  private void noteFault() {
    isStuck = true;
    boolean news = faults.add(runner.outcome());
    for (int i = hits; i < runner.hitCount(); i++) {
      news |= !hitInFault.get(runner.hit(i)) && results.wants(runner.hit(i));
      hitInFault.set(runner.hit(i));
    }
    runner.rearmFrom(hits);
    unreported = news ? trail : unreported;
  }

  /** Ends a walk. */
  void report() {
    if (unreported != null) {
      results.offer(unreported.stimulus());
      meter.spend(unreported.cost() * stepWork / 2);
      unreported = null;
    }
  }

  /** Walks a test that was found elsewhere, if it covers a goal that no walk has hit. */
  void adopt(Candidate test) {
    BitSet news = test.beyond(hit);
    news.andNot(hitInFault);
    if (!news.isEmpty()) {
      walk(test);
    }
  }

  void walk(Candidate test) {
    reset(test.stimulus().presetValues());
    play(test.stimulus().holds(), 0);
    report();
  }

  long progress() {
    return observer.progress();
  }

  /** Whether the trails of long walks may take too much memory. The pools bound the others. */
  boolean isFull() {
    // A large machine has several searches at once on each thread.
    boolean large = results.defectMachine().nodeCount() > Tuning.SMALL_MACHINE_NODES;
    return keptBytes > Tuning.MOST_KEPT_BYTES / (large ? Tuning.SEARCHES_AT_ONCE : 1);
  }

  @Override
  public boolean isFirstHit() {
    return isFirstHit;
  }

  /** Follows this outcome in the coming walks. */
  void aimAt(int outcome) {
    aim = outcome;
  }

  boolean tookAim() {
    return aimTaken;
  }

  /** The smallest gap, with its sign, by which this walk missed the aim; NaN if it never ran. */
  double aimGap() {
    return aimGap;
  }

  InputTrail trail() {
    return trail;
  }

  @Override
  public long cost() {
    return trail.cost();
  }

  @Override
  public boolean isOpen() {
    return runner.outcome().isRunning()
        && !isStuck
        && trail.steps < longest
        && trail.holds < Tuning.WALK_HOLDS;
  }

  @Override
  public SearchPoint point() {
    if (here == null) {
      here = new SearchPoint(trail, runner.snapshot(), isOpen());
      meter.spend(here.state().length / 16);
      if (trail.holds - base.trail().holds > SHORT_WALK) {
        keptBytes +=
            (trail.holds - keptHolds) * (HOLD_BYTES + (long) trail.inputs.length * Long.BYTES / 2);
        keptHolds = trail.holds;
      }
    }
    return here;
  }

  @Override
  public SearchPoint base() {
    return base;
  }
}
