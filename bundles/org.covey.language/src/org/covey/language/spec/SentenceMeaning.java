package org.covey.language.spec;

import static org.covey.core.machine.Temporal.Atom.TRUE;
import static org.covey.core.machine.Temporal.and;
import static org.covey.core.machine.Temporal.implies;
import static org.covey.core.machine.Temporal.next;
import static org.covey.core.machine.Temporal.not;
import static org.covey.core.machine.Temporal.or;
import static org.covey.core.machine.Temporal.previous;

import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.Temporal.Release;
import org.covey.core.machine.TimeWindow;
import org.covey.language.model.ScopeKind;
import org.covey.language.model.TimingKind;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence of FRETish means, after Giannakopoulou and others, "Automated formalization of
 * structured natural language requirements" (2021). Its scope is a set of stretches of steps. Each
 * trigger in one starts an obligation, which the end of that stretch cuts short. A scope with
 * {@code only} is the other steps, in which the timing must fail.
 *
 * @param inScope holds in the scope's steps
 * @param condition null if the start of each stretch is the trigger
 * @param isHolding whether every step with the condition triggers, and not only the first of a row
 * @param bound for the timings that have one
 * @param stop for the timings that have one
 */
record SentenceMeaning(
    Temporal inScope,
    boolean isOnly,
    @Nullable Temporal condition,
    boolean isHolding,
    TimingKind timing,
    TimeWindow bound,
    Temporal stop) {

  static Temporal scope(ScopeKind kind, Temporal mode) {
    Temporal entered = Temporal.once(TimeWindow.ALL, mode);
    Temporal left = Temporal.once(TimeWindow.ALL, and(not(mode), previous(mode)));
    return switch (kind) {
      case EVERYWHERE -> TRUE;
      case IN -> mode;
      case NOT_IN, ONLY_IN -> not(mode);
      case BEFORE -> not(entered);
      case ONLY_BEFORE -> entered;
      case AFTER -> left;
      case ONLY_AFTER -> not(left);
    };
  }

  Temporal formula(Temporal response) {
    boolean isEverywhere =
        condition == null && !isOnly && (timing == TimingKind.ALWAYS || timing == TimingKind.NEVER);
    if (isEverywhere) {
      Temporal wanted = timing == TimingKind.NEVER ? not(response) : response;
      return Temporal.always(TimeWindow.ALL, implies(inScope, wanted));
    }
    return atTriggers(isOnly ? opposite(response) : obligation(timing, response));
  }

  /** Whether a response that is an implication is put to the test only where its cause holds. */
  boolean asksOfEachStep() {
    return !isOnly
        && switch (timing) {
          case IMMEDIATELY, NEXT, ALWAYS, FOR, UNTIL -> true;
          case EVENTUALLY, FINALLY, NEVER, WITHIN, AFTER, BEFORE -> false;
        };
  }

  Temporal atTriggers(Temporal obligation) {
    if (condition == null && inScope.equals(TRUE)) {
      return obligation;
    }
    Temporal holds = and(inScope, condition == null ? TRUE : condition);
    Temporal trigger = isHolding ? holds : and(holds, not(previous(holds)));
    return Temporal.always(TimeWindow.ALL, implies(trigger, obligation));
  }

  private Temporal obligation(TimingKind kind, Temporal response) {
    Temporal over = not(inScope);
    Temporal fine = or(over, response);
    return switch (kind) {
      case IMMEDIATELY -> response;
      case NEXT -> next(fine, AtEnd.HOLDS);
      case FINALLY -> unless(or(response, next(inScope, AtEnd.FAILS)), over);
      case ALWAYS -> unless(response, over);
      case NEVER -> unless(not(response), over);
      case EVENTUALLY -> Temporal.until(inScope, and(inScope, response), TimeWindow.ALL);
      case WITHIN -> Temporal.eventually(bound, fine);
      case FOR -> new Release(over, fine, bound, AtEnd.OPEN);
      case AFTER -> and(obligation(TimingKind.FOR, not(response)), justAfterBound(fine));
      case UNTIL -> unless(response, or(over, stop));
      case BEFORE -> unless(not(stop), or(over, and(response, not(stop))));
    };
  }

  private Temporal opposite(Temporal response) {
    return switch (timing) {
      case IMMEDIATELY, NEXT, FINALLY -> obligation(timing, not(response));
      case ALWAYS -> obligation(TimingKind.EVENTUALLY, not(response));
      case NEVER -> obligation(TimingKind.EVENTUALLY, response);
      case EVENTUALLY -> obligation(TimingKind.NEVER, response);
      case WITHIN -> obligation(TimingKind.FOR, not(response));
      case FOR -> obligation(TimingKind.WITHIN, not(response));
      case UNTIL -> obligation(TimingKind.BEFORE, not(response));
      case BEFORE -> obligation(TimingKind.UNTIL, not(response));
      case AFTER -> notJustAfterBound(response);
    };
  }

  private Temporal justAfterBound(Temporal fine) {
    return bound.inSteps()
        ? Temporal.eventually(TimeWindow.steps(0, bound.high() + 1), fine)
        : Temporal.eventually(bound, or(fine, next(fine, AtEnd.HOLDS)));
  }

  private Temporal notJustAfterBound(Temporal response) {
    Temporal early = or(not(inScope), response);
    Temporal absent = or(not(inScope), not(response));
    long end = bound.high();
    return bound.inSteps()
        ? new Release(early, absent, TimeWindow.steps(end + 1, end + 1), AtEnd.OPEN)
        : new Release(
            early,
            or(early, next(absent, AtEnd.HOLDS)),
            new TimeWindow(end, end, false),
            AtEnd.OPEN);
  }

  /** The first holds until the second does, if that ever comes. */
  private static Temporal unless(Temporal holds, Temporal ends) {
    return new Release(ends, or(ends, holds), TimeWindow.ALL, AtEnd.HOLDS);
  }
}
