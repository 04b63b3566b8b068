package org.covey.simulink.diagram;

import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Tensor;

/** Data stores, which blocks and charts share. */
public final class Stores {
  private Stores() {}

  public static Datum variable(Block user, String name, Signals signals) {
    return signals.boundary().store(user, name, memory -> initialOf(new Job(memory, signals)));
  }

  private static Datum initialOf(Job job) {
    Datum value = job.block().value("InitialValue", "0");
    Datum type = job.declaredType().orElse(value);
    if (!(value instanceof Tensor numbers && type instanceof Tensor element)) {
      return value instanceof Tensor ? type : value;
    }
    Tensor size = job.parameter("Dimensions", "-1");
    Tensor typed = numbers.map(x -> Conversion.NEAREST.to(element.kind(), x));
    return size.get(0).is(-1)
        ? typed
        : Tensor.of(
            size.get(0).wholeNumber(), size.size() > 1 ? size.get(1).wholeNumber() : 1, typed::get);
  }
}
