package org.covey.engine.requirement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.suite.Proof;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.RequirementVerdict.Result;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.jspecify.annotations.Nullable;

/** What is known so far of one formal requirement, and what is to be asked next. */
final class Inquiry {
  private static final long FIRST_PATIENCE = 8;
  private static final long PATIENCE_GROWTH = 32;
  private static final int PATIENCES_AT_ONCE = 3;
  private static final long MOST_PATIENCE = 1L << 24;

  final Requirement requirement;
  private final boolean canOwe;
  private final boolean awaits;
  private volatile @Nullable RequirementVerdict refutation;
  private @Nullable Verdict safe;
  private @Nullable Verdict prompt;
  private @Nullable Verdict trigger;
  private long promptWithin;
  private long lateBy;
  private @Nullable Stimulus lateRun;
  private long searched;
  private String tried = "there was no time for a proof";

  Inquiry(Requirement requirement) {
    this.requirement = requirement;
    canOwe = RequirementMonitor.of(requirement, Set.of()).signals().canOwe();
    awaits = Deadlines.areLacking(requirement.property().orElseThrow().formula());
  }

  boolean isRefuted() {
    return refutation != null;
  }

  /** Whether a run that no later step could mend may yet be found. */
  boolean mayBeViolated() {
    return refutation == null && safe == null;
  }

  private boolean holds() {
    return safe != null && (!canOwe || prompt != null);
  }

  List<RequirementQuestion> questions(Variable stopping) {
    if (refutation != null) {
      return List.of();
    }
    List<RequirementQuestion> questions = new ArrayList<>();
    if (safe == null) {
      questions.add(RequirementQuestion.violation(this, stopping));
    }
    if (canOwe && prompt == null && (awaits || lateRun == null)) {
      LongStream.iterate(FIRST_PATIENCE, steps -> steps < MOST_PATIENCE, s -> s * PATIENCE_GROWTH)
          .filter(steps -> steps > lateBy)
          .limit(awaits ? PATIENCES_AT_ONCE : 1)
          .forEach(steps -> RequirementQuestion.lateness(this, steps).ifPresent(questions::add));
    }
    if (trigger == null) {
      questions.add(RequirementQuestion.trigger(this));
    }
    return questions;
  }

  void refute(RequirementVerdict verdict) {
    refutation = verdict;
  }

  /** A run leaves a response owed for longer than so many steps. */
  void noteLate(long steps, Stimulus run) {
    lateBy = steps;
    lateRun = run;
  }

  /**
   * The last clause of the engine's note is the prover's; the others speak of the monitor's code.
   */
  void noteTried(RequirementQuestion question, long steps, String note) {
    if (question.kind() == RequirementQuestion.Kind.VIOLATION) {
      searched += steps;
    }
    if (question.kind() != RequirementQuestion.Kind.TRIGGER && note.endsWith("gave no proof")) {
      tried = note.substring(note.lastIndexOf(';') + 1).strip();
    }
  }

  /** Takes a proof, or a run that triggers it. */
  void note(RequirementQuestion question, Verdict answer) {
    if (question.kind() == RequirementQuestion.Kind.TRIGGER) {
      trigger = answer;
    } else if (question.kind() == RequirementQuestion.Kind.VIOLATION) {
      safe = answer;
    } else if (prompt == null) {
      prompt = answer;
      promptWithin = question.patience();
    }
  }

  Optional<RequirementVerdict> decided() {
    if (refutation != null || !holds()) {
      return Optional.ofNullable(refutation);
    }
    Verdict never = Objects.requireNonNull(safe);
    Proof proof = never.proof().orElseThrow();
    if (trigger != null && trigger.status() == Status.UNREACHABLE) {
      String reason = "It holds, but no run puts it to the test. " + method(trigger);
      return Optional.of(proved(Result.VACUOUS, reason, proof.and(trigger.proof().orElseThrow())));
    }
    String reason = "No run violates it. " + method(never);
    if (prompt != null) {
      proof = proof.and(prompt.proof().orElseThrow());
      reason +=
          awaits
              ? " No response is owed for more than %d steps. %s"
                  .formatted(promptWithin, method(prompt))
              : "";
    }
    if (trigger == null) {
      reason += " It may be vacuous: no run was found that puts it to the test.";
    }
    return Optional.of(proved(Result.PROVED, reason, proof));
  }

  /** What a proof says before this is about the monitor's own variables. */
  private static String method(Verdict proved) {
    return proved.reason().substring(Math.max(0, proved.reason().lastIndexOf("Proved by")));
  }

  private RequirementVerdict proved(Result result, String reason, Proof proof) {
    return new RequirementVerdict(
        requirement.name(), result, reason, Optional.empty(), Optional.of(proof), List.of());
  }

  /** The longest that a run was seen to owe a response, unless a bound on that is proved. */
  Optional<Stimulus> lateRun() {
    return prompt == null ? Optional.ofNullable(lateRun) : Optional.empty();
  }

  /** Why it is undecided. */
  String doubt() {
    if (lateRun != null && prompt == null) {
      return awaits
          ? "A run owes a response for more than %d steps, but none was found that owes it for ever."
              .formatted(lateBy)
          : "A run violates it if it ends after step %d, but the model can go on from there."
              .formatted(lateRun.steps());
    }
    return (safe == null
            ? String.format(Locale.ROOT, "A search of %,d steps found no violation, and ", searched)
            : "No finite run violates it, but for a bound on its response ")
        + tried
        + ".";
  }
}
