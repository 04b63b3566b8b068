package org.covey.engine.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.range.Range;
import org.covey.engine.range.ValueSet;
import org.jspecify.annotations.Nullable;

/**
 * A condition taken apart: the values that it allows each symbol by itself, and the rest.
 *
 * @param sides has only the symbols that the condition restricts
 * @param rest the conjuncts that relate several symbols, or compute with one
 */
public record SymbolBounds(SortedMap<Term, ValueSet> sides, List<Term> rest, boolean isEmpty) {
  public static SymbolBounds of(List<Term> conjuncts) {
    SortedMap<Term, ValueSet> sides = new TreeMap<>();
    List<Term> rest = new ArrayList<>();
    boolean impossible = false;
    for (Term conjunct : conjuncts) {
      List<Term> support = conjunct.support();
      ValueSet values =
          support.size() == 1 && !support.get(0).range().nan()
              ? valuesOf(conjunct, support.get(0))
              : null;
      if (values != null) {
        impossible |= sides.merge(support.get(0), values, ValueSet::and).isEmpty();
      } else if (conjunct.isConstant()) {
        impossible |= conjunct.isFalse();
      } else {
        rest.add(conjunct);
      }
    }
    sides.entrySet().removeIf(side -> side.getValue().equals(ValueSet.of(side.getKey().range())));
    return new SymbolBounds(sides, rest, impossible);
  }

  /** The values of the condition's only symbol that meet it, if it only compares with constants. */
  private static @Nullable ValueSet valuesOf(Term condition, Term symbol) {
    Range whole = symbol.range();
    if (condition.equals(symbol)) {
      return ValueSet.of(Range.of(Type.BOOL, 1));
    } else if (condition.operator() instanceof TermOperator.Compare compare) {
      int place = condition.operands().indexOf(symbol);
      if (place < 0 || !condition.operand(1 - place).isConstant()) {
        return null;
      }
      Relation relation = place == 0 ? compare.relation() : compare.relation().mirrored();
      return ValueSet.of(whole.where(relation, condition.operand(1 - place).range()));
    } else if (!condition.is(UnaryOp.NOT)
        && condition.operator().kind() != TermOperator.Kind.BINARY) {
      return null;
    }
    ValueSet first = valuesOf(condition.operand(0), symbol);
    if (first == null || condition.is(UnaryOp.NOT)) {
      return first == null ? null : first.complement(whole);
    }
    ValueSet second = valuesOf(condition.operand(1), symbol);
    if (second == null) {
      return null;
    }
    return condition.is(BinaryOp.AND) ? first.and(second) : first.or(second);
  }

  public ValueSet side(Term symbol) {
    return sides.getOrDefault(symbol, ValueSet.of(symbol.range()));
  }

  /** Whether the sides say all. */
  public boolean isExact() {
    return rest.isEmpty();
  }

  public Term toTerm(Terms terms) {
    List<Term> parts = new ArrayList<>(List.of(terms.bool(!isEmpty)));
    sides.forEach(
        (symbol, values) ->
            parts.add(
                terms.any(
                    values.ranges().stream().map(range -> terms.within(symbol, range)).toList())));
    parts.addAll(rest);
    return terms.all(parts);
  }

  /** Values on the sides that are easy to read. */
  public Valuation example() {
    Map<Term, Long> values = new LinkedHashMap<>();
    sides.forEach((symbol, side) -> values.put(symbol, side.example()));
    return new Valuation(values);
  }

  /** The condition without the comparisons that the sides settle. */
  public Term simplify(Term condition, Terms terms) {
    Map<Term, Term> simpler = new HashMap<>();
    condition.visit(
        simpler::containsKey,
        term -> {
          Term rebuilt = terms.rebuild(term, term.operands().stream().map(simpler::get).toList());
          boolean isAtom =
              term.isFree()
                  || term.operands().stream().anyMatch(operand -> operand.type() != Type.BOOL);
          simpler.put(term, term.type() == Type.BOOL && isAtom ? settle(rebuilt, terms) : rebuilt);
        });
    return Objects.requireNonNull(simpler.get(condition));
  }

  private Term settle(Term atom, Terms terms) {
    for (Term symbol : atom.isFree() ? List.of(atom) : atom.operands()) {
      ValueSet side = sides.get(symbol);
      ValueSet values =
          side == null || atom.operator() instanceof TermOperator.Binary
              ? null
              : valuesOf(atom, symbol);
      if (side != null && values != null && (values.includes(side) || values.and(side).isEmpty())) {
        return terms.bool(values.includes(side));
      }
    }
    return atom;
  }
}
