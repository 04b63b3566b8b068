package org.covey.cli;

import java.io.PrintWriter;
import java.util.List;
import org.covey.api.request.BehaviourDiff;
import org.covey.api.request.Result;
import org.covey.suite.ReportPhrases;

/** Prints how two models differ. */
record DiffPrinter(PrintWriter out) {
  void print(Result.Diffed diff) {
    if (diff.changes() != null) {
      diff.changes().forEach(change -> out.println(change.at() + ": " + change.summary()));
      out.println(
          diff.changes().isEmpty()
              ? "No part has changed."
              : ReportPhrases.count(diff.changes().size(), "change") + ".");
    }
    diff.notes().forEach(out::println);
    diff.mismatches().stream().map(Wording::withFlags).forEach(out::println);
    BehaviourDiff behaviour = diff.behaviour();
    out.println(diff.verdictInWords());
    List<List<String>> traces =
        behaviour.traces().stream()
            .map(run -> Wording.trace(run.initial(), run.trace()))
            .distinct()
            .toList();
    for (int i = 0; i < traces.size(); i++) {
      if (traces.size() > 1) {
        out.println("  Inputs of the " + behaviour.traces().get(i).side() + ":");
      }
      traces.get(i).forEach(line -> out.println("    " + line));
    }
    diff.files().forEach(file -> out.println("Wrote " + file));
  }
}
