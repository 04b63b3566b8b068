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

  /** The run violates the requirement, or is one in which the model stops while it owes. */
  RequirementVerdict violation(Requirement requirement, Stimulus run) {
    RequirementResult result = judged(requirement, run);
    boolean violated = result.status() == RequirementResult.Status.VIOLATED;
    Stimulus trace = violated ? run.cutTo(result.step()) : run;
    Interpreter interpreter = new Interpreter(plain);
    Outcome end = Replay.of(interpreter, trace).outcome();
    if (!violated && !(result.owed() && end.equals(Outcome.STOPPED))) {
      throw new IllegalStateException("a trace does not violate " + requirement.name());
    }
    String reason =
        (violated ? "It is violated at " : "A response is still owed when the model stops at ")
            + moment(trace.steps())
            + values(requirement, interpreter)
            + "."
            + origin(result, trace.steps());
    return verdict(requirement, Result.REFUTED, reason, witness(requirement, trace, result));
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
    String margin =
        BigDecimal.valueOf(witness.robustness().getAsDouble())
            .round(SHOWN_DIGITS)
            .stripTrailingZeros()
            .toString();
    String reason =
        "%s The nearest of %s misses a violation by %s."
            .formatted(doubt, ValuePhrases.count(runs, "run"), plainly(margin));
    return verdict(requirement, Result.UNDECIDED, reason, witness);
  }

  private static String plainly(String number) {
    return Domain.of(Type.F64).format(Type.F64.encode(Double.parseDouble(number)));
  }

  /** The run ends while a response is owed. */
  RequirementVerdict longWait(Requirement requirement, String doubt, Stimulus run) {
    Witness witness = witness(requirement, run, judged(requirement, run));
    return verdict(requirement, Result.UNDECIDED, doubt, witness);
  }

  boolean violates(Requirement requirement, Stimulus run) {
    return judged(requirement, run).status() == RequirementResult.Status.VIOLATED;
  }

  private RequirementResult judged(Requirement requirement, Stimulus run) {
    return new RequirementWatch(plain, List.of(requirement)).resultsOf(run).get(0);
  }

  private Witness witness(Requirement requirement, Stimulus trace, RequirementResult result) {
    return new Witness(
        trace,
        result.owed() ? OptionalDouble.empty() : RunRobustness.of(plain, requirement, trace),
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

  private String values(Requirement requirement, Interpreter interpreter) {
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
