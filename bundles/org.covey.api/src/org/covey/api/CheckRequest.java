package org.covey.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.api.request.Request;
import org.covey.core.suite.SearchOptions;

/**
 * What to check. Start from {@link #of}.
 *
 * @param model the model's file; a C file's settings are those beside it
 * @param requirements further files of requirements, of any kind that the command line reads
 * @param ranges for an input's name, the {@code LOW..HIGH} that it keeps to
 * @param budget the time limit
 * @param seed starts the random choices
 * @param effort if not 0, a limit in thousands of steps that replaces the budget, so that the same
 *     seed gives the same verdicts
 * @param parameters values for the workspace of a Simulink model, as MATLAB writes them
 * @param simulink the rest of what is said about such a model
 */
public record CheckRequest(
    Path model,
    List<Path> requirements,
    Map<String, String> ranges,
    Duration budget,
    long seed,
    long effort,
    Map<String, String> parameters,
    SimulinkChoices simulink) {
  public CheckRequest {
    Objects.requireNonNull(model);
    Objects.requireNonNull(simulink);
    requirements = List.copyOf(requirements);
    ranges = Collections.unmodifiableMap(new LinkedHashMap<>(ranges));
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    GenerateRequest.requireLimits(budget, effort);
  }

  /** With the defaults of the command line. */
  public static CheckRequest of(Path model) {
    return new CheckRequest(
        model,
        List.of(),
        Map.of(),
        Request.Check.USUAL_BUDGET,
        SearchOptions.DEFAULT.seed(),
        0,
        Map.of(),
        SimulinkChoices.NONE);
  }

  public CheckRequest withRequirements(Path... files) {
    return new CheckRequest(
        model, List.of(files), ranges, budget, seed, effort, parameters, simulink);
  }

  public CheckRequest withRange(String input, String range) {
    return new CheckRequest(
        model,
        requirements,
        plus(ranges, input, range),
        budget,
        seed,
        effort,
        parameters,
        simulink);
  }

  public CheckRequest withBudget(Duration time) {
    return new CheckRequest(model, requirements, ranges, time, seed, effort, parameters, simulink);
  }

  public CheckRequest withSeed(long value) {
    return new CheckRequest(
        model, requirements, ranges, budget, value, effort, parameters, simulink);
  }

  public CheckRequest withEffort(long thousandsOfSteps) {
    return new CheckRequest(
        model, requirements, ranges, budget, seed, thousandsOfSteps, parameters, simulink);
  }

  public CheckRequest withParameter(String name, String value) {
    return new CheckRequest(
        model, requirements, ranges, budget, seed, effort, plus(parameters, name, value), simulink);
  }

  public CheckRequest withSimulink(SimulinkChoices choices) {
    return new CheckRequest(model, requirements, ranges, budget, seed, effort, parameters, choices);
  }

  private static Map<String, String> plus(Map<String, String> known, String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(known);
    more.put(name, value);
    return more;
  }
}
