package org.covey.engine.error;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Trees;
import org.covey.core.source.Location;

/**
 * The operations that can go wrong, with a goal for each. All the code that one operation was
 * lowered to shares its goal, so a proof holds for every copy.
 */
final class ErrorSites {
  /** One way in which the operation at a place can go wrong. */
  record Site(ErrorKind kind, Location at, Goal goal) {}

  private record Key(ErrorKind kind, Object operation) {}

  private final Machine plain;
  private final Function<Location, Object> operationAt;
  private final LimitProbes limits;
  private final Set<Procedure> shared;
  private final Map<Key, Site> sites = new LinkedHashMap<>();
  private Predicate<Site> watched = site -> true;

  /** The machine has no probes. */
  ErrorSites(Machine plain, Function<Location, Object> operationAt) {
    this.plain = plain;
    this.operationAt = operationAt;
    shared = sharedByBlocks(plain);
    limits = new LimitProbes(plain, this);
  }

  /** The machine whose goals are those of the wanted sites. It runs as the plain one does. */
  Machine watching(Predicate<Site> wanted) {
    watched = wanted;
    // Without its tables, a search does not shy away from their gaps and overlaps.
    Structure drawn = plain.structure();
    Machine.Builder builder = plain.toBuilder();
    Map<Procedure, Stmt> copies = new LinkedHashMap<>();
    ErrorProbes probes = new ErrorProbes(this, Optional.empty(), copies);
    plain
        .bodies()
        .forEach(
            (procedure, body) ->
                builder.define(
                    procedure, shared.contains(procedure) ? body : probes.stmt(limits.stmt(body))));
    copies.forEach(builder::define);
    return builder
        .structure(new Structure(drawn.modes(), drawn.edges(), List.of()))
        .goals(all().stream().filter(wanted).map(Site::goal).toList())
        .build();
  }

  /** The formulas that a diagram's translation defines once, for all the blocks that call them. */
  private static Set<Procedure> sharedByBlocks(Machine plain) {
    return Trees.find(plain, Expr.Call.class).stream()
        .filter(call -> !call.at().block().isEmpty())
        .map(Expr.Call::procedure)
        .distinct()
        .filter(callee -> !plain.isRecursive(callee) && isFormula(plain.body(callee)))
        .collect(Collectors.toSet());
  }

  private static boolean isFormula(Stmt body) {
    List<Stmt> spine = CountedLoops.spineOf(body);
    return spine.size() == 1
        && spine.get(0) instanceof Stmt.Return only
        && only.at().block().isEmpty();
  }

  /** The body of a procedure whose operations belong to whichever block calls it. */
  Optional<Stmt> sharedBodyOf(Procedure procedure) {
    return shared.contains(procedure) ? Optional.of(plain.body(procedure)) : Optional.empty();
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
        new Key(kind, operationAt.apply(at)),
        key ->
            new Site(
                kind,
                at,
                new Goal("$error" + sites.size(), Criterion.DECISION, kind.toString(), at)));
  }
}
