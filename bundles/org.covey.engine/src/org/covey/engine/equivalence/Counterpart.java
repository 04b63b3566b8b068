package org.covey.engine.equivalence;

import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;

/**
 * One of two machines that are compared.
 *
 * @param name such as {@code old}, which stands before its variables in a proof
 * @param feeds the value of each of its inputs and presets, over the {@link MachinePair#shared}
 *     variables
 */
public record Counterpart(String name, Machine machine, Map<Port, Expr> feeds) {
  Expr feedOf(Port port) {
    return Objects.requireNonNull(feeds.get(port), port.name());
  }
}
