package org.covey.ui.requirements;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.criteria.TaggedElements;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Specification;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.NaturalOrder;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.core.suite.RequirementVerdict;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.Language;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RequirementLinks;
import org.covey.suite.SuiteFile;
import org.covey.ui.link.RequirementHome;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;

/**
 * A model's requirements in natural order, with what its latest check and its suite say of them.
 *
 * @param unlinked the model's elements that have no requirement
 * @param hasTests whether the rows' tests are those of a suite of the model as it is now
 */
record RequirementSurvey(List<RequirementRow> rows, List<Goal> unlinked, boolean hasTests) {
  static final RequirementSurvey NONE = new RequirementSurvey(List.of(), List.of(), false);

  /** What a session holds at one moment, for another thread to work on. */
  record Sources(
      CheckedText checked,
      ModelSource home,
      CheckRun check,
      Optional<SuiteFile> suite,
      boolean isSuiteStale) {
    static Sources of(Session session) {
      RequirementHome home = new RequirementHome(session);
      return new Sources(
          session.checked().get(),
          home.isTheModel()
              ? new ModelSource(home.path(), session.checked().get().text())
              : ModelSource.of(home.path()),
          session.checkRun().get(),
          session.suite().get().map(OpenSuite::file),
          session.isSuiteStale());
    }
  }

  /** Throws an {@link InputException} if a syntax error hides the requirements. */
  static RequirementSurvey of(Sources sources) {
    Optional<Specification> stated = sources.checked().machine().map(Machine::specification);
    Optional<TaggedElements> elements = sources.checked().machine().map(TaggedElements::of);
    Map<String, RequirementLinks> traced = new HashMap<>();
    sources
        .suite()
        .ifPresent(suite -> suite.traceability().forEach(links -> traced.put(links.name(), links)));
    Map<String, RequirementEntry> earlier = verdicts(sources, false);
    Map<String, RequirementEntry> current = verdicts(sources, true);
    List<RequirementRow> rows = new ArrayList<>();
    for (WrittenRequirement each : written(sources, stated)) {
      String name = each.name();
      Optional<RequirementLinks> links = Optional.ofNullable(traced.get(name));
      rows.add(
          new RequirementRow(
              each,
              Optional.ofNullable(current.getOrDefault(name, earlier.get(name)))
                  .filter(
                      entry ->
                          !each.formula().isEmpty()
                              && (current.containsKey(name)
                                  || entry.formula().equals(each.formula()))),
              current.containsKey(name),
              errorIn(each, sources.checked()),
              links.map(RequirementLinks::tests).orElse(List.of()),
              elements.map(tagged -> tagged.of(name)).orElse(List.of()),
              stated.map(all -> claimsOf(all, name)).orElse(List.of()),
              links.filter(it -> it.needsReviewFor(each.text(), each.formula())).isPresent()));
    }
    return new RequirementSurvey(
        rows,
        rows.isEmpty() ? List.of() : elements.map(TaggedElements::unlinked).orElse(List.of()),
        sources.suite().isPresent() && !sources.isSuiteStale());
  }

  /** From the text, so that one with an error in its formula is listed too; then the bare tags. */
  private static Collection<WrittenRequirement> written(
      Sources sources, Optional<Specification> stated) {
    Map<String, WrittenRequirement> byName = new TreeMap<>(NaturalOrder.NAMES);
    if (sources.home().unsavedText() != null || Files.exists(sources.home().path())) {
      Source source = Language.parse(sources.home().path().toString(), sources.home().text());
      if (!source.syntaxProblems().isEmpty()) {
        throw new InputException(source.syntaxProblems());
      }
      RequirementText.in(source).forEach(each -> byName.putIfAbsent(each.name(), each));
    }
    for (String tag : stated.map(Specification::requirements).orElse(List.of())) {
      byName.putIfAbsent(
          tag, new WrittenRequirement(tag, "", "", Map.of(), Location.NONE, Location.NONE));
    }
    return byName.values();
  }

  /** The check's, unless it ran out of time on one that the suite has decided. */
  private static Map<String, RequirementEntry> verdicts(Sources sources, boolean areCurrent) {
    Map<String, RequirementEntry> verdicts = new HashMap<>();
    sources
        .suite()
        .filter(suite -> speaksForModel(suite, sources) == areCurrent)
        .ifPresent(suite -> suite.requirements().forEach(each -> verdicts.put(each.name(), each)));
    if (sources.check().isOf(sources.checked()) == areCurrent) {
      for (RequirementEntry each : sources.check().found().requirements()) {
        verdicts.merge(
            each.name(),
            each,
            (recorded, checked) ->
                areCurrent && checked.status() == RequirementVerdict.Result.UNDECIDED
                    ? recorded
                    : checked);
      }
    }
    return verdicts;
  }

  /** The command line may have proved something for narrower ranges than the editor's model has. */
  private static boolean speaksForModel(SuiteFile suite, Sources sources) {
    return !sources.isSuiteStale()
        && sources.checked().model().stream()
            .allMatch(model -> model.options().equals(suite.model().options()));
  }

  /** For while a syntax error hides the requirements as they are now. */
  RequirementSurvey outdated() {
    return new RequirementSurvey(
        rows.stream().map(RequirementRow::outdated).toList(), unlinked, false);
  }

  private static String errorIn(WrittenRequirement requirement, CheckedText checked) {
    Location at = requirement.at();
    return checked.problems().stream()
        .filter(problem -> problem.isError() && problem.at().file().equals(at.file()))
        .filter(
            problem ->
                problem.at().offset() >= at.offset()
                    && problem.at().offset() <= at.offset() + at.length())
        .map(Problem::message)
        .findFirst()
        .orElse("");
  }

  private static List<String> claimsOf(Specification specification, String tag) {
    return Stream.concat(specification.invariants().stream(), specification.assumptions().stream())
        .filter(claim -> claim.requirements().contains(tag))
        .map(Claim::name)
        .toList();
  }

  /** For example {@code 10 proved, 2 refuted; 1 with no test}. */
  String summary() {
    Map<String, Long> counts =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    RequirementRow::standing, TreeMap::new, Collectors.counting()));
    long untested = rows.stream().filter(row -> row.tests().isEmpty()).count();
    long changed = rows.stream().filter(RequirementRow::needsReview).count();
    return counts.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(Collectors.joining(", "))
        + (!hasTests ? "" : untested == 0 ? "; each has a test" : "; " + untested + " with no test")
        + (changed == 0 ? "" : "; " + changed + " to review");
  }
}
