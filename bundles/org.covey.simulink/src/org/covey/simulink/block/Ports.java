package org.covey.simulink.block;

import java.util.List;
import java.util.Optional;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.Boundary;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Port;
import org.covey.simulink.diagram.Site;
import org.covey.simulink.diagram.Wiring;

/** Where signals enter and leave a system. */
final class Ports {
  /** They only show signals, or only mark something for another block. */
  private static final List<String> WITHOUT_EFFECT =
      List.of(
          "Scope",
          "Display",
          "Terminator",
          "ToWorkspace",
          "ToFile",
          "XY Graph",
          "Record",
          "DocBlock",
          "Model Info",
          "CallbackButton",
          "Goto",
          "GotoTagVisibility",
          "DataStoreMemory",
          "TriggerPort",
          "EnablePort",
          "ActionPort",
          "DashboardScope",
          "LampBlock",
          "DisplayBlock");

  private Ports() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("Inport", Ports::inport);
    catalogue.one("InportShadow", Ports::shadow);
    catalogue.one("Outport", Ports::outport);
    catalogue.many("Assertion", Ports::assertion);
    WITHOUT_EFFECT.forEach(type -> catalogue.many(type, job -> List.of()));
  }

  private static Datum inport(Job job) {
    Block block = job.block();
    Block system = block.parent();
    block.require("LatchByDelayingOutsideSignal", "off");
    block.require("OutputFunctionCall", "off");
    block.require("IsBusElementPort", "off");
    if (system.isRoot()) {
      Datum type =
          job.declaredType().or(() -> job.wanted("type", 0)).orElse(Tensor.of(Term.real(0)));
      Optional<Tensor> range =
          Boundary.range(block.text("OutMin", ""), block.text("OutMax", ""), block.workspace())
              .or(() -> job.wanted("range", 0).map(Datum::tensor));
      return job.signals()
          .boundary()
          .input(new Port(block, 0).key(), block.name(), sized(job, type), range);
    }
    Job outer = new Job(system, job.signals());
    job.declaredType().ifPresent(type -> outer.expect(block.portNumber() - 1, type));
    return job.signals()
        .callees()
        .argument(block)
        .orElseGet(() -> outer.datum(block.portNumber() - 1));
  }

  private static Datum sized(Job job, Datum type) {
    Tensor size = job.parameter("PortDimensions", "-1");
    if (!(type instanceof Tensor element) || size.get(0).is(-1)) {
      return type;
    } else if (size.size() > 2) {
      throw Refusal.unsupported("a signal of more than two dimensions");
    }
    return Tensor.of(
        size.get(0).wholeNumber(),
        size.size() > 1 ? size.get(1).wholeNumber() : 1,
        i -> element.get(0));
  }

  private static Datum shadow(Job job) {
    Block block = job.block();
    Block original =
        block.parent().children("Inport").stream()
            .filter(port -> port.portNumber() == block.portNumber())
            .findFirst()
            .orElseThrow(() -> new Refusal("the port that it repeats is missing"));
    return job.signals().at(new Port(original, 0));
  }

  private static Datum outport(Job job) {
    Block block = job.block();
    Block system = block.parent();
    block.require("IsBusElementPort", "off");
    job.declaredType().ifPresent(type -> job.expect(0, type));
    Datum value = job.datum(0);
    if (system.isRoot()) {
      if (!job.signals().boundary().isDeclaredByChart(block)) {
        job.signals().boundary().output(block.path(), block.name(), value);
      }
      return Tensor.of(Term.real(0));
    }
    Site site = job.site();
    if (!Wiring.isConditional(system)
        && (system.isRoot() || site.equals(job.signals().sites().inside(system.parent())))) {
      return value;
    }
    Tensor written = job.parameter("InitialOutput", "[]");
    Tensor initial = written.size() == 0 ? Tensor.of(Term.real(0)) : written;
    boolean resets = block.text("OutputWhenDisabled", "held").equals("reset");
    return value.mapLeaves(
        block.name(),
        (leaf, signal) ->
            signal.zip(
                initial,
                (now, start) -> {
                  Term first =
                      start.is(0)
                          ? Term.constant(now.kind(), 0)
                          : Conversion.NEAREST.to(now.kind(), start);
                  Term held = site.hold(leaf, now, first);
                  return resets
                      ? Terms.select(job.signals().sites().conditionOf(system), held, first)
                      : held;
                }));
  }

  /** Its range makes a failed assertion a fault. */
  private static List<Datum> assertion(Job job) {
    if (job.block().isOn("Enabled", true) && job.block().isOn("StopWhenAssertionFail", true)) {
      Term holds = Terms.all(job.input(0).map(Conversion::truth).items());
      job.site()
          .define(
              job.block().name() + " holds",
              Conversion.NEAREST.to(Kinds.INT32, Terms.call("bool", Kinds.BOOL, holds)),
              "int32 in 1..1");
    }
    return List.of();
  }
}
