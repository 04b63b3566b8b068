package org.covey.simulink.block;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.SlTerm;
import org.covey.simulink.code.SlTerms;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.BlockContext;
import org.covey.simulink.diagram.CodeSite;
import org.covey.simulink.diagram.TriggerEdges;
import org.jspecify.annotations.Nullable;

/** One channel of a PID Controller on floats, in continuous or discrete time. */
final class PidBlock {
  private final BlockContext context;
  private final Block block;
  private final SlTerm error;
  private final int channel;
  private final boolean isContinuous;
  private final CodeSite site;
  private SlTerm integrand;
  private @Nullable Supplier<SlTerm> correction;

  private PidBlock(BlockContext context, SlTerm error, int channel, CodeSite site) {
    this.context = context;
    this.error = error;
    this.channel = channel;
    this.site = site;
    block = context.block();
    isContinuous = block.text("TimeDomain").startsWith("Continuous");
    integrand = error;
  }

  static Datum translate(BlockContext context) {
    Block block = context.block();
    Tensor input = MathBlocks.real("PID control", context.named(0));
    block
        .node()
        .properties()
        .forEach(
            (name, value) -> {
              if (name.endsWith("DataTypeStr")
                  && !value.startsWith("Inherit")
                  && !value.equals(input.kind().text())) {
                throw Refusal.unsupported(name + " = " + value);
              }
            });
    boolean isContinuous = block.text("TimeDomain").startsWith("Continuous");
    CodeSite running = isContinuous ? context.site() : context.sampledSite();
    String reset = block.text("ExternalReset");
    CodeSite site =
        reset.equals("none")
            ? running
            : BlockOutcomes.resetting(
                context,
                running,
                TriggerEdges.resets(
                    block.name(),
                    context.input(portsOf(block).indexOf("reset")).scalar(),
                    reset,
                    running));
    Tensor size =
        Stream.of("P", "I", "D")
            .filter(
                part -> block.text("Controller").contains(part) && !portsOf(block).contains(part))
            .map(context::elements)
            .reduce(input, Tensor::largerOf);
    return Tensor.of(
        size.rows(), size.columns(), i -> new PidBlock(context, input.get(i), i, site).output());
  }

  /** What its inputs are, in their order. */
  private static List<String> portsOf(Block block) {
    List<String> ports = new ArrayList<>(List.of("u"));
    String parts = block.text("Controller");
    if (block.text("ControllerParametersSource").equals("external")) {
      Stream.of("P", "I", "D").filter(parts::contains).forEach(ports::add);
      if (parts.contains("D")
          && (block.isOn("UseFilter") || block.text("TimeDomain").startsWith("Continuous"))) {
        ports.add("N");
      }
    }
    if (!block.text("ExternalReset").equals("none")) {
      ports.add("reset");
    }
    if (block.isOn("TrackingMode")) {
      ports.add("tracked");
    }
    return ports;
  }

  /** From its port, if it has one. */
  private SlTerm value(String parameter) {
    int port = portsOf(block).indexOf(parameter);
    return MathBlocks.like(
        error, (port < 0 ? context.parameter(parameter) : context.input(port)).get(channel));
  }

  private SlTerm times(String parameter, SlTerm signal) {
    return SlTerms.binary(BinaryOp.MULTIPLY, value(parameter), signal);
  }

  private SlTerm named(String part, SlTerm value) {
    return site.name(block.name() + " " + part, value);
  }

  private static SlTerm plus(SlTerm a, SlTerm b) {
    return SlTerms.binary(BinaryOp.ADD, a, b);
  }

  private static SlTerm minus(SlTerm a, SlTerm b) {
    return SlTerms.binary(BinaryOp.SUBTRACT, a, b);
  }

  private SlTerm output() {
    String parts = block.text("Controller");
    boolean isIdeal = block.text("Form").equals("Ideal") && parts.length() > 1;
    List<SlTerm> terms = new ArrayList<>();
    if (parts.contains("P")) {
      terms.add(isIdeal ? error : times("P", error));
    }
    if (parts.contains("I")) {
      integrand = named("integrand", times("I", error));
      terms.add(integral());
    }
    if (parts.contains("D")) {
      terms.add(derivative());
    }
    SlTerm sum = terms.stream().reduce(PidBlock::plus).orElseThrow();
    SlTerm wanted = named("sum", isIdeal ? times("P", sum) : sum);
    if (!block.isOn("LimitOutput")) {
      return tracking(wanted);
    }
    SlTerm limited =
        named(
            "limited",
            SlTerms.saturate(wanted, value("LowerSaturationLimit"), value("UpperSaturationLimit")));
    if (parts.contains("I")) {
      integrand = againstWindup(wanted, limited, isIdeal);
    }
    block.require("TrackingMode", "off");
    return limited;
  }

  /** The tracked signal is read last, since it usually follows from the output. */
  private SlTerm tracking(SlTerm output) {
    if (block.isOn("TrackingMode")) {
      block.require("IntegratorMethod", "Forward Euler");
      Supplier<Tensor> tracked = context.later(portsOf(block).indexOf("tracked"), Tensor.of(error));
      correction = () -> times("Kt", minus(tracked.get().scalar(), output));
    }
    return output;
  }

  private SlTerm slope() {
    return correction == null ? integrand : plus(correction.get(), integrand);
  }

  /** Clamping stops the integrator while it pushes the output further past a limit. */
  private SlTerm againstWindup(SlTerm wanted, SlTerm limited, boolean isIdeal) {
    String mode = block.text("AntiWindupMode");
    if (mode.equals("none")) {
      return integrand;
    } else if (!isContinuous && !block.text("IntegratorMethod").equals("Forward Euler")) {
      throw Refusal.unsupported(
          "anti-windup with IntegratorMethod = " + block.text("IntegratorMethod"));
    } else if (mode.equals("back-calculation")) {
      return plus(times("Kb", minus(limited, wanted)), integrand);
    }
    SlTerm zero = SlTerm.constant(error.kind(), 0);
    SlTerm push = isIdeal ? times("P", integrand) : integrand;
    SlTerm windsUp =
        SlTerms.and(
            SlTerms.compare(Relation.NE, wanted, limited),
            SlTerms.compare(
                Relation.EQ,
                SlTerms.compare(Relation.GT, wanted, limited),
                SlTerms.compare(Relation.GT, push, zero)));
    return SlTerms.select(windsUp, zero, integrand);
  }

  private SlTerm integral() {
    SlTerm start = value("InitialConditionForIntegrator");
    String name = block.name() + " integrator";
    if (isContinuous) {
      return site.integrate(name, start, this::slope, "");
    }
    double period = context.period();
    double now =
        switch (block.text("IntegratorMethod")) {
          case "Backward Euler" -> period;
          case "Trapezoidal" -> period / 2;
          default -> 0;
        };
    SlTerm[] output = {start};
    SlTerm state =
        site.remember(
            name,
            start,
            () ->
                now == period
                    ? output[0]
                    : plus(output[0], FilterBlocks.scaled(period - now, slope())));
    output[0] =
        now == 0 ? state : named("integral", plus(state, FilterBlocks.scaled(now, integrand)));
    return output[0];
  }

  private SlTerm derivative() {
    String name = block.name() + " filter";
    if (!isContinuous && !block.isOn("UseFilter")) {
      SlTerm scaled = named("scaled", FilterBlocks.scaled(1 / context.period(), times("D", error)));
      return minus(
          scaled, site.remember(name, value("DifferentiatorICPrevScaledInput"), () -> scaled));
    } else if (!isContinuous) {
      block.require("FilterMethod", "Forward Euler");
    }
    SlTerm start = value("InitialConditionForFilter");
    double period = isContinuous ? 0 : context.period();
    SlTerm[] parts = {start, start};
    parts[0] =
        isContinuous
            ? site.integrate(name, start, () -> parts[1], "")
            : site.remember(
                name, start, () -> plus(parts[0], FilterBlocks.scaled(period, parts[1])));
    parts[1] = named("derivative", times("N", minus(times("D", error), parts[0])));
    return parts[1];
  }
}
