package org.covey.api.usecase;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.Location;
import org.covey.core.suite.SearchOptions;
import org.covey.engine.error.ErrorCheck;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;

/** Decides a model's run-time errors, and names each operation by the user's text. */
final class RunTimeErrors {
  private static final int LONGEST_TEXT = 60;
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private final LoadedModel model;
  private final Map<String, String> texts = new HashMap<>();

  private RunTimeErrors(LoadedModel model) {
    this.model = model;
  }

  static List<ErrorEntry> decide(ModelContext context, LoadedModel model, SearchOptions search) {
    RunTimeErrors names = new RunTimeErrors(model);
    return ErrorCheck.decide(model.machine(), names::operationAt, search, context.cancellation())
        .stream()
        .map(
            verdict ->
                ErrorEntry.of(
                    verdict,
                    StringUtils.abbreviate(names.textAt(verdict.at()), LONGEST_TEXT),
                    model))
        .toList();
  }

  /** Each that is refuted becomes a finding, in place of a table's fault that says the same. */
  static void addTo(List<FindingEntry> findings, List<ErrorEntry> errors) {
    for (FindingEntry error : ErrorEntry.findingsOf(errors)) {
      findings.removeIf(
          known ->
              known.isFault()
                  && known.source().equals(error.source())
                  && known.line() == error.line()
                  && known.character() == error.character());
      findings.add(error);
    }
  }

  /** A block's translation repeats its operation for each element of a vector. */
  private Object operationAt(Location at) {
    return at.block().isEmpty()
        ? at
        : List.of(at.block(), at.line(), DIGITS.matcher(textAt(at)).replaceAll(""));
  }

  private String textAt(Location at) {
    if (at.length() == 0) {
      return "";
    }
    String text = texts.computeIfAbsent(at.file(), this::textOf);
    String written = StringUtils.mid(text, at.offset(), at.length());
    return StringUtils.normalizeSpace(written);
  }

  private String textOf(String file) {
    Path path = Path.of(file);
    if (path.equals(model.source().path())) {
      return FrontEnd.of(model.source()).text(model.source(), model.options());
    }
    return Files.isRegularFile(path) ? ModelSource.of(path).lenientText() : "";
  }
}
