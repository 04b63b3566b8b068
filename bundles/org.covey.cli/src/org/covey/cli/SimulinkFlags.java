package org.covey.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.simulink.SimulinkOptions;
import picocli.CommandLine.Option;

/** The options that say more about a Simulink model than its file does. */
final class SimulinkFlags {
  @Option(names = "--chart", paramLabel = "NAME", description = "Simulink: tests that chart alone.")
  private String chart = "";

  @Option(
      names = "--watch",
      paramLabel = "BLOCK:PORT",
      description = "Simulink: also records that output port.")
  private List<String> watches = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Simulink: a workspace value, as MATLAB writes it.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--fixed-step",
      paramLabel = "SECONDS",
      description = "Simulink: the step for a variable-step model.")
  private String fixedStep = "";

  SimulinkOptions options() {
    return new SimulinkOptions(chart, watches, parameters, fixedStep);
  }
}
