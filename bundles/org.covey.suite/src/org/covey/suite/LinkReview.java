package org.covey.suite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Requirement;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.Json;

/** Notes in a suite that a person has checked a requirement's links against its new wording. */
public final class LinkReview {
  private LinkReview() {}

  /**
   * Changes nothing else in {@code suite.json}, which may be stale.
   *
   * @param names none for all
   * @return those of them whose links were marked
   * @throws InputException if one is no requirement of the model
   */
  public static List<String> mark(SuiteFolder folder, LoadedModel model, List<String> names) {
    List<String> known = RequirementLinks.namesIn(model.machine());
    for (String name : names) {
      if (!known.contains(name)) {
        throw FileErrors.of(model.source().path(), "the model has no requirement '" + name + "'");
      }
    }
    Map<String, Requirement> stated = new HashMap<>();
    model.machine().specification().stated().forEach(each -> stated.put(each.name(), each));
    SuiteFile suite = folder.stored();
    List<String> cleared = new ArrayList<>();
    List<RequirementLinks> links = new ArrayList<>();
    for (RequirementLinks each : suite.traceability()) {
      Requirement now = stated.get(each.name());
      String digest = now == null ? "" : RequirementLinks.digestOf(now.text(), now.formula());
      boolean isChosen = names.isEmpty() || names.contains(each.name());
      boolean isMarked =
          each.needsReview() || (now != null && each.needsReviewFor(now.text(), now.formula()));
      if (isChosen && isMarked) {
        cleared.add(each.name());
      }
      links.add(isChosen && isMarked ? each.with(digest, false) : each);
    }
    if (!cleared.isEmpty()) {
      ForeignMembers.keepCopy(folder);
      AtomicFiles.write(
          folder.suiteFile(), Json.document(suite.withRequirements(suite.requirements(), links)));
    }
    return cleared;
  }
}
