package org.covey.engine.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.check.TableFinding.Side;
import org.covey.engine.formula.SymbolBounds;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.smt.ModelFinder;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.SmtSolver;
import org.covey.engine.smt.Z3;
import org.covey.engine.table.TableConditions;
import org.covey.engine.wording.SetText;
import org.covey.engine.wording.TermText;
import org.covey.engine.wording.ValuePhrases;

/** Asks Z3 about a table whose conditions relate variables to each other, or compute with them. */
final class RelationalCheck {
  /** Conditions under which no column is enabled, and values that meet them. */
  record Gap(SymbolBounds box, Valuation example) {}

  private final TableConditions conditions;
  private final Terms terms;
  private final Z3 z3;
  private final TermText text;

  RelationalCheck(Machine machine, TableConditions conditions, Terms terms, Z3 z3) {
    this.conditions = conditions;
    this.terms = terms;
    this.z3 = z3;
    text = new TermText(new ValuePhrases(machine), symbol -> symbol.port().name());
  }

  Optional<Valuation> example(Term condition) {
    try (SmtSolver solver = new SmtSolver(z3, terms, Precision.EXACT)) {
      return ModelFinder.find(solver, terms, condition);
    }
  }

  /** A gap that meets none of the known ones, described by as few comparisons as will do. */
  Optional<Gap> gapBeyond(List<SymbolBounds> known) {
    Term taken =
        terms.any(
            Stream.concat(
                    conditions.columns().stream(), known.stream().map(gap -> gap.toTerm(terms)))
                .toList());
    return example(terms.not(taken)).map(example -> new Gap(around(example, taken), example));
  }

  private SymbolBounds around(Valuation example, Term taken) {
    Set<Term> atoms = new LinkedHashSet<>();
    Set<Term> seen = new HashSet<>();
    for (Deque<Term> pending = new ArrayDeque<>(List.of(taken)); !pending.isEmpty(); ) {
      Term term = pending.pop();
      if (term.isFree() || term.operator() instanceof TermOperator.Compare) {
        atoms.add(example.holds(term) ? term : terms.not(term));
      } else {
        term.operands().stream().filter(seen::add).forEach(pending::add);
      }
    }
    try (SmtSolver solver = new SmtSolver(z3, terms, Precision.EXACT)) {
      solver.assume(taken);
      if (!solver.canHold(List.copyOf(atoms))) {
        atoms.retainAll(solver.core());
      }
      for (Term atom : List.copyOf(atoms)) {
        if (!solver.canHold(atoms.stream().filter(other -> !other.equals(atom)).toList())) {
          atoms.remove(atom);
        }
      }
    }
    return SymbolBounds.of(List.copyOf(atoms));
  }

  String text(Term term) {
    return text.of(term).text();
  }

  /** The rows for the sides of a box. */
  static List<Side> sides(SymbolBounds box, TableConditions conditions) {
    return conditions.variables().entrySet().stream()
        .filter(entry -> box.sides().containsKey(entry.getValue()))
        .map(
            entry ->
                new Side(
                    entry.getKey().name(),
                    new SetText(entry.getKey(), box.side(entry.getValue())).rows()))
        .toList();
  }

  /** The same with the box's other comparisons, or none if one has no variable to stand under. */
  List<Side> sides(SymbolBounds box) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    sides(box, conditions).forEach(side -> rows.put(side.variable(), side.rows()));
    for (Term literal : box.rest()) {
      boolean holds = !literal.is(UnaryOp.NOT);
      Term atom = holds ? literal : literal.operand(0);
      int place = atom.operand(0).isFree() ? 0 : 1;
      if (!(atom.operator() instanceof TermOperator.Compare compare)
          || !(atom.operand(place).operator() instanceof TermOperator.Symbol symbol)
          || (symbol.port().domain().isEnumeration() && rows.containsKey(symbol.port().name()))) {
        return List.of();
      }
      Relation relation = holds ? compare.relation() : compare.relation().opposite();
      String row =
          (place == 0 ? relation : relation.mirrored()).symbol()
              + " "
              + text(atom.operand(1 - place));
      rows.merge(
          symbol.port().name(),
          List.of(row),
          (earlier, added) -> earlier.stream().map(start -> start + " && " + row).toList());
    }
    return rows.entrySet().stream()
        .map(entry -> new Side(entry.getKey(), entry.getValue()))
        .toList();
  }
}
