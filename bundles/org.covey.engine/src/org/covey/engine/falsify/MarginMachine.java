package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Monitors;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementMonitor;

/**
 * A model whose goals are the violations of some requirements, in their order, and which keeps the
 * margins of their atoms in its state. Threads may share it.
 */
final class MarginMachine {
  /** Bounds the memory that one recorded run takes. */
  private static final int MOST_SAMPLES = 4_000_000;

  private static final int LONGEST_RUN = 400_000;

  final Machine watched;
  private final List<Temporal> formulas = new ArrayList<>();
  private final List<List<Temporal.Atom>> atoms = new ArrayList<>();
  private final List<List<Variable>> kept = new ArrayList<>();
  private final List<int[]> slots = new ArrayList<>();

  MarginMachine(Machine plain, List<Requirement> requirements) {
    List<Monitor> monitors = new ArrayList<>();
    for (Requirement requirement : requirements) {
      Temporal formula = requirement.property().orElseThrow().formula();
      Code code = new Code(requirement.at());
      List<Stmt> notes = new ArrayList<>();
      List<Variable> margins = new ArrayList<>();
      for (Temporal.Atom atom : formula.atoms()) {
        Variable margin =
            Variable.of(atom.text(), Variable.Role.DATA, Domain.of(Type.F64), code.at());
        notes.add(code.assign(margin, new Margins(code).of(atom.value())));
        margins.add(margin);
      }
      Monitor judge = RequirementMonitor.of(requirement, Set.of()).asInvariant();
      Expr noted = code.after(code.sequence(notes), judge.condition());
      monitors.add(
          new Monitor(judge.invariant(), judge.before(), noted, judge.after(), judge.procedures()));
      kept.add(margins);
      formulas.add(formula);
      atoms.add(formula.atoms());
    }
    watched = Monitors.watching(plain, monitors);
    kept.forEach(copies -> slots.add(copies.stream().mapToInt(watched.layout()::slotOf).toArray()));
  }

  int count() {
    return formulas.size();
  }

  Temporal formula(int requirement) {
    return formulas.get(requirement);
  }

  List<Temporal.Atom> atoms(int requirement) {
    return atoms.get(requirement);
  }

  /** Where the state has the margins of its atoms. */
  int[] slots(int requirement) {
    return slots.get(requirement);
  }

  List<Variable> margins(int requirement) {
    return kept.get(requirement);
  }

  int longestRun() {
    int signals = 1 + atoms.stream().mapToInt(List::size).sum();
    return Math.min(LONGEST_RUN, MOST_SAMPLES / signals);
  }
}
