package org.covey.engine.requirement;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.Type;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.RequirementVerdict.Result;
import org.covey.core.suite.RequirementVerdict.Witness;
import org.covey.core.suite.Stimulus;
import org.covey.engine.falsify.RunRobustness;
import org.covey.engine.wording.ValuePhrases;

/** Replays runs in the interpreter, whose word alone counts, and says what they show. */
record Witnesses(Machine plain) {
  private static final int MOST_VALUES = 12;
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  /** Empty unless the run violates the requirement, or the model stops in it while it owes. */
  Optional<RequirementVerdict> violation(Requirement requirement, Stimulus run) {
    RequirementWatch watch = new RequirementWatch(plain, List.of(requirement));
    Outcome end = watch.reset(run.presetValues());
    long steps = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && end.isRunning() && !isViolated(watch); i++, steps++) {
        end = watch.step(hold.inputs());
      }
    }
    RequirementResult result = watch.results().get(0);
    if (!isViolated(watch) && !(result.owed() && end.equals(Outcome.STOPPED))) {
      return Optional.empty();
    }
    Stimulus trace = run.cutTo(steps);
    String reason =
        (isViolated(watch) ? "It is violated at " : "The model stops, owing a response, at ")
            + moment(steps)
            + values(requirement, trace)
            + "."
            + origin(result, steps);
    return Optional.of(
        verdict(requirement, Result.REFUTED, reason, witness(requirement, trace, result)));
  }

  private static boolean isViolated(RequirementWatch watch) {
    return watch.results().get(0).status() == RequirementResult.Status.VIOLATED;
  }

  RequirementVerdict endlessWait(Requirement requirement, Lasso lasso) {
    long last = lasso.run().steps();
    String loop =
        last == lasso.stem() + 1 ? "step " + last : "steps " + (lasso.stem() + 1) + " to " + last;
    RequirementResult result = judged(requirement, lasso.run());
    String reason =
        "Its response never comes: "
            + loop
            + " can repeat for ever, as the state is then the same again."
            + origin(result, 0);
    return verdict(requirement, Result.REFUTED, reason, witness(requirement, lasso.run(), result));
  }

  /** The run comes near to a violation; so many were tried. */
  RequirementVerdict nearMiss(Requirement requirement, String doubt, Stimulus run, long runs) {
    Witness witness = witness(requirement, run, judged(requirement, run));
    if (witness.robustness().isEmpty()) {
      return new RequirementVerdict(requirement.name(), Result.UNDECIDED, doubt);
    }
    double margin =
        BigDecimal.valueOf(witness.robustness().getAsDouble()).round(SHOWN_DIGITS).doubleValue();
    String reason =
        "%s The nearest of %s misses a violation by %s."
            .formatted(
                doubt,
                ValuePhrases.count(runs, "run"),
                Domain.of(Type.F64).format(Type.F64.encode(margin)));
    return verdict(requirement, Result.UNDECIDED, reason, witness);
  }

  /** The run ends while a response is owed. */
  RequirementVerdict longWait(Requirement requirement, String doubt, Stimulus run) {
    Witness witness = witness(requirement, run, judged(requirement, run));
    return verdict(requirement, Result.UNDECIDED, doubt, witness);
  }

  private RequirementResult judged(Requirement requirement, Stimulus run) {
    return new RequirementWatch(plain, List.of(requirement)).resultsOf(run).get(0);
  }

  private Witness witness(Requirement requirement, Stimulus trace, RequirementResult result) {
    OptionalDouble robustness =
        result.owed() ? OptionalDouble.empty() : RunRobustness.of(plain, requirement, trace);
    // A formula that faults is violated whatever its margin.
    boolean isFault =
        result.status() == RequirementResult.Status.VIOLATED && robustness.orElse(0) > 0;
    return new Witness(
        trace,
        isFault ? OptionalDouble.empty() : robustness,
        step(result.triggerStep()),
        step(result.deadlineStep()));
  }

  private static OptionalLong step(long number) {
    return number > 0 ? OptionalLong.of(number) : OptionalLong.empty();
  }

  private static RequirementVerdict verdict(
      Requirement requirement, Result result, String reason, Witness witness) {
    return new RequirementVerdict(
        requirement.name(), result, reason, Optional.of(witness), Optional.empty(), List.of());
  }

  private String origin(RequirementResult result, long violation) {
    long trigger = result.triggerStep();
    return trigger == 0 || trigger == violation
        ? ""
        : " It is triggered at " + moment(trigger) + ".";
  }

  /** The first step is at time 0, as a formula's bounds count. */
  private String moment(long step) {
    return "step "
        + step
        + plain
            .period()
            .map(period -> period.multiply(BigDecimal.valueOf(step - 1)).stripTrailingZeros())
            .map(time -> " (" + time.toPlainString() + " s)")
            .orElse("");
  }

  private String values(Requirement requirement, Stimulus trace) {
    Interpreter interpreter = new Interpreter(plain);
    Replay.of(interpreter, trace);
    TemporalProperty property = requirement.property().orElseThrow();
    List<String> values =
        new ReadSignals(plain, property)
            .of(property.formula().atoms()).stream()
                .limit(MOST_VALUES)
                .map(
                    port ->
                        port.name()
                            + " = "
                            + ValuePhrases.value(port.domain(), interpreter.valueOf(port)))
                .toList();
    return values.isEmpty() ? "" : ", where " + String.join(", ", values);
  }
}
