package org.covey.simulink.block;

import java.util.Map;
import org.covey.core.machine.Relation;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Site;

/** Delays, and the blocks that compare a signal with its past. */
final class Delays {
  private static final int LONGEST = 1000;
  private static final Map<String, Relation> CHANGES =
      Map.of(
          "Detect Change",
          Relation.NE,
          "Detect Increase",
          Relation.GT,
          "Detect Decrease",
          Relation.LT);
  private static final Map<String, Relation> EDGES =
      Map.of(
          "Detect Rise Positive",
          Relation.GT,
          "Detect Rise Nonnegative",
          Relation.GE,
          "Detect Fall Negative",
          Relation.LT,
          "Detect Fall Nonpositive",
          Relation.LE);

  private Delays() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one("UnitDelay", job -> delayed(job, 1, job.sampledSite()));
    catalogue.one(
        "Memory",
        job ->
            delayed(
                job,
                1,
                job.block().isOn("InheritSampleTime", false) ? job.sampledSite() : job.site()));
    catalogue.one("Delay", Delays::several);
    CHANGES.forEach((type, relation) -> catalogue.one(type, job -> change(job, relation)));
    EDGES.forEach((type, relation) -> catalogue.one(type, job -> edge(job, relation)));
  }

  private static Datum several(Job job) {
    job.block().require("DelayLengthSource", "Dialog");
    job.block().require("InitialConditionSource", "Dialog");
    job.block().require("ExternalReset", "None");
    job.block().require("ShowEnablePort", "off");
    int length = job.count("DelayLength", "2");
    if (length > LONGEST || (length > 1 && job.parameter("InitialCondition", "0").size() > 1)) {
      throw Refusal.unsupported(
          "a delay of over " + LONGEST + " samples, or with several initial values,");
    }
    return length == 0 ? job.datum(0) : delayed(job, length, job.sampledSite());
  }

  private static Datum delayed(Job job, int length, Site site) {
    Tensor initial = job.parameter("InitialCondition", job.block().text("X0", "0"));
    Datum last = job.remember("", initial, site, () -> job.datum(0));
    for (int i = 1; i < length; i++) {
      last =
          last.mapLeaves(
              job.block().name(),
              (leaf, before) ->
                  before.zip(
                      initial,
                      (x, start) ->
                          site.remember(leaf, Conversion.NEAREST.to(x.kind(), start), () -> x)));
    }
    return last;
  }

  private static Datum change(Job job, Relation relation) {
    Tensor input = job.named(0);
    Tensor before =
        job.remember("", job.parameter("vinit", "0"), job.sampledSite(), () -> input).tensor();
    return job.fitted(input.zip(before, (now, then) -> Rules.MATLAB.compare(relation, now, then)));
  }

  private static Datum edge(Job job, Relation relation) {
    Tensor holds =
        job.site()
            .name(
                job.block().name() + " now",
                job.input(0).map(u -> Rules.MATLAB.compare(relation, u, Term.real(0))))
            .tensor();
    Tensor held =
        job.remember(
                "",
                job.parameter("vinit", "0").map(Conversion::truth),
                job.sampledSite(),
                () -> holds)
            .tensor();
    return job.fitted(holds.zip(held, (now, then) -> Terms.and(now, Terms.not(then))));
  }
}
