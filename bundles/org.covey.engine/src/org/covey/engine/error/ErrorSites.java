package org.covey.engine.error;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.source.Location;

/**
 * The operations that can go wrong, with a goal for each. All the code that one operation was
 * lowered to shares its goal, so a proof holds for every copy.
 */
final class ErrorSites {
  /** One way in which the operation at a place can go wrong. */
  record Site(ErrorKind kind, Location at, Goal goal) {}

  /** A diagram's user sees a block, and not the text that it is translated to. */
  private record Key(ErrorKind kind, Object place) {}

  private final Machine plain;
  private final LimitProbes limits;
  private final Map<Key, Site> sites = new LinkedHashMap<>();
  private Predicate<Site> watched = site -> true;

  /** The machine has no probes. */
  ErrorSites(Machine plain) {
    this.plain = plain;
    limits = new LimitProbes(plain, this);
  }

  /** The machine whose goals are those of the wanted sites. It runs as the plain one does. */
  Machine watching(Predicate<Site> wanted) {
    watched = wanted;
    // Without its tables, a search does not shy away from their gaps and overlaps.
    Structure drawn = plain.structure();
    Machine.Builder builder =
        plain.toBuilder().rewrite(limits::stmt).rewrite(new ErrorProbes(this)::stmt);
    return builder
        .structure(new Structure(drawn.modes(), drawn.edges(), List.of()))
        .goals(all().stream().filter(wanted).map(Site::goal).toList())
        .build();
  }

  /** Those that {@link #watching} has met. */
  List<Site> all() {
    return List.copyOf(sites.values());
  }

  boolean isWatched(ErrorKind kind, Location at) {
    return watched.test(of(kind, at));
  }

  /** Code that prints what went wrong, by a {@link Printf} format, and covers the goal. */
  Stmt report(ErrorKind kind, Location at, String format, Expr... values) {
    Code code = new Code(at);
    return code.sequence(
        new Stmt.Print(format, List.of(values), at), code.probe(of(kind, at).goal()));
  }

  private Site of(ErrorKind kind, Location at) {
    return sites.computeIfAbsent(
        new Key(kind, at.block().isEmpty() ? at : at.block()),
        key ->
            new Site(
                kind,
                at,
                new Goal("$error" + sites.size(), Criterion.DECISION, kind.toString(), at)));
  }
}
