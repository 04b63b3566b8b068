package org.covey.simulink.block;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.covey.simulink.code.Datum;
import org.covey.simulink.diagram.Job;

/** Every supported block type, and what gives its outputs. */
public final class Catalogue {
  private final Map<String, Function<Job, List<Datum>>> translators = new HashMap<>();

  private Catalogue() {}

  /** Charts and MATLAB functions come from elsewhere. */
  public static Map<String, Function<Job, List<Datum>>> blocks() {
    Catalogue catalogue = new Catalogue();
    Ports.addTo(catalogue);
    Sources.addTo(catalogue);
    Arithmetic.addTo(catalogue);
    Functions.addTo(catalogue);
    Decisions.addTo(catalogue);
    Routing.addTo(catalogue);
    Tables.addTo(catalogue);
    Delays.addTo(catalogue);
    Dynamics.addTo(catalogue);
    Latches.addTo(catalogue);
    catalogue.one("UnitConversion", Units::convert);
    return catalogue.translators;
  }

  void one(String type, Function<Job, Datum> output) {
    many(type, job -> List.of(output.apply(job)));
  }

  void many(String type, Function<Job, List<Datum>> outputs) {
    translators.put(type, outputs);
  }
}
