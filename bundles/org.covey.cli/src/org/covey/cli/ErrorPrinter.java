package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.ErrorKind;
import org.covey.core.suite.InvariantVerdict;
import org.covey.suite.ErrorEntry;

/** Prints the run-time errors that are refuted or undecided, and the counts of all. */
record ErrorPrinter(Path model, PrintWriter out) {
  void print(List<ErrorEntry> errors) {
    Map<ErrorKind, List<InvariantVerdict.Result>> byKind = new EnumMap<>(ErrorKind.class);
    for (ErrorEntry error : errors) {
      byKind.computeIfAbsent(error.kind(), kind -> new ArrayList<>()).add(error.status());
      if (error.status() != InvariantVerdict.Result.PROVED) {
        out.printf(
            "%s: %s %s%n    %s%n", error.at(model), error.status(), error.title(), error.reason());
        Wording.trace(error.initial(), error.trace()).forEach(line -> out.println("    " + line));
      }
    }
    byKind.forEach(
        (kind, results) -> out.printf("%-10s %s%n", kind, CoveragePrinter.counted(results)));
    if (errors.stream().anyMatch(ErrorEntry::isRefuted)) {
      out.println(ErrorEntry.MASKING);
    } else if (errors.isEmpty()) {
      out.println(ErrorEntry.NONE);
    }
    out.println(ErrorEntry.UNCHECKED);
  }
}
