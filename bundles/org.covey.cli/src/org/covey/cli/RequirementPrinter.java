package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.suite.RequirementVerdict;
import org.covey.suite.RequirementEntry;

/** Prints the verdict on each requirement, and their counts. */
record RequirementPrinter(Path model, PrintWriter out) {
  void print(List<RequirementEntry> requirements) {
    for (RequirementEntry entry : requirements) {
      out.printf("%s: %s requirement: %s%n", entry.at(model), entry.status(), entry.name());
      if (entry.status() != RequirementVerdict.Result.INFORMAL) {
        out.println("    " + entry.reason());
        Wording.trace(entry.initial(), entry.trace()).forEach(line -> out.println("    " + line));
      }
    }
  }

  /** A line like those of the criteria, if there are any. */
  void printCounts(List<RequirementEntry> requirements) {
    List<RequirementVerdict.Result> results =
        requirements.stream().map(RequirementEntry::status).toList();
    if (!results.isEmpty()) {
      out.println(
          "requirements " + CoveragePrinter.counted(results, RequirementVerdict.Result.values()));
    }
  }
}
