package org.covey.api.usecase;

import java.util.List;
import java.util.Set;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Verdict;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.PairSearch;
import org.covey.frontend.LoadedModel;
import org.covey.suite.EarlierChecksums;
import org.covey.suite.InvariantEntry;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SavedProofs;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;

/** Proves again what another version of Covey proved for a suite. It writes nothing. */
record ProofRenewal(ModelContext context, LoadedModel model) {
  /** The suite with this version's verdicts, if it was made from the model as it is. */
  SuiteFile of(SuiteFolder folder, SuiteFile stored) {
    SuiteFile suite = EarlierChecksums.updated(stored, model.source().path());
    Set<String> goals = SavedProofs.doubtedGoals(suite);
    Set<String> invariants = SavedProofs.doubtedInvariants(suite);
    Set<String> requirements = SavedProofs.doubtedRequirements(suite);
    if (!suite.model().isSameAs(model) || !SavedProofs.hasDoubted(suite)) {
      return suite;
    }
    List<Verdict> verdicts = goals.isEmpty() ? List.of() : decide(suite.settings(), goals);
    List<InvariantEntry> claims = invariants.isEmpty() ? List.of() : decide(invariants);
    List<RequirementEntry> stated =
        new ClaimDecision(context, model)
            .requirements(
                model.machine().specification().stated().stream()
                    .filter(each -> requirements.contains(each.name()))
                    .toList(),
                List.of(),
                SearchOptions.DEFAULT);
    if (context.cancellation().isCancelled()) {
      return suite;
    }
    long proved =
        verdicts.stream().filter(each -> each.proof().isPresent()).count()
            + claims.stream().filter(each -> each.proof() != null).count()
            + stated.stream().filter(each -> each.proof() != null).count();
    context.note(
        "%s has proofs by another version of Covey; %s of %s were proved again."
            .formatted(
                folder.path(), proved, goals.size() + invariants.size() + requirements.size()));
    return SavedProofs.renewedRequirements(SavedProofs.renewed(suite, verdicts, claims), stated);
  }

  private List<Verdict> decide(SuiteFile.Settings settings, Set<String> goals) {
    SearchOptions options = SearchOptions.DEFAULT;
    List<Verdict> verdicts =
        Generator.decide(
            settings.goalsOf(model.machine()),
            goals,
            options,
            EngineProgress.NONE,
            context.cancellation());
    if (!settings.hasCausePairs()) {
      return verdicts;
    }
    PairSearch pairs = new PairSearch(model.machine(), goals::contains);
    pairs.run(options, context.cancellation());
    return pairs.qualify(verdicts, settings.ways());
  }

  private List<InvariantEntry> decide(Set<String> names) {
    return new ClaimDecision(context, model)
        .invariants(List.of(), SearchOptions.DEFAULT).stream()
            .filter(each -> names.contains(each.name()))
            .toList();
  }
}
