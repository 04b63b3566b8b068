package org.covey.suite;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.suite.RequirementVerdict;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.Json;

/**
 * Gives a suite the verdicts that its generation had no time for, so that its reports have them.
 */
public final class LateVerdicts {
  private LateVerdicts() {}

  /**
   * Those of a check of the model that the suite lacks; none if it is of another text or other
   * options.
   */
  public static List<RequirementEntry> lackedBy(
      SuiteFile suite, LoadedModel model, List<RequirementEntry> checked) {
    Set<List<String>> open =
        suite.requirements().stream()
            .filter(LateVerdicts::isUndecided)
            .map(LateVerdicts::claimOf)
            .collect(Collectors.toSet());
    List<RequirementEntry> decided =
        checked.stream()
            .filter(each -> open.contains(claimOf(each)) && !isUndecided(each))
            .toList();
    return decided.isEmpty() || suite.model().isSameAs(model) ? decided : List.of();
  }

  private static List<String> claimOf(RequirementEntry entry) {
    return List.of(entry.name(), entry.formula());
  }

  private static boolean isUndecided(RequirementEntry entry) {
    return entry.status() == RequirementVerdict.Result.UNDECIDED;
  }

  /** Changes nothing else in {@code suite.json}. False if it lacked none. */
  public static boolean record(
      SuiteFolder folder, LoadedModel model, List<RequirementEntry> checked) {
    SuiteFile stored = folder.stored();
    SuiteFile renewed =
        SavedProofs.renewedRequirements(stored, lackedBy(folder.read(), model, checked));
    boolean isNews = !Json.line(renewed.requirements()).equals(Json.line(stored.requirements()));
    if (isNews) {
      ForeignMembers.keepCopy(folder);
      AtomicFiles.write(folder.suiteFile(), Json.document(renewed));
    }
    return isNews;
  }
}
