package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.range.Range;

/** Seeded terms, for the tests of solvers. */
public final class RandomTerms {
  private RandomTerms() {}

  /**
   * Each operator of the type, on two symbols and on a constant, and a comparison of each result.
   */
  public static List<Term> everyOperator(Terms terms, Type type, Random random) {
    Term a = symbol(terms, type, random);
    Term b = symbol(terms, type, random);
    List<Term> results = new ArrayList<>();
    Stream.of(UnaryOp.values())
        .filter(op -> op.accepts(type))
        .forEach(op -> results.add(terms.unary(op, a)));
    Stream.of(BinaryOp.values())
        .filter(op -> op.accepts(type))
        .forEach(op -> results.add(terms.binary(op, a, b)));
    Stream.of(Relation.values()).forEach(relation -> results.add(terms.compare(relation, a, b)));
    Stream.of(Type.values()).forEach(to -> results.add(terms.cast(to, a)));
    Term constant = terms.constant(type, RandomValues.of(type, random));
    Stream.of(BinaryOp.values())
        .filter(op -> op.accepts(type))
        .forEach(
            op ->
                results.addAll(
                    List.of(terms.binary(op, a, constant), terms.binary(op, constant, a))));
    for (Term result : List.copyOf(results)) {
      Relation relation = Relation.values()[random.nextInt(Relation.values().length)];
      results.add(terms.compare(relation, result, RandomValues.of(result.range(), random)));
    }
    return results;
  }

  private static Term symbol(Terms terms, Type type, Random random) {
    Variable variable = Variable.of("x", Role.INPUT, Domain.of(type), Location.NONE);
    Range range = Range.of(type, RandomValues.of(type, random));
    for (int i = 0; i < 2; i++) {
      range = range.join(Range.of(type, RandomValues.of(type, random)));
    }
    return terms.symbol(
        Port.of(variable).get(0), 1, random.nextInt(4) == 0 ? Range.all(type) : range);
  }
}
