package org.covey.simulink.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.UnaryOp;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Boundary;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Port;
import org.covey.simulink.diagram.PulseTimes;
import org.covey.simulink.diagram.Site;
import org.covey.simulink.diagram.Sites;
import org.covey.simulink.diagram.Timing;

/** Blocks that make signals. */
final class Sources {
  private static final Term TIME = Terms.call("time", Kinds.DOUBLE);

  /** In steps; it keeps an instant on its step whatever the rounding. */
  private static final double SLACK = 1e-6;

  private Sources() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("Constant", Sources::constant);
    catalogue.one("Enumerated Constant", Sources::constant);
    catalogue.one(
        "Ground",
        job -> job.wanted("type", 0).orElse(Tensor.of(Term.real(0).as(Term.Nature.LOOSE))));
    catalogue.one("Clock", job -> Tensor.of(TIME));
    catalogue.one("DigitalClock", job -> Tensor.of(TIME));
    catalogue.one("Step", Sources::step);
    catalogue.one("Ramp", Sources::ramp);
    catalogue.one("Sin", Sources::sine);
    catalogue.one("DiscretePulseGenerator", Sources::pulse);
    catalogue.one("Function-Call Generator", Sources::calls);
    catalogue.many("Signal Builder", Sources::driven);
    catalogue.many("Signal Editor", Sources::driven);
    catalogue.one("ManualSwitch", Sources::manualSwitch);
    catalogue.one("Manual Switch", Sources::manualSwitch);
  }

  private static Datum constant(Job job) {
    Datum value = job.block().value("Value", "1");
    return value instanceof Tensor tensor
        ? job.outputKind()
            .<Datum>map(kind -> tensor.map(x -> Conversion.NEAREST.to(kind, x)))
            .orElse(value)
        : value;
  }

  private static Term real(Job job, String parameter, String usual) {
    return Term.real(job.parameter(parameter, usual).scalar().number());
  }

  /** It changes only from one step to the next, not while the solver looks ahead. */
  private static Term reached(Job job, Term instant) {
    double early = instant.number() - SLACK * job.signals().timing().step().doubleValue();
    return job.sampledSite()
        .hold(
            job.block().name() + " on",
            Terms.compare(Relation.GE, TIME, Term.real(early)),
            Term.truth(false));
  }

  private static Datum step(Job job) {
    Term reached =
        job.site().name(job.block().name() + " on", reached(job, real(job, "Time", "1")));
    return job.fitted(
        job.parameter("After", "1")
            .zip(
                job.parameter("Before", "0"),
                (after, before) -> Terms.select(reached, after, before)));
  }

  private static Datum ramp(Job job) {
    Term since =
        Terms.greatest(
            Terms.binary(BinaryOp.SUBTRACT, TIME, real(job, "start", "0")), Term.real(0));
    Term start = real(job, "InitialOutput", job.block().text("X0", "0"));
    return Tensor.of(
        Terms.binary(
            BinaryOp.ADD, Terms.binary(BinaryOp.MULTIPLY, real(job, "slope", "1"), since), start));
  }

  private static Datum sine(Job job) {
    job.block().require("SineType", "Time based");
    job.block().require("TimeSource", "Use simulation time");
    Term angle =
        Terms.binary(
            BinaryOp.ADD,
            Terms.binary(BinaryOp.MULTIPLY, real(job, "Frequency", "1"), TIME),
            real(job, "Phase", "0"));
    Term wave =
        Terms.binary(
            BinaryOp.MULTIPLY, real(job, "Amplitude", "1"), Terms.unary(UnaryOp.SIN, angle));
    return Tensor.of(Terms.binary(BinaryOp.ADD, wave, real(job, "Bias", "0")));
  }

  private static Datum pulse(Job job) {
    job.block().require("TimeSource", "Use simulation time");
    if (job.site().isTriggered() || !job.site().enable().is(1)) {
      throw Refusal.unsupported("a pulse generator in a subsystem that does not always run");
    }
    Timing timing = job.signals().timing();
    PulseTimes times = PulseTimes.of(job.block());
    int period = timing.steps(times.period());
    if (period == 0) {
      throw new Refusal("its period is zero");
    }
    Term phase =
        Sites.counter(
            job.block().name() + " phase", period, -timing.steps(times.delay()), job.site());
    Term high = Terms.compare(Relation.LT, phase, Term.integer(timing.steps(times.width())));
    Term started =
        times.delay().signum() == 0
            ? Term.truth(true)
            : Terms.compare(Relation.GE, phase, Term.integer(0));
    Term on = job.site().name(job.block().name(), Terms.and(started, high));
    return job.parameter("Amplitude", "1")
        .map(
            a ->
                a.is(1)
                    ? Conversion.NEAREST.to(a.kind(), on)
                    : Terms.select(on, a, Term.constant(a.kind(), 0)));
  }

  private static Datum calls(Job job) {
    job.block().require("numberOfIterations", "1");
    Site site = job.sampledSite();
    return Tensor.of(site.enable());
  }

  /** The waveforms in the file are one scenario; a test makes its own. */
  private static List<Datum> driven(Job job) {
    List<Datum> inputs = new ArrayList<>();
    for (String name : Boundary.sourceNames(job.block())) {
      int index = inputs.size();
      inputs.add(
          job.signals()
              .boundary()
              .input(
                  new Port(job.block(), index).key(),
                  name,
                  Tensor.of(Term.real(0)),
                  job.wanted("range", index).map(Datum::tensor)));
    }
    return inputs;
  }

  private static Datum manualSwitch(Job job) {
    Term isUp =
        job.signals()
            .boundary()
            .input(
                new Port(job.block(), 0).key(),
                job.block().name(),
                Tensor.of(Term.truth(false)),
                Optional.empty())
            .scalar();
    return Decisions.between(job, Tensor.of(isUp), job.datum(0), job.datum(1), Terms::select);
  }
}
