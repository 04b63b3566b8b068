package org.covey.report.exchange;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Requirement;
import org.covey.frontend.exchange.ReqIfOrigin;
import org.covey.frontend.sheet.StreamedWorkbook;

/** Requirements as a spreadsheet that can be imported again: a row each, with all their columns. */
public final class RequirementTable {
  private static final List<String> STATED = List.of("ID", "Text", "Formula");

  private RequirementTable() {}

  /** The header and the rows, for that file. */
  public static List<List<String>> rows(List<JudgedRequirement> requirements, Path file) {
    List<String> others =
        requirements.stream()
            .flatMap(each -> each.stated().attributes().keySet().stream())
            .distinct()
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        row(
            STATED,
            others.stream().map(RequirementTable::heading).toList(),
            JudgedRequirement.RESULTS));
    for (JudgedRequirement each : requirements) {
      Requirement stated = each.stated();
      Map<String, String> attributes = ReqIfOrigin.moved(stated.attributes(), stated.at(), file);
      rows.add(
          row(
              List.of(stated.name(), stated.text(), stated.formula()),
              others.stream().map(name -> attributes.getOrDefault(name, "")).toList(),
              each.results()));
    }
    return rows;
  }

  private static String heading(String attribute) {
    return STATED.stream().anyMatch(attribute::equalsIgnoreCase)
        ? attribute + " (other)"
        : attribute;
  }

  private static List<String> row(List<String> stated, List<String> others, List<String> results) {
    return Stream.of(stated, others, results).flatMap(List::stream).toList();
  }

  public static void writeXlsx(List<JudgedRequirement> requirements, Path file) {
    List<List<String>> rows = rows(requirements, file);
    Consumer<StreamedWorkbook.Rows> content =
        sheet -> IntStream.range(0, rows.size()).forEach(i -> sheet.add(rows.get(i), i == 0));
    StreamedWorkbook.write(file, List.of(new StreamedWorkbook.Page("Requirements", 1, 1, content)));
  }
}
