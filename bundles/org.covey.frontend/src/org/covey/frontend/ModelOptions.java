package org.covey.frontend;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.c.harness.CSettings;
import org.covey.simulink.SimulinkOptions;

/**
 * What a user says about a model outside its files.
 *
 * @param ranges an input's name and its {@code LOW..HIGH}
 * @param initial a free state variable's name and the value it is pinned to
 * @param c for a C file, what overrides the settings beside it
 * @param requirements further files of requirements, by their paths from the model's folder
 */
public record ModelOptions(
    Map<String, String> ranges,
    Map<String, String> initial,
    CSettings c,
    SimulinkOptions simulink,
    List<String> requirements) {
  public static final ModelOptions NONE =
      new ModelOptions(Map.of(), Map.of(), CSettings.NONE, SimulinkOptions.NONE);

  public ModelOptions(
      Map<String, String> ranges,
      Map<String, String> initial,
      CSettings c,
      SimulinkOptions simulink) {
    this(ranges, initial, c, simulink, List.of());
  }

  public ModelOptions withRequirements(List<String> files) {
    return new ModelOptions(ranges, initial, c, simulink, files);
  }

  public ModelOptions withRanges(Map<String, String> others) {
    return new ModelOptions(others, initial, c, simulink, requirements);
  }

  public ModelOptions withSimulink(SimulinkOptions others) {
    return new ModelOptions(ranges, initial, c, others, requirements);
  }

  /** These options, but the others wherever they say anything. */
  public ModelOptions overriddenBy(ModelOptions others) {
    return new ModelOptions(
        merged(ranges, others.ranges),
        merged(initial, others.initial),
        c.overriddenBy(others.c),
        simulink.overriddenBy(others.simulink),
        others.requirements.isEmpty() ? requirements : others.requirements);
  }

  private static Map<String, String> merged(Map<String, String> base, Map<String, String> others) {
    Map<String, String> merged = new LinkedHashMap<>(base);
    merged.putAll(others);
    return merged;
  }
}
