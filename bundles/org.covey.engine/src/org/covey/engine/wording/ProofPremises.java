package org.covey.engine.wording;

import java.util.List;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;

/** What a proof takes for granted: the ranges of what tests choose, and the model's assumptions. */
public final class ProofPremises {
  private ProofPremises() {}

  /** For a proof that reads these ports. */
  public static List<String> of(Machine machine, List<Port> read) {
    Stream<String> ranges =
        read.stream()
            .filter(port -> port.variable().role().isInput() || port.variable().startsFree())
            .filter(port -> !port.domain().isEnumeration())
            .filter(port -> port.domain().type().isFloat() || isNarrowed(port.domain()))
            .map(ProofPremises::range)
            .distinct();
    // Any of the model's assumptions can end a run, so any may matter.
    Stream<String> stated =
        machine.specification().assumptions().stream()
            .map(each -> ProofSentence.named(each.name()));
    return Stream.concat(ranges, stated).toList();
  }

  private static boolean isNarrowed(Domain domain) {
    return !domain.equals(Domain.of(domain.type()));
  }

  private static String range(Port port) {
    Variable variable = port.variable();
    String name = (variable.startsFree() ? "initial " : "") + variable.name();
    return isNarrowed(port.domain()) ? name + " in " + port.domain() : "any finite " + name;
  }
}
