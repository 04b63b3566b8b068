package org.covey.suite;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;

/**
 * The tests of several suites, each once.
 *
 * @param pinned those that the user wrote or edited, which a reduction must keep
 */
public record MergedTests(List<KeptTest> pinned, List<Stimulus> others) {

  public static MergedTests of(List<ExistingTests> suites) {
    List<KeptTest> pinned = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    Set<Stimulus> others = new LinkedHashSet<>();
    for (ExistingTests suite : suites) {
      for (SuiteRunner.TestResult result : suite.results()) {
        KeptTest test = suite.kept(result);
        TestEntry entry = result.entry();
        if (entry.generated()) {
          others.add(result.test().stimulus());
        } else if (seen.add(
            List.of(
                ModelSource.checksumOf(test.file()),
                result.test().stimulus().presets(),
                entry.name(),
                entry.purpose(),
                entry.links()))) {
          pinned.add(test);
        }
      }
    }
    return new MergedTests(pinned, List.copyOf(others));
  }

  /** The first suite's options, less the ranges and pins that another does not share. */
  public static ModelOptions sharedOptions(List<SuiteFile> suites, ModelSource source) {
    List<ModelOptions> all =
        suites.stream().map(suite -> suite.model().optionsFor(source)).toList();
    if (all.isEmpty()) {
      return ModelOptions.NONE;
    }
    return new ModelOptions(
        shared(all, ModelOptions::ranges),
        shared(all, ModelOptions::initial),
        all.get(0).c(),
        all.get(0).simulink(),
        all.get(0).requirements());
  }

  private static Map<String, String> shared(
      List<ModelOptions> all, Function<ModelOptions, Map<String, String>> part) {
    Map<String, String> shared = new LinkedHashMap<>(part.apply(all.get(0)));
    all.forEach(options -> shared.entrySet().retainAll(part.apply(options).entrySet()));
    return shared;
  }

  /** The criteria of all the suites, and the stricter of their other settings. */
  public static SuiteFile.Settings unitedSettings(List<SuiteFile> suites, LoadedModel model) {
    List<SuiteFile.Settings> all =
        suites.stream()
            .filter(suite -> !suite.model().isCounterpartOf(model.source()))
            .map(SuiteFile::settings)
            .toList();
    Set<Criterion> criteria = EnumSet.noneOf(Criterion.class);
    all.forEach(settings -> criteria.addAll(settings.criteria()));
    if (!criteria.isEmpty() && all.stream().anyMatch(settings -> settings.criteria().isEmpty())) {
      criteria.addAll(Criteria.defaults(model.machine()));
    }
    Map<String, Integer> ways = new TreeMap<>();
    all.forEach(settings -> settings.ways().forEach(ways::putIfAbsent));
    return new SuiteFile.Settings(
        List.copyOf(criteria),
        all.stream().anyMatch(SuiteFile.Settings::uniqueCause),
        !all.isEmpty() && all.stream().allMatch(SuiteFile.Settings::expectEnds),
        ways);
  }
}
