package org.covey.target.judge;

import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Code;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.source.Location;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.InvariantWatch;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Violation;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.Judgement;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RequirementLedger;

/**
 * Judges those invariants and requirements of a model that speak only of its inputs and of the
 * outputs that an implementation gives. They are checked in a machine whose step does nothing but
 * take those outputs over. One thread at a time may use it, for any number of runs.
 */
public final class OutputJudge {
  private final LoadedModel model;
  private final List<Port> outputs;
  private final Witnessed subject;
  private final List<Monitor> invariants = new ArrayList<>();
  private final List<Requirement> requirements = new ArrayList<>();
  private final Set<Variable> read = new HashSet<>();
  private final Set<String> unjudged = new HashSet<>();
  private final List<FindingEntry> warnings = new ArrayList<>();
  private final Map<Claim, InvariantEntry> broken = new LinkedHashMap<>();
  private final List<FindingEntry> breaches = new ArrayList<>();
  private final RequirementLedger ledger = new RequirementLedger();
  private final InvariantWatch invariantWatch;
  private final RequirementWatch requirementWatch;

  /**
   * How messages speak of the implementation.
   *
   * @param name such as "this code"
   * @param lack words that the name of a signal follows, and that say why it is not known
   */
  public record Witnessed(String name, String lack) {}

  /**
   * @param model gives the names of traces, and its file is the place of the warnings
   * @param given the outputs whose values each {@link #step} is told
   */
  public OutputJudge(LoadedModel model, List<Port> given, Witnessed subject) {
    this.model = model;
    this.subject = subject;
    outputs = given;
    Specification stated = model.machine().specification();
    for (Monitor each : stated.monitors()) {
      if (admits(InvariantEntry.KIND, each)) {
        invariants.add(each);
      }
    }
    for (Requirement each : stated.stated()) {
      if (each.isFormal()
          && admits(RequirementEntry.KIND, RequirementMonitor.of(each, Set.of()).asInvariant())) {
        requirements.add(each);
      } else if (each.isFormal()) {
        unjudged.add(each.name());
      }
    }
    Machine mirror = mirror();
    invariantWatch = new InvariantWatch(mirror, invariants);
    requirementWatch = new RequirementWatch(mirror, requirements);
  }

  private boolean admits(String kind, Monitor monitor) {
    Code code = new Code(Location.NONE);
    Stmt check =
        code.sequence(monitor.before(), code.evaluate(monitor.condition()), monitor.after());
    Footprint footprint = Footprint.of(check, monitor.procedures());
    Optional<Variable> hidden =
        footprint.reads().stream()
            .filter(each -> !each.role().isInput() && each.role() != Variable.Role.CONSTANT)
            .filter(each -> !footprint.writes().contains(each))
            .filter(
                each ->
                    outputs.stream().filter(port -> port.variable().equals(each)).count()
                        < each.length())
            .findFirst();
    hidden.ifPresentOrElse(
        signal ->
            warnings.add(
                Judgement.unjudged(
                    kind,
                    monitor.invariant().name(),
                    subject.name,
                    subject.lack + " " + signal.name(),
                    model.source().path())),
        () -> read.addAll(footprint.reads()));
    return hidden.isEmpty();
  }

  /** Its inputs are the model's, and then one for each given output. */
  private Machine mirror() {
    Code code = new Code(Location.NONE);
    Machine.Builder builder = model.machine().toBuilder();
    List<Stmt> step = new ArrayList<>();
    for (Port port : outputs) {
      Variable given =
          Variable.of("$" + port.name(), Variable.Role.INPUT, port.domain(), code.at());
      builder.variable(given);
      if (port.variable().role().isState() || port.variable().role() == Variable.Role.SCRATCH) {
        step.add(
            code.assign(code.load(port.variable(), code.int32(port.element())), code.load(given)));
      }
    }
    return builder.define(model.machine().step(), code.sequence(step)).build();
  }

  /** Whether there is nothing to judge, so that no run is needed. */
  public boolean isIdle() {
    return invariants.isEmpty() && requirements.isEmpty();
  }

  /** Whether something that is judged depends on the output. */
  public boolean reads(Port output) {
    return read.contains(output.variable());
  }

  /** Begins a run, with the model's presets. */
  public void start(long[] presets) {
    invariantWatch.reset(presets);
    requirementWatch.reset(presets);
  }

  /** The values are those of the model's inputs, and then of the given outputs. */
  public void step(long[] values) {
    if (!invariants.isEmpty()) {
      invariantWatch.step(values);
    }
    if (!requirements.isEmpty()) {
      requirementWatch.step(values);
    }
  }

  /** Notes that the run's later steps cannot be judged. The test is empty if the run is none. */
  public void cutShort(String test, String reason) {
    Path file = model.source().path();
    String claims =
        requirements.isEmpty()
            ? "invariants"
            : invariants.isEmpty() ? "requirements" : "requirements and invariants";
    String message =
        "the model's %s are judged on only a part of %s: %s"
            .formatted(claims, test.isEmpty() ? "a trace" : "test " + test, reason);
    warnings.add(FindingEntry.at(FileErrors.start(file), FindingEntry.UNCHECKED, message, file));
  }

  /** Ends the run, which had these inputs. The test is empty if the run is none. */
  public void end(Stimulus run, String test) {
    for (Violation each : invariantWatch.violations()) {
      InvariantEntry entry = InvariantEntry.of(each.refuting(run), model);
      if (broken.putIfAbsent(each.invariant(), entry) == null) {
        breaches.add(entry.asFinding(test));
      }
    }
    ledger.add(requirementWatch.results(), run, test);
  }

  /** Of all the runs so far. */
  public Judgement judgement() {
    List<RequirementEntry> stated =
        model.machine().specification().stated().stream()
            .sorted(Comparator.comparing(Requirement::name, NaturalOrder.NAMES))
            .map(
                each ->
                    RequirementEntry.undecided(
                        each, "generate again to decide it on the model", model))
            .toList();
    Stream<FindingEntry> violated =
        stated.stream()
            .flatMap(each -> ledger.breachOf(each.name()).stream())
            .map(
                breach ->
                    breach
                        .entry(
                            StringUtils.capitalize(subject.name)
                                + " violates it "
                                + (breach.test().isEmpty() ? "" : "in " + breach.test() + ", ")
                                + breach.when()
                                + ".",
                            model)
                        .asFinding(breach.test()));
    return new Judgement(
        Streams.concat(breaches.stream(), violated, warnings.stream()).toList(),
        List.copyOf(broken.values()),
        stated,
        unjudged,
        ledger);
  }
}
