package org.covey.engine.requirement;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.Variable;

/**
 * Copies a requirement for a further monitor in the same machine. Two that shared the timer of a
 * {@code duration} would each move it on, and a function reports its faults to only one.
 */
final class PropertyCopier extends Rewriter {
  private final Map<Variable, Variable> variables = new HashMap<>();
  private final Map<Procedure, Procedure> procedures = new HashMap<>();

  private PropertyCopier() {}

  static Requirement copyOf(Requirement requirement) {
    TemporalProperty was = requirement.property().orElseThrow();
    PropertyCopier copier = new PropertyCopier();
    memoryOf(was).forEach(each -> copier.variables.put(each, each.withDomain(each.domain())));
    was.procedures()
        .keySet()
        .forEach(each -> copier.procedures.put(each, each.taking(each.parameters())));
    TemporalProperty copy = was.rewrittenBy(copier);
    Map<Procedure, Stmt> bodies = new LinkedHashMap<>();
    copy.procedures().forEach((each, body) -> bodies.put(copier.procedures.get(each), body));
    return requirement.meaning(copy.calling(bodies));
  }

  /**
   * None if it is read only as a step starts, as that of {@code previous} is. Storing it twice then
   * does no harm, and proofs gain if it stays the one that the assumptions read.
   */
  private static Set<Variable> memoryOf(TemporalProperty property) {
    Set<Variable> written = Footprint.of(property.after(), property.procedures()).writes();
    boolean isReadLate =
        Stream.<Node>concat(
                Stream.of(property.after()),
                Stream.of(property.formula(), property.idle())
                    .flatMap(formula -> formula.atoms().stream())
                    .map(Temporal.Atom::value))
            .flatMap(code -> Footprint.of(code, property.procedures()).reads().stream())
            .anyMatch(read -> read.role().isState() && written.contains(read));
    if (!isReadLate) {
      return Set.of();
    }
    written.addAll(Footprint.of(property.before(), property.procedures()).writes());
    return written;
  }

  @Override
  public Expr expr(Expr expr) {
    Expr copy = super.expr(expr);
    return copy instanceof Expr.Call call
        ? new Expr.Call(
            procedures.getOrDefault(call.procedure(), call.procedure()),
            call.arguments(),
            call.at())
        : copy;
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    return place instanceof Expr.Load load
        ? new Expr.Load(
            variables.getOrDefault(load.variable(), load.variable()), expr(load.index()), load.at())
        : place;
  }
}
