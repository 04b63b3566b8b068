package org.covey.api.usecase;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.covey.api.request.BehaviourDiff;
import org.covey.api.request.BehaviourDiff.Likeness;
import org.covey.api.request.BehaviourDiff.ModelTrace;
import org.covey.api.request.BehaviourDiff.PartedOutput;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Port;
import org.covey.core.source.Location;
import org.covey.engine.equivalence.Divergence;
import org.covey.engine.equivalence.EquivalenceVerdict;
import org.covey.frontend.LoadedModel;
import org.covey.suite.FindingEntry;
import org.covey.suite.SavedProofs;
import org.jspecify.annotations.Nullable;

/**
 * Puts the verdict on two machines into their models' terms.
 *
 * @param second null for code under a binding, whose inputs are the first's
 * @param isSwapped whether the first is the new one
 */
record DivergenceWords(LoadedModel first, @Nullable LoadedModel second, boolean isSwapped) {
  BehaviourDiff of(EquivalenceVerdict verdict) {
    if (verdict.divergence().isPresent()) {
      return of(verdict.divergence().get());
    }
    Likeness status = verdict.proof().isPresent() ? Likeness.ALIKE : Likeness.UNDECIDED;
    return new BehaviourDiff(
        status, verdict.reason(), SavedProofs.stamped(verdict.proof()), 0, List.of(), List.of());
  }

  private BehaviourDiff of(Divergence parting) {
    List<PartedOutput> outputs = parting.outputs().stream().map(this::output).toList();
    List<String> facts = new ArrayList<>();
    outputs.forEach(
        each ->
            facts.add(
                "%s is %s in the old and %s in the new"
                    .formatted(each.name(), each.before(), each.now())));
    if (!parting.first().outcome().equals(parting.second().outcome())) {
      ending(parting.first(), side(true)).ifPresent(facts::add);
      ending(parting.second(), side(false)).ifPresent(facts::add);
    }
    List<ModelTrace> traces = new ArrayList<>(List.of(trace(first, parting.first(), side(true))));
    if (second != null) {
      traces.add(trace(second, parting.second(), side(false)));
    }
    String when =
        parting.steps() == 0
            ? "At reset, "
            : String.format(Locale.ROOT, "In step %,d, ", parting.steps());
    return new BehaviourDiff(
        Likeness.DIFFERENT,
        when + String.join("; ", facts) + ".",
        null,
        parting.steps(),
        outputs,
        traces);
  }

  private String side(boolean isFirst) {
    return isFirst == isSwapped ? "new" : "old";
  }

  private PartedOutput output(Divergence.Values values) {
    Port port = values.pair().first();
    String one = port.domain().format(values.first());
    String other = values.pair().secondAsText().apply(values.second());
    return isSwapped
        ? new PartedOutput(port.name(), other, one)
        : new PartedOutput(port.name(), one, other);
  }

  private static Optional<String> ending(Divergence.Ending ending, String side) {
    if (ending.outcome() instanceof Outcome.Fault fault) {
      return Optional.of(
          "only the %s faults: %s (%s)".formatted(side, fault.message(), fault.at()));
    }
    return ending.outcome().isRunning()
        ? Optional.empty()
        : Optional.of("only the " + side + " stops");
  }

  private static ModelTrace trace(LoadedModel model, Divergence.Ending ending, String side) {
    FindingEntry run =
        FindingEntry.at(Location.NONE, "", "", model.source().path())
            .withTrace(model, ending.trace());
    return new ModelTrace(side, run.initial(), run.trace());
  }
}
