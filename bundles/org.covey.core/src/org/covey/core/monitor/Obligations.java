package org.covey.core.monitor;

import static org.covey.core.machine.Temporal.Atom.FALSE;
import static org.covey.core.machine.Temporal.Atom.TRUE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.Temporal.Release;
import org.covey.core.machine.Temporal.Until;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a formula that looks ahead by handing down the steps at which each part must hold. Of
 * the open obligations of one operator only the oldest or the newest can fail first, so a counter
 * stands for them all. What does not fit this scheme goes to {@link RecentSteps}.
 */
final class Obligations {
  private static final int ONE_WORD = 64;

  /**
   * A formula must hold in this step if {@code active} does.
   *
   * @param origin the step that triggered it, unless that is this one
   * @param isSingle whether it is active in at most one step of a run
   */
  record Demand(Expr active, @Nullable Expr origin, boolean isSingle) {}

  /** A way to fail, with the steps of its trigger and its deadline. */
  record Failure(Expr happens, Expr trigger, Expr deadline) {}

  /** A run sits at a time bound. */
  record Bound(String label, Expr reached) {}

  final List<Failure> violations = new ArrayList<>();
  final List<Failure> debts = new ArrayList<>();
  final List<Expr> pending = new ArrayList<>();
  final List<Bound> bounds = new ArrayList<>();
  final List<DeferredCheck> deferred = new ArrayList<>();

  private final MonitorCode out;
  private final Code code;
  private final PastOperators past;
  private final Expr now;

  /** Now is the number of this step, or a constant if triggers and deadlines need no dates. */
  Obligations(MonitorCode out, PastOperators past, Expr now) {
    this.out = out;
    this.past = past;
    this.now = now;
    code = out.code();
  }

  /** The formula must hold in the first step. */
  void requireAtStart(Temporal formula) {
    if (formula instanceof Release f
        && f.left().equals(FALSE)
        && !f.window().isBounded()
        && f.atEnd() != AtEnd.FAILS) {
      require(f.right(), new Demand(code.bool(true), null, false));
    } else {
      require(formula, new Demand(past.isFirstStep(), null, true));
    }
  }

  Expr anyOf(List<Failure> failures) {
    return out.any(failures.stream().map(Failure::happens).toList());
  }

  private void require(Temporal formula, Demand demand) {
    if (!formula.looksAhead()) {
      Expr fails = out.and(demand.active, out.not(past.valueOf(formula)));
      violations.add(new Failure(out.held(fails), originOf(demand), never()));
      return;
    }
    switch (formula.kind()) {
      case JUNCTION -> junction((Temporal.Junction) formula, demand);
      case UNTIL -> until((Until) formula, demand);
      case RELEASE -> release((Release) formula, demand);
      case ATOM, NOT, SINCE -> buffer(formula, demand);
    }
  }

  private void junction(Temporal.Junction formula, Demand demand) {
    if (formula.isAnd()) {
      require(formula.left(), demand);
      require(formula.right(), demand);
      return;
    }
    List<Temporal> ways = new ArrayList<>();
    Expr active = demand.active;
    for (Temporal way : alternatives(formula).toList()) {
      if (way.looksAhead()) {
        ways.add(way);
      } else {
        active = out.and(active, out.not(past.valueOf(way)));
      }
    }
    Demand left = new Demand(out.held(active), demand.origin, demand.isSingle);
    if (ways.size() == 1) {
      require(ways.get(0), left);
    } else if (!demand.isSingle || !race(ways, left)) {
      buffer(ways.stream().reduce(Temporal::or).orElseThrow(), left);
    }
  }

  private static Stream<Temporal> alternatives(Temporal formula) {
    return formula instanceof Temporal.Junction f && !f.isAnd()
        ? f.operands().stream().flatMap(Obligations::alternatives)
        : Stream.of(formula);
  }

  /** Alternatives that are demanded once fail when the last of them does. */
  private boolean race(List<Temporal> ways, Demand demand) {
    Expr allBroken = code.bool(true);
    Expr allOwed = code.bool(true);
    List<Obligations> parts = new ArrayList<>();
    for (Temporal way : ways) {
      Obligations part = new Obligations(out, past, now);
      part.require(way, demand);
      if (!part.deferred.isEmpty()) {
        return false;
      }
      Expr broken = once(anyOf(part.violations));
      allBroken = out.and(allBroken, broken);
      allOwed = out.and(allOwed, out.or(broken, anyOf(part.debts)));
      parts.add(part);
    }
    Expr origin = stamp(demand.active, demand);
    violations.add(new Failure(out.held(allBroken), origin, never()));
    if (parts.stream().anyMatch(part -> !part.debts.isEmpty())) {
      debts.add(new Failure(out.held(allOwed), origin, never()));
    }
    parts.forEach(part -> pending.addAll(part.pending));
    parts.forEach(part -> bounds.addAll(part.bounds));
    return true;
  }

  private void until(Until f, Demand demand) {
    TimeWindow window = f.window();
    boolean isEventually = f.left().equals(TRUE);
    if (isEventually && window.inSteps() && window.low() == window.high()) {
      release(new Release(FALSE, f.right(), window, f.atEnd()), demand);
    } else if (f.right().looksAhead()) {
      if (!isEventually || !settles(f, demand)) {
        buffer(f, demand);
      }
    } else if (window.low() == 0 || demand.isSingle) {
      awaitOldest(f, demand, code.bool(false), 0);
    } else if (window.inSteps()) {
      long wait = window.low();
      TimeWindow early = TimeWindow.steps(0, wait - 1);
      if (!isEventually) {
        require(Temporal.always(early, f.left()), demand);
      }
      TimeWindow rest = TimeWindow.steps(0, window.high() - wait);
      Demand delayed = delayed(demand, wait, f.atEnd());
      awaitOldest(new Until(f.left(), f.right(), rest, f.atEnd()), delayed, code.bool(false), 0);
    } else {
      buffer(f, demand);
    }
  }

  /** Takes {@code eventually always} of what needs no later step, and says whether it could. */
  private boolean settles(Until f, Demand demand) {
    if (!(f.right() instanceof Release stay
        && stay.left().equals(FALSE)
        && stay.window().low() == 0
        && (stay.atEnd() != AtEnd.FAILS || (stay.window().isBounded() && !f.window().isBounded()))
        && !stay.right().looksAhead())) {
      return false;
    }
    TimeWindow window = f.window();
    TimeWindow length = stay.window();
    Expr strays = out.not(past.valueOf(stay.right()));
    if (!window.isBounded()) {
      // If a stay that the end of the run cuts short counts, only a last step that strays owes.
      Expr open = length.isBounded() ? out.not(hasStayed(stay, demand)) : once(demand.active);
      Expr owes = stay.atEnd() == AtEnd.FAILS ? open : out.and(open, strays);
      track(f, out.held(owes), stamp(demand.active, demand), never());
      return true;
    } else if (!length.isBounded() && f.atEnd() != AtEnd.FAILS) {
      Expr earlier = past.valueOf(Temporal.previous(atom(once(demand.active))));
      Expr first = out.and(demand.active, out.not(earlier));
      TimeWindow last = new TimeWindow(window.high(), window.high(), window.inSteps());
      release(
          new Release(FALSE, stay, last, AtEnd.OPEN),
          new Demand(out.held(first), demand.origin, true));
      return true;
    } else if (window.inSteps()
        && length.inSteps()
        && window.low() == 0
        && f.atEnd() != AtEnd.FAILS
        && window.high() >= Math.max(ONE_WORD, length.high())) {
      Temporal stayed = Temporal.historically(length, stay.right());
      Until late = new Until(f.left(), stayed, window, f.atEnd());
      awaitOldest(late, delayed(demand, length.high(), f.atEnd()), strays, length.high());
      return true;
    }
    return false;
  }

  /** Whether a whole stay has followed the newest demand, or there was none. */
  private Expr hasStayed(Release stay, Demand demand) {
    TimeWindow length = stay.window();
    Variable open = out.state("waits", Type.BOOL);
    Variable counter = out.counter(length);
    Expr zero = code.constant(counter.type(), 0);
    Expr age = out.held(code.choose(demand.active, zero, code.load(counter)));
    Expr holds = out.held(past.valueOf(stay.right()));
    Expr isWhole = out.and(holds, out.passes(age, length.high(), length));
    Expr waits = out.held(out.and(out.or(code.load(open), demand.active), out.not(isWhole)));
    out.next(open, waits);
    out.next(counter, code.choose(out.and(waits, holds), out.later(age, length), zero));
    return out.not(waits);
  }

  /**
   * The right side meets all open obligations at once, so the oldest is the first to fail.
   *
   * @param hopeless if it holds this many steps before the deadline or later, none can be met
   */
  private void awaitOldest(Until f, Demand demand, Expr hopeless, long lead) {
    TimeWindow window = f.window();
    Variable open = out.state("waits", Type.BOOL);
    Expr live = out.held(out.or(code.load(open), demand.active));
    Expr origin = stamp(out.not(code.load(open)), demand);
    Expr begun = code.bool(true);
    Expr closes = code.bool(false);
    Variable age = window.isBounded() ? out.counter(window) : null;
    Expr deadline = never();
    if (age != null) {
      begun = hasBegun(code.load(age), window);
      closes = out.passes(code.load(age), window.high(), window);
      deadline = deadline(code.load(age), window, lead);
    }
    Expr unmet = out.held(out.and(live, out.not(out.and(begun, past.valueOf(f.right())))));
    Expr stays = out.held(out.and(unmet, out.not(closes)));
    out.next(open, stays);
    if (age != null) {
      Expr zero = code.constant(age.type(), 0);
      out.next(age, code.choose(stays, out.later(code.load(age), window), zero));
      Expr late = out.passes(code.load(age), window.high() - lead, window);
      Expr fails = out.and(unmet, out.or(closes, out.and(hopeless, late)));
      violations.add(new Failure(out.held(fails), origin, deadline));
      if (window.high() > 0) {
        Expr justInTime = out.and(out.and(live, closes), out.not(unmet));
        bounds.add(new Bound("the response comes at its deadline", justInTime));
      }
    }
    track(f, stays, origin, deadline);
    if (!f.left().equals(TRUE)) {
      require(f.left(), new Demand(unmet, origin, false));
    }
  }

  private void release(Release f, Demand demand) {
    TimeWindow window = f.window();
    if (f.left().looksAhead() || (window.low() > 0 && !demand.isSingle && !window.inSteps())) {
      buffer(f, demand);
    } else if (window.high() == 0 && window.inSteps()) {
      require(f.right(), demand);
    } else if (window.low() == 0 || demand.isSingle) {
      holdForNewest(f, demand);
    } else {
      Temporal unreleased = Temporal.not(Temporal.previous(f.left()));
      Temporal asked = atom(demand.active);
      TimeWindow ahead = TimeWindow.steps(0, window.high() - 1);
      Temporal open = new Temporal.Since(unreleased, asked, ahead, false);
      Expr stays = out.held(past.valueOf(Temporal.and(open, Temporal.not(f.left()))));
      Expr due = out.held(past.valueOf(new Temporal.Since(unreleased, asked, window, false)));
      track(f, stays, stamp(demand.active, demand), never());
      require(f.right(), new Demand(due, ago(window.low()), false));
    }
  }

  /** The newest obligation outlasts the others. */
  private void holdForNewest(Release f, Demand demand) {
    TimeWindow window = f.window();
    Variable open = out.state("lasts", Type.BOOL);
    Expr live = out.held(out.or(code.load(open), demand.active));
    Expr stays = out.and(live, out.not(past.valueOf(f.left())));
    Expr due = live;
    Expr deadline = never();
    if (window.isBounded()) {
      Variable counter = out.counter(window);
      Expr zero = code.constant(counter.type(), 0);
      Expr age = out.held(code.choose(demand.active, zero, code.load(counter)));
      Expr closes = out.passes(age, window.high(), window);
      stays = out.held(out.and(stays, out.not(closes)));
      due = out.held(out.and(live, hasBegun(age, window)));
      deadline = deadline(age, window, 0);
      out.next(counter, code.choose(stays, out.later(age, window), zero));
      if (window.low() < window.high()) {
        bounds.add(new Bound("it lasts to the end of its time", out.and(live, closes)));
      }
    }
    stays = out.held(stays);
    out.next(open, stays);
    // Under a leading always, each step is a trigger of its own.
    boolean leads = demand.isSingle && demand.origin == null && f.left().equals(FALSE);
    Expr origin = stamp(demand.active, demand);
    track(f, stays, origin, deadline);
    int known = violations.size();
    boolean isPoint = window.inSteps() && window.low() == window.high();
    require(f.right(), new Demand(due, leads ? null : origin, demand.isSingle && isPoint));
    if (!leads && !f.right().looksAhead()) {
      violations.set(known, new Failure(violations.get(known).happens, origin, deadline));
    }
  }

  private void buffer(Temporal formula, Demand demand) {
    if (formula.parts().anyMatch(Horizon::isEndless)) {
      throw out.refusal(
          "it nests an always, eventually or until that has no bound inside another, or offers"
              + " two as alternatives at every step; give it a bound, or split the requirement");
    } else if (Horizon.isInSteps(formula)) {
      new RecentSteps(out, past, formula).require(demand.active, now, this);
    } else {
      deferred.add(DeferredCheck.of(formula, demand.active, out, past));
    }
  }

  private void track(Temporal.Future f, Expr stays, Expr origin, Expr deadline) {
    pending.add(stays);
    if (f.atEnd() == AtEnd.FAILS) {
      debts.add(new Failure(stays, origin, deadline));
    }
  }

  /** The demand some steps later. Until then it is open. */
  private Demand delayed(Demand demand, long steps, AtEnd atEnd) {
    if (steps == 0) {
      return demand;
    }
    Temporal asked = atom(demand.active);
    Expr waits = out.held(past.valueOf(Temporal.once(TimeWindow.steps(0, steps - 1), asked)));
    pending.add(waits);
    if (atEnd == AtEnd.FAILS) {
      debts.add(new Failure(waits, stamp(demand.active, demand), never()));
    }
    Expr due = past.valueOf(Temporal.once(TimeWindow.steps(steps, steps), asked));
    return new Demand(out.held(due), ago(steps), demand.isSingle);
  }

  private Expr hasBegun(Expr age, TimeWindow window) {
    return window.low() == 0 ? code.bool(true) : out.passes(age, window.low(), window);
  }

  /** The demand's origin in the last step in which the condition held. */
  private Expr stamp(Expr renews, Demand demand) {
    if (now instanceof Expr.Const) {
      return now;
    }
    Variable kept = out.state("trigger", Type.I64);
    Expr origin = out.held(code.choose(renews, originOf(demand), code.load(kept)));
    out.next(kept, origin);
    return origin;
  }

  private Expr deadline(Expr age, TimeWindow window, long lead) {
    if (now instanceof Expr.Const || !window.inSteps()) {
      return never();
    }
    Expr start = code.binary(BinaryOp.SUBTRACT, now, code.cast(Type.I64, age));
    return code.binary(BinaryOp.ADD, start, code.constant(Type.I64, window.high() - lead));
  }

  private Expr ago(long steps) {
    return code.binary(BinaryOp.SUBTRACT, now, code.constant(Type.I64, steps));
  }

  private Expr originOf(Demand demand) {
    return demand.origin == null ? now : demand.origin;
  }

  private Expr never() {
    return code.constant(Type.I64, 0);
  }

  private Expr once(Expr condition) {
    return out.held(past.valueOf(Temporal.once(TimeWindow.ALL, atom(condition))));
  }

  private static Temporal atom(Expr condition) {
    return new Temporal.Atom(condition, "");
  }
}
