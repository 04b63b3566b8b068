package org.covey.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.covey.core.source.Location;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.SheetText;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.suite.ClaimEntry;
import org.covey.suite.ErrorEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.PlaceEntry;
import org.covey.suite.TracedRequirement;

/** Where things stand on the page: the listings of the model's files, and the requirements. */
final class PageAnchors {
  private final ModelSource source;
  private final FrontEnd frontEnd;
  private final List<SourceListing> listings = new ArrayList<>();
  private final Map<String, SourceListing> files = new HashMap<>();
  private final Map<String, SourceListing> tables = new LinkedHashMap<>();
  private final Map<String, HtmlLink> requirements = new HashMap<>();

  private record Spot(String source, int line, int character, String block) implements PlaceEntry {}

  PageAnchors(Evidence evidence) {
    LoadedModel model = evidence.model();
    source = model.source();
    frontEnd = FrontEnd.of(source);
    Set<String> others = new TreeSet<>();
    evidence.goals().forEach(goal -> others.add(goal.entry().source()));
    List<ErrorEntry> errors = evidence.errors().orElse(List.of());
    errors.forEach(error -> others.add(error.source()));
    evidence.findings().forEach(found -> others.add(found.finding().source()));
    evidence.invariants().forEach(invariant -> others.add(invariant.source()));
    evidence
        .suites()
        .forEach(
            suite -> suite.measured().requirements().forEach(each -> others.add(each.source())));
    ClaimEntry.assumptionsOf(model).forEach(assumption -> others.add(assumption.source()));
    // A suite's file can name any path, and only the model's own are shown.
    others.retainAll(model.others().keySet());
    int lines = DetailBudget.LINES.perPart(others.size() + 1L);
    if (frontEnd.hasCells()) {
      addSheets(evidence.fileName());
    } else {
      String title =
          evidence.fileName() + (frontEnd.isTranslated() ? ", as Covey translates it" : "");
      addText("", title, frontEnd.text(source, model.options()), lines);
    }
    for (String other : others) {
      addText(
          other, other, ModelSource.of(source.path().resolveSibling(other)).lenientText(), lines);
    }
    for (int i = 0; i < errors.size(); i++) {
      ErrorEntry error = errors.get(i);
      String anchor = ErrorSection.anchorOf(i);
      listingOf(error, "").ifPresent(listing -> listing.mark(error, anchor));
    }
    for (GoalResult goal : evidence.goals()) {
      listingOf(goal.entry(), goal.entry().id()).ifPresent(listing -> listing.mark(goal));
    }
    for (TracedRequirement each : evidence.traceability().requirements()) {
      requirements.put(each.name(), new HtmlLink("r" + requirements.size(), each.name()));
    }
  }

  private void addText(String file, String title, String text, int lines) {
    SourceListing listing = SourceListing.ofText(listings.size(), title, text, lines);
    listings.add(listing);
    files.put(file, listing);
  }

  private void addSheets(String fileName) {
    List<SheetText> sheets = frontEnd.sheets(source);
    for (SheetText sheet : sheets) {
      String title = sheets.size() == 1 ? fileName : sheet.name();
      SourceListing listing =
          new SourceListing(
              listings.size(),
              title,
              true,
              sheet.rows(),
              DetailBudget.LINES.perPart(sheets.size()));
      listings.add(listing);
      tables.put(sheet.table(), listing);
    }
    if (sheets.size() == 1) {
      files.put("", listings.get(0));
    }
  }

  /** A place does not say its sheet, but a goal's id names its table. */
  private Optional<SourceListing> listingOf(PlaceEntry place, String goalId) {
    if (files.containsKey(place.source()) || !place.source().isEmpty()) {
      return Optional.ofNullable(files.get(place.source()));
    }
    return tables.keySet().stream()
        .filter(table -> goalId.contains(":" + table + ".") || goalId.contains(":" + table + ":"))
        .min(Comparator.comparing(table -> goalId.indexOf(":" + table)))
        .map(tables::get);
  }

  List<SourceListing> listings() {
    return listings;
  }

  HtmlLink of(GoalEntry goal) {
    return of(goal, goal.id());
  }

  HtmlLink of(Location at) {
    return of(
        new Spot(PlaceEntry.sourceOf(at, source.path()), at.line(), at.column(), at.block()), "");
  }

  /** The id, if it has one, tells the sheet. */
  HtmlLink of(PlaceEntry place, String id) {
    Optional<SourceListing> listing = listingOf(place, id);
    String anchor = listing.map(each -> each.anchorOf(place.line())).orElse("");
    if (place.line() == 0) {
      return new HtmlLink("", "");
    } else if (!place.source().isEmpty()) {
      return new HtmlLink(anchor, place.source() + ":" + place.line());
    } else if (!frontEnd.hasCells()) {
      return new HtmlLink(anchor, place.inWords());
    }
    String sheet = files.containsKey("") ? "" : listing.map(each -> each.title() + "!").orElse("");
    return new HtmlLink(anchor, sheet + SourceListing.columnName(place.character()) + place.line());
  }

  HtmlLink ofRequirement(String tag) {
    return requirements.getOrDefault(tag, new HtmlLink("", tag));
  }

  HtmlLinks ofRequirements(List<String> tags) {
    return HtmlLinks.of(tags, tags.size(), this::ofRequirement);
  }
}
