package org.covey.simulink.block;

import java.util.List;
import java.util.function.UnaryOperator;
import org.covey.core.machine.Relation;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Edges;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Site;

/** Blocks that remember one bit. */
final class Latches {
  private Latches() {}

  static void addTo(Catalogue catalogue) {
    catalogue.many("S-R Flip-Flop", Latches::setReset);
    catalogue.many(
        "D Latch",
        job -> both(latch(job, Term.truth(false), q -> Terms.select(bit(job, 1), bit(job, 0), q))));
    catalogue.many("D Flip-Flop", Latches::clocked);
    catalogue.many("J-K Flip-Flop", Latches::toggling);
    catalogue.one("Relay", Latches::relay);
  }

  private static Term bit(Job job, int input) {
    return Conversion.truth(job.named(input).scalar());
  }

  private static Term initial(Job job) {
    return Conversion.truth(job.parameter("initial_condition", "0").scalar());
  }

  /** The bit as the function makes it of its last value. */
  private static Term latch(Job job, Term initial, UnaryOperator<Term> update) {
    Site site = job.sampledSite();
    Term[] now = {initial};
    Term before = site.remember(job.block().name() + " before", initial, () -> now[0]);
    now[0] = site.name(job.block().name(), update.apply(before));
    return now[0];
  }

  private static List<Datum> both(Term q) {
    return List.of(Tensor.of(q), Tensor.of(Terms.not(q)));
  }

  /** With both inputs on, both outputs are off. */
  private static List<Datum> setReset(Job job) {
    Term set = bit(job, 0);
    Term reset = bit(job, 1);
    Term q = latch(job, initial(job), before -> Terms.and(Terms.not(reset), Terms.or(set, before)));
    return List.of(Tensor.of(q), Tensor.of(Terms.and(Terms.not(set), Terms.not(q))));
  }

  private static List<Datum> clocked(Job job) {
    Term rises = Edges.of(job.block().name(), job.input(1).scalar(), "rising", job.sampledSite());
    return both(
        latch(
            job,
            Term.truth(false),
            q -> Terms.and(bit(job, 2), Terms.select(rises, bit(job, 0), q))));
  }

  private static List<Datum> toggling(Job job) {
    Term falls = Edges.of(job.block().name(), job.input(1).scalar(), "falling", job.sampledSite());
    return both(
        latch(
            job,
            initial(job),
            q -> Terms.select(falls, Terms.select(q, Terms.not(bit(job, 2)), bit(job, 0)), q)));
  }

  private static Datum relay(Job job) {
    Term input = job.named(0).scalar();
    Term on =
        Rules.MATLAB.compare(Relation.GE, input, job.parameter("OnSwitchValue", "eps").scalar());
    Term above =
        Rules.MATLAB.compare(Relation.GT, input, job.parameter("OffSwitchValue", "eps").scalar());
    Term isOn = latch(job, Term.truth(false), before -> Terms.or(on, Terms.and(before, above)));
    return job.fitted(
        Tensor.of(
            Terms.choose(
                isOn,
                job.parameter("OnOutputValue", "1").scalar(),
                job.parameter("OffOutputValue", "0").scalar())));
  }
}
