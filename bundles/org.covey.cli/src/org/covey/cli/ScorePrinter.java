package org.covey.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.covey.suite.ExperimentReport;
import org.covey.suite.MutationFile;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementScore;

/** Prints the figures of mutants and of experiments. */
record ScorePrinter(Path model, PrintWriter out) {
  private static final int SURVIVORS_LISTED = 100;

  void print(MutationFile result, BigDecimal least) {
    List<MutationFile.Mutant> survivors = result.withStatus(MutationFile.Fate.SURVIVED);
    for (MutationFile.Mutant mutant :
        survivors.subList(0, Math.min(survivors.size(), SURVIVORS_LISTED))) {
      out.printf("%s: survived: %s%n    %s%n", mutant.at(model), mutant.label(), mutant.reason());
    }
    if (survivors.size() > SURVIVORS_LISTED) {
      out.println(
          "... and " + (survivors.size() - SURVIVORS_LISTED) + " more, in " + MutationFile.NAME);
    }
    RequirementScore requirements = result.requirements();
    if (requirements != null) {
      printUnnoticed(result, requirements);
    }
    int justified = result.withStatus(MutationFile.Fate.JUSTIFIED).size();
    out.printf(
        "%s, of which %s proved equivalent%s%n",
        ReportPhrases.count(result.mutants().size(), "mutant"),
        result.withStatus(MutationFile.Fate.EQUIVALENT).size(),
        justified == 0 ? "" : " and " + justified + " justified");
    out.println(
        line("full", result.full())
            + (result.full().isBelow(least) ? "; below " + least + "%" : ""));
    out.println(line("reduced", result.reduced()));
    if (requirements != null) {
      printScore(requirements);
    }
  }

  private void printUnnoticed(MutationFile result, RequirementScore score) {
    Set<String> proved = Set.copyOf(score.unnoticed());
    Set<String> open = Set.copyOf(score.undecided());
    List<MutationFile.Mutant> left =
        result.mutants().stream()
            .filter(each -> proved.contains(each.id()) || open.contains(each.id()))
            .toList();
    for (MutationFile.Mutant mutant : left.subList(0, Math.min(left.size(), SURVIVORS_LISTED))) {
      out.printf(
          "%s: no requirement %s: %s%n",
          mutant.at(model),
          proved.contains(mutant.id()) ? "notices" : "was seen to notice",
          mutant.label());
    }
    if (left.size() > SURVIVORS_LISTED) {
      out.println("... and " + (left.size() - SURVIVORS_LISTED) + " more, in " + MutationFile.NAME);
    }
  }

  private void printScore(RequirementScore score) {
    if (!score.asked().isEmpty()) {
      out.println("requirements:  " + score);
    }
    List<String> idle = score.asked().stream().filter(name -> score.noticedBy(name) == 0).toList();
    if (!idle.isEmpty()) {
      out.println("    Seen to notice no mutant: " + ReportPhrases.firstOf(idle));
    }
    if (!score.refuted().isEmpty()) {
      out.println(
          "    Not asked, as the model itself violates them: "
              + ReportPhrases.firstOf(score.refuted()));
    }
  }

  private static String line(String name, MutationFile.Score score) {
    return String.format(
        Locale.ROOT,
        "%-7s suite: %d/%d killed (%.1f%%) by %s",
        name,
        score.killed(),
        score.killable(),
        score.percent(),
        ReportPhrases.count(score.tests().size(), "test"));
  }

  void print(ExperimentReport report) {
    out.println("engine    runs  success    mean   95% interval   least  greatest  median time");
    for (ExperimentReport.Summary s : report.summaries()) {
      out.printf(
          Locale.ROOT,
          "%-8s %5d %7.0f%% %6.1f%% %14s %6.1f%% %8.1f%% %10.2f s%n",
          s.engine(),
          s.runs(),
          100 * s.successRate(),
          100 * s.mean(),
          String.format(Locale.ROOT, "%.1f..%.1f%%", 100 * s.low(), 100 * s.high()),
          100 * s.least(),
          100 * s.greatest(),
          s.medianSeconds());
    }
    for (ExperimentReport.Comparison c : report.comparisons()) {
      out.printf(
          Locale.ROOT,
          "%s > %s: Welch p = %.3g, Wilcoxon p = %.3g, A12 = %.2f%n",
          c.engine(),
          c.rival(),
          c.welch(),
          c.wilcoxon(),
          c.a12());
    }
  }
}
