package org.covey.simulink.block;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.covey.core.machine.BinaryOp;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.Edges;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Site;

/** Integrators and transfer functions, in double precision. */
final class Dynamics {
  private Dynamics() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("Integrator", Dynamics::continuous);
    catalogue.one("DiscreteIntegrator", Dynamics::discrete);
    catalogue.one("TransferFcn", job -> filter(job, true, true));
    catalogue.one("DiscreteTransferFcn", job -> filter(job, false, true));
    catalogue.one("DiscreteFilter", job -> filter(job, false, false));
  }

  /** An input that is read after the block's output has been given. */
  private static Supplier<Tensor> later(Job job, Tensor fallback) {
    String key = "width " + job.block().path();
    return Suppliers.memoize(
        () ->
            job.signals()
                .findings()
                .attempt(
                    job.block().path(),
                    () -> {
                      Tensor input = real(job.input(0));
                      job.signals().assumptions().observe(key, input.blank());
                      return input.spreadOver(input.largerOf(fallback));
                    })
                .orElse(fallback));
  }

  private static Tensor real(Tensor signal) {
    if (!signal.kind().equals(Kinds.DOUBLE) && !signal.kind().equals(Kinds.BOOL)) {
      throw Refusal.unsupported("this block on a signal that is no double");
    }
    return signal.map(x -> Conversion.NEAREST.to(Kinds.DOUBLE, x));
  }

  private static Tensor initialOf(Job job) {
    Block block = job.block();
    block.require("InitialConditionSource", "internal");
    block.require("ShowSaturationPort", "off");
    block.require("ShowStatePort", "off");
    Tensor written = job.parameter("InitialCondition", "0").map(x -> Term.real(x.number()));
    Tensor width =
        job.signals()
            .assumptions()
            .about("width " + block.path())
            .map(Datum::tensor)
            .orElse(written);
    return limited(job, written.spreadOver(written.largerOf(width)));
  }

  private static Tensor limited(Job job, Tensor value) {
    return job.block().isOn("LimitOutput", false)
        ? Functions.limited(
            value,
            job.parameter("LowerSaturationLimit", "-inf"),
            job.parameter("UpperSaturationLimit", "inf"))
        : value;
  }

  private static Datum continuous(Job job) {
    job.block().require("ExternalReset", "none");
    job.block().require("WrapState", "off");
    Tensor initial = initialOf(job);
    Supplier<Tensor> slopes = later(job, initial);
    return Tensor.of(
        initial.rows(),
        initial.columns(),
        i ->
            job.site()
                .integrate(
                    job.block().name(),
                    initial.get(i),
                    () -> slopes.get().get(i),
                    limit(job, "low", "LowerSaturationLimit", i)
                        + limit(job, "high", "UpperSaturationLimit", i)));
  }

  private static String limit(Job job, String argument, String parameter, int element) {
    Term bound = job.parameter(parameter, "inf").get(element);
    return job.block().isOn("LimitOutput", false) && Double.isFinite(bound.number())
        ? ", " + argument + ": " + bound.brief().text()
        : "";
  }

  private static Datum discrete(Job job) {
    Block block = job.block();
    String method = block.text("IntegratorMethod", "Forward Euler");
    String reset =
        block.require("ExternalReset", "none", "rising", "falling", "either", "sampled level");
    double gain =
        job.parameter("gainval", "1").scalar().number()
            * (method.startsWith("Accumulation") ? 1 : job.period());
    double now =
        method.endsWith("Forward Euler") ? 0 : method.endsWith("Trapezoidal") ? gain / 2 : gain;
    if (now != 0) {
      block.require("InitialConditionSetting", "Auto", "State (most efficient)");
    }
    Tensor initial = initialOf(job);
    Site site = job.sampledSite();
    Term resets =
        reset.equals("none")
            ? Term.truth(false)
            : reset.startsWith("sampled")
                ? Conversion.truth(job.input(1).scalar())
                : Edges.of(block.name(), job.input(1).scalar(), reset, site);
    Site restarting = site.restartingOn(site.name(block.name() + " resets", resets));
    Supplier<Tensor> input = later(job, initial);
    Tensor[] output = {initial};
    Tensor state =
        Tensor.of(
            initial.rows(),
            initial.columns(),
            i ->
                restarting.remember(
                    block.name(),
                    initial.get(i),
                    () -> advanced(job, output[0], input.get(), gain - now).get(i)));
    output[0] =
        now == 0
            ? state
            : site.name(block.name() + " output", advanced(job, state, input.get(), now)).tensor();
    return job.fitted(output[0]);
  }

  private static Tensor advanced(Job job, Tensor from, Tensor input, double gain) {
    return gain == 0
        ? from
        : limited(job, from.zip(input, (x, u) -> Terms.binary(BinaryOp.ADD, x, scaled(gain, u))));
  }

  private static Term scaled(double factor, Term value) {
    return factor == 1 ? value : Terms.binary(BinaryOp.MULTIPLY, Term.real(factor), value);
  }

  /**
   * Direct form II: one chain of states behind the denominator, which the numerator then weighs.
   */
  private static Datum filter(Job job, boolean isContinuous, boolean descends) {
    Block block = job.block();
    block.require("NumeratorSource", "Dialog");
    block.require("DenominatorSource", "Dialog");
    block.require("InitialStatesSource", "Dialog");
    block.require("ExternalReset", "None");
    block.require("FilterStructure", "Direct form II");
    List<Double> b = coefficients(job.parameter("Numerator", "1"));
    List<Double> a = coefficients(job.parameter("Denominator", "[1 0.5]"));
    if (a.isEmpty() || a.get(0) == 0 || (descends && b.size() > a.size())) {
      throw new Refusal(
          "its denominator must start with a number other than zero, and be no shorter than its numerator");
    }
    int order = Math.max(a.size(), b.size()) - 1;
    int lag = descends ? a.size() - b.size() : 0;
    Tensor initial = job.parameter("InitialStates", "0");
    Site site = isContinuous ? job.site() : job.sampledSite();
    Supplier<Tensor> input = later(job, Tensor.of(Term.real(0)));
    List<Term> chain = new ArrayList<>();
    Supplier<Term> head =
        Suppliers.memoize(
            () -> {
              Term sum =
                  job.signals()
                      .findings()
                      .attempt(block.path(), () -> input.get().scalar())
                      .orElse(Term.real(0));
              for (int i = 1; i < a.size(); i++) {
                sum = Terms.binary(BinaryOp.SUBTRACT, sum, scaled(a.get(i), chain.get(i - 1)));
              }
              return site.name(
                  block.name() + " head",
                  a.get(0) == 1 ? sum : Terms.binary(BinaryOp.DIVIDE, sum, Term.real(a.get(0))));
            });
    for (int i = 0; i < order; i++) {
      int before = i - 1;
      Supplier<Term> feed = () -> before < 0 ? head.get() : chain.get(before);
      Term start = Term.real(initial.get(i).number());
      chain.add(
          isContinuous
              ? site.integrate(block.name(), start, feed, "")
              : site.remember(block.name(), start, feed));
    }
    List<Term> parts = new ArrayList<>();
    for (int i = 0; i < b.size(); i++) {
      if (b.get(i) != 0) {
        parts.add(scaled(b.get(i), i + lag == 0 ? head.get() : chain.get(i + lag - 1)));
      }
    }
    return job.fitted(
        Tensor.of(
            parts.stream()
                .reduce((x, y) -> Terms.binary(BinaryOp.ADD, x, y))
                .orElse(Term.real(0))));
  }

  private static List<Double> coefficients(Tensor row) {
    if (row.isMatrix()) {
      throw Refusal.unsupported("a transfer function with several outputs");
    }
    return row.items().stream().map(Term::number).toList();
  }
}
