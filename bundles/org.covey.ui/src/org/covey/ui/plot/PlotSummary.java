package org.covey.ui.plot;

import java.util.List;
import org.covey.suite.ReportPhrases;
import org.covey.ui.trace.Lane;
import org.covey.ui.trace.RunPair;
import org.covey.ui.trace.SignalRun;
import org.covey.ui.trace.SurveyPicture;
import org.covey.ui.trace.TracedSignal;

/** Says what is plotted, and how the two runs compare. */
public final class PlotSummary {
  private PlotSummary() {}

  /** The failure is why the test fails, or empty. Differences speak for themselves. */
  public static String of(PlotContent content, String failure) {
    SurveyPicture picture = content.picture();
    RunPair pair = picture.pair();
    String subject =
        content
            .violation()
            .map(shown -> shown.summary(pair.run().length()))
            .orElse(pair.run().title());
    String ending = picture.ending().isEmpty() ? "" : "; it ends in " + picture.ending();
    return subject
        + pair.reference().map(other -> compared(content, other)).orElse("")
        + (failure.isEmpty() || (pair.rules().isTest() && !picture.differing().isEmpty())
            ? ending
            : "; it fails: " + failure)
        + (picture.isComplete()
            ? ""
            : " (read up to step " + ReportPhrases.number(picture.whole().last()) + ")");
  }

  private static String compared(PlotContent content, SignalRun other) {
    SurveyPicture picture = content.picture();
    RunPair pair = picture.pair();
    List<Integer> differing = picture.differing();
    String outcome;
    if (pair.lanes().stream().noneMatch(Lane::isMatched)) {
      outcome = "no signal has the same name in both";
    } else if (differing.isEmpty()) {
      outcome = "no difference";
    } else {
      int first = differing.get(0);
      String name = content.filter().label(pair.lanes().get(first).name());
      outcome =
          (differing.size() == 1
                  ? name + " differs, first"
                  : differing.size() + " signals differ, first " + name)
              + " in step "
              + ReportPhrases.number(picture.whole().firstDifference(first));
    }
    return " against "
        + other.title()
        + " (dashed): "
        + outcome
        + (pair.rules().isTest() ? "" : leftOut(picture));
  }

  /** What was not compared, so that "no difference" claims no more than was seen. */
  private static String leftOut(SurveyPicture picture) {
    RunPair pair = picture.pair();
    long shared = Math.min(pair.run().length(), pair.referenceLength());
    long alone =
        pair.lanes().stream()
            .filter(lane -> lane.signal().kind() == TracedSignal.Kind.OUTPUT && !lane.isMatched())
            .count();
    String steps =
        shared == pair.length() ? "" : "; " + ReportPhrases.count(shared, "step") + " compared";
    return (alone == 0 ? "" : "; " + ReportPhrases.count(alone, "output") + " in one run only")
        + (picture.referenceEnding().isEmpty()
            ? steps
            : "; the baseline ends in " + picture.referenceEnding());
  }
}
