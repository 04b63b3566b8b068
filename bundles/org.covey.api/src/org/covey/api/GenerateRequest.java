package org.covey.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.suite.SearchOptions;

/**
 * What to generate. Start from {@link #of}.
 *
 * @param model the model's file; a C file's settings are those beside it
 * @param suite the folder to write
 * @param criteria names such as {@code transition} and {@code mcdc}; none for those that fit
 * @param budget the time limit
 * @param seed starts the random choices
 * @param effort if not 0, a limit in thousands of steps that replaces the budget, so that the same
 *     seed gives the same suite
 * @param parameters values for the workspace of a Simulink model, as MATLAB writes them
 * @param simulink the rest of what is said about such a model
 */
public record GenerateRequest(
    Path model,
    Path suite,
    List<String> criteria,
    Duration budget,
    long seed,
    long effort,
    Map<String, String> parameters,
    SimulinkChoices simulink) {
  public GenerateRequest {
    Objects.requireNonNull(model);
    Objects.requireNonNull(suite);
    Objects.requireNonNull(simulink);
    criteria = List.copyOf(criteria);
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    requireLimits(budget, effort);
  }

  static void requireLimits(Duration budget, long effort) {
    if (budget.isNegative() || budget.isZero() || effort < 0) {
      throw new IllegalArgumentException("the budget must be above 0, and the effort 0 or more");
    }
  }

  public GenerateRequest(
      Path model,
      Path suite,
      List<String> criteria,
      Duration budget,
      long seed,
      long effort,
      Map<String, String> parameters) {
    this(model, suite, criteria, budget, seed, effort, parameters, SimulinkChoices.NONE);
  }

  /** With the defaults of the command line. */
  public static GenerateRequest of(Path model, Path suite) {
    SearchOptions usual = SearchOptions.DEFAULT;
    return new GenerateRequest(model, suite, List.of(), usual.budget(), usual.seed(), 0, Map.of());
  }

  public GenerateRequest withCriteria(String... names) {
    return new GenerateRequest(
        model, suite, List.of(names), budget, seed, effort, parameters, simulink);
  }

  public GenerateRequest withBudget(Duration time) {
    return new GenerateRequest(model, suite, criteria, time, seed, effort, parameters, simulink);
  }

  public GenerateRequest withSeed(long value) {
    return new GenerateRequest(model, suite, criteria, budget, value, effort, parameters, simulink);
  }

  public GenerateRequest withEffort(long thousandsOfSteps) {
    return new GenerateRequest(
        model, suite, criteria, budget, seed, thousandsOfSteps, parameters, simulink);
  }

  public GenerateRequest withParameter(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(parameters);
    more.put(name, value);
    return new GenerateRequest(model, suite, criteria, budget, seed, effort, more, simulink);
  }

  public GenerateRequest withSimulink(SimulinkChoices choices) {
    return new GenerateRequest(model, suite, criteria, budget, seed, effort, parameters, choices);
  }
}
