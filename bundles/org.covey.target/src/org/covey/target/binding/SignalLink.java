package org.covey.target.binding;

import org.covey.core.machine.Port;
import org.covey.core.source.Location;

/**
 * An input, an output or a preset of the model, and where the C code has it.
 *
 * @param index its place among the model's inputs or outputs
 * @param column its name in the machine of the C code
 * @param symbol its name in the user's C
 * @param at where the two are joined
 */
public record SignalLink(
    Port port, int index, String column, String symbol, ValueScaling conversion, Location at) {

  String describe(long raw) {
    return conversion.describe(raw, symbol, port.name());
  }
}
