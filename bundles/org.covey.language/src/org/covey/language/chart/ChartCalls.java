package org.covey.language.chart;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Call;
import org.covey.language.model.Chart;
import org.covey.language.model.Event;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.names.Hierarchy;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;

/** The events that are sent to a chart from outside it. Each wakes the chart there and then. */
final class ChartCalls {
  static final String OPTION = "called";

  private final Set<Named> sent = new HashSet<>();

  ChartCalls(Lowering lowering) {
    List<Member> members = lowering.source().members();
    if (EcoreUtil2.typeSelect(members, Chart.class).stream().noneMatch(ChartCalls::isCalled)) {
      return;
    }
    for (Call call :
        members.stream()
            .flatMap(member -> EcoreUtil2.getAllContentsOfType(member, Call.class).stream())
            .toList()) {
      if ("send".equals(call.getFunction())
          && !call.getArguments().isEmpty()
          && call.getArguments().get(0).getValue() instanceof Reference event) {
        lowering
            .names()
            .resolve(event)
            .found()
            .filter(named -> receiver(call, named).isPresent())
            .ifPresent(sent::add);
      }
    }
  }

  static boolean isCalled(Chart chart) {
    return Hierarchy.hasOption(chart, OPTION);
  }

  /** The chart that the send wakes, unless it is a broadcast. */
  static Optional<Chart> receiver(Call send, Named event) {
    return event.eContainer() instanceof Chart chart
            && isCalled(chart)
            && !EcoreUtil.isAncestor(chart, send)
        ? Optional.of(chart)
        : Optional.empty();
  }

  boolean includes(Event event) {
    return sent.contains(event);
  }

  static Value send(Invocation call, ChartContext receiver) {
    call.requireStatement();
    Event event = (Event) call.named("event");
    if (ChartEvents.wakes(event) || call.optional("state").isPresent()) {
      throw call.reject("only a local event can be sent to another chart, and to the whole of it");
    }
    Code code = call.code();
    return Value.of(
        code.after(
            code.sequence(receiver.events().makeCurrent(event, code), code.run(receiver.wake())),
            code.bool(false)));
  }
}
