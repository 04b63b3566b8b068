package org.covey.suite;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.covey.core.machine.Requirement;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;

/** Collects what each run says of each requirement, on a model or on what implements it. */
public final class RequirementLedger {
  private final ListMultimap<String, String> triggers = ArrayListMultimap.create();
  private final ListMultimap<String, String> violations = ArrayListMultimap.create();
  private final Map<String, Breach> breaches = new HashMap<>();

  /**
   * A run whose last step violates a requirement.
   *
   * @param test the one that it is the start of, or empty
   */
  public record Breach(RequirementResult result, Stimulus run, String test) {
    /** For example {@code in step 23, after its trigger in step 3}. */
    public String when() {
      long trigger = result.triggerStep();
      return "in step "
          + result.step()
          + (trigger > 0 && trigger < result.step()
              ? ", after its trigger in step " + trigger
              : "");
    }

    /** The model gives the names of the trace, and the folder that places are told from. */
    public RequirementEntry entry(String reason, LoadedModel model) {
      Requirement stated = result.requirement();
      RequirementVerdict.Witness witness =
          new RequirementVerdict.Witness(
              run,
              OptionalDouble.empty(),
              ifAny(result.triggerStep()),
              ifAny(result.deadlineStep()));
      return RequirementEntry.of(
          new RequirementVerdict(
              stated.name(),
              RequirementVerdict.Result.REFUTED,
              reason,
              Optional.of(witness),
              Optional.empty(),
              List.of()),
          stated.text(),
          stated.formula(),
          stated.at(),
          model);
    }

    private static OptionalLong ifAny(long step) {
      return step > 0 ? OptionalLong.of(step) : OptionalLong.empty();
    }
  }

  /**
   * An obligation that is still open when a run ends is no violation, since the run could go on.
   *
   * @param test empty for a run that is no test
   */
  public void add(List<RequirementResult> results, Stimulus run, String test) {
    for (RequirementResult result : results) {
      String name = result.requirement().name();
      boolean isViolated = result.status() == RequirementResult.Status.VIOLATED;
      if (!test.isEmpty() && result.status() != RequirementResult.Status.UNTRIGGERED) {
        triggers.put(name, test);
      }
      if (isViolated) {
        breaches.merge(
            name, new Breach(result, run.cutTo(result.step()), test), RequirementLedger::plainer);
        if (!test.isEmpty()) {
          violations.put(name, test);
        }
      }
    }
  }

  /** A test can be opened and run again, so it is told rather than a shorter trace. */
  private static Breach plainer(Breach known, Breach next) {
    if (known.test().isEmpty() != next.test().isEmpty()) {
      return known.test().isEmpty() ? next : known;
    }
    return next.result().step() < known.result().step() ? next : known;
  }

  public List<String> triggeredBy(String requirement) {
    return List.copyOf(triggers.get(requirement));
  }

  public List<String> violatedBy(String requirement) {
    return List.copyOf(violations.get(requirement));
  }

  public Optional<Breach> breachOf(String requirement) {
    return Optional.ofNullable(breaches.get(requirement));
  }
}
