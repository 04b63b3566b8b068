package org.covey.api.usecase;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Requirement;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Verdict;
import org.covey.engine.Generator;
import org.covey.engine.requirement.MutantNotice;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.Json;
import org.covey.suite.MutationFile;
import org.covey.suite.ProverVersion;
import org.covey.suite.RequirementScore;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.mutate.MutationRun;

/** Scores suites by the planted faults that they find. */
final class MutationScoring {
  private MutationScoring() {}

  static Result run(ModelContext context, Request.Mutate request) {
    List<SuiteFolder> folders = context.folders(request.suites());
    SuiteFolder home = folders.get(0);
    SuiteFile recorded = home.read();
    // The file of a newer Covey is refused before the work, and not replaced.
    MutationFile.readFrom(home);
    LoadedModel model = context.load(recorded.model().optionsFor(context.source()));
    SuiteFile.Settings settings = request.goals().over(recorded.settingsFor(model), model);
    MutationRun run = new MutationRun(model, settings, folders);
    if (!run.failures().isEmpty()) {
      return new Result.Unscored(run.failures().stream().map(Object::toString).toList());
    }
    List<String> formal =
        model.machine().specification().stated().stream()
            .filter(Requirement::isFormal)
            .map(Requirement::name)
            .sorted(NaturalOrder.NAMES)
            .toList();
    // The requirements get the half of the budget that is left.
    SearchOptions search = request.search();
    SearchOptions forSurvivors =
        formal.isEmpty() ? search : search.withBudget(search.budget().dividedBy(2));
    MutationFile result =
        run.score(
            Generator.subset(run.machine(), run.tests(), run.coverageCriteria()),
            run.hasSurvivors() ? examine(context, run.kills(), forSurvivors) : List.of());
    if (!formal.isEmpty()) {
      result = result.with(notice(context, model, run, result.mutants(), formal, search));
    }
    AtomicFiles.write(home.path().resolve(MutationFile.NAME), Json.document(result));
    return new Result.Scored(
        result, request.leastPercent(), run.verdict(result, request.leastPercent()));
  }

  private static RequirementScore notice(
      ModelContext context,
      LoadedModel model,
      MutationRun run,
      List<MutationFile.Mutant> mutants,
      List<String> formal,
      SearchOptions search) {
    List<String> refuted = formal.stream().filter(run.refutedRequirements()::contains).toList();
    List<String> asked = formal.stream().filter(name -> !refuted.contains(name)).toList();
    BitSet faults = new BitSet();
    IntStream.range(0, asked.isEmpty() ? 0 : mutants.size())
        .filter(
            i ->
                Set.of(MutationFile.Fate.KILLED, MutationFile.Fate.SURVIVED)
                    .contains(mutants.get(i).status()))
        .forEach(faults::set);
    Map<Integer, MutantNotice.Noticed> found =
        MutantNotice.decide(
            model.machine(),
            Set.copyOf(asked),
            faults,
            run.tests().stream().map(TestCase::stimulus).toList(),
            context.inTimeLeft(search),
            context.cancellation());
    Map<String, List<String>> noticed = new LinkedHashMap<>();
    List<String> unnoticed = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    for (int i : faults.stream().toArray()) {
      MutantNotice.Noticed each = found.get(i);
      String id = mutants.get(i).id();
      if (each != null && each.status() == Status.COVERED) {
        noticed.put(id, each.by());
      } else {
        (each == null ? undecided : unnoticed).add(id);
      }
    }
    return new RequirementScore(
        asked, refuted, noticed, unnoticed, undecided, ProverVersion.current());
  }

  /** Tells the equivalent survivors from those that another test would kill. */
  private static List<Verdict> examine(ModelContext context, Suite kills, SearchOptions search) {
    SearchOptions options = context.inTimeLeft(search.withReduction(Reduction.NONE));
    return Generator.extend(
            kills.machine(),
            kills.tests(),
            options,
            context.progress(options),
            context.cancellation())
        .suite()
        .verdicts();
  }
}
