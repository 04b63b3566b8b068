package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Faultless;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitors;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.engine.tuning.Tuning;

/**
 * A model that keeps in its state the margins of some requirements' atoms. It has no monitors,
 * which could take longer than the model does. Threads may share it.
 */
final class MarginMachine {
  /** Bounds the memory that one recorded run takes. */
  private static final int MOST_SAMPLES = 4_000_000;

  private static final int LONGEST_RUN = 400_000;

  final Machine watched;

  /** What a step costs, as the default engine counts. */
  final long stepWork;

  private final List<Temporal> formulas = new ArrayList<>();
  private final List<List<Temporal.Atom>> atoms = new ArrayList<>();
  private final List<List<Variable>> kept = new ArrayList<>();
  private final List<List<InputEquation>> equations = new ArrayList<>();
  private final List<int[]> slots = new ArrayList<>();

  MarginMachine(Machine plain, List<Requirement> requirements) {
    List<Stmt> before = new ArrayList<>();
    List<Stmt> after = new ArrayList<>();
    Map<Procedure, Stmt> procedures = new LinkedHashMap<>();
    for (Requirement requirement : requirements) {
      Code code = new Code(requirement.at());
      // A margin is also read where its condition would not be, so a fault in it must not count.
      TemporalProperty property =
          requirement.property().orElseThrow().rewrittenBy(new Faultless(code.nothing()));
      List<Variable> margins = new ArrayList<>();
      for (Temporal.Atom atom : property.formula().atoms()) {
        Variable margin =
            Variable.of(atom.text(), Variable.Role.DATA, Domain.of(Type.F64), code.at());
        after.add(code.assign(margin, new Margins(code).of(atom.value())));
        margins.add(margin);
      }
      List<InputEquation> own = InputEquation.in(property.formula().atoms(), plain);
      for (InputEquation equation : own) {
        Variable side = Variable.of("$side", Variable.Role.DATA, Domain.of(Type.F64), code.at());
        after.add(code.assign(side, code.cast(Type.F64, equation.other())));
        margins.add(side);
      }
      equations.add(own);
      before.add(property.before());
      after.add(property.after());
      procedures.putAll(property.procedures());
      kept.add(margins);
      formulas.add(property.formula());
      atoms.add(property.formula().atoms());
    }
    Machine.Builder builder = Monitors.around(plain, before, after, false);
    procedures.forEach(builder::define);
    watched = builder.build();
    stepWork = 1L + Trees.find(watched, Node.class).size() / Tuning.NODES_PER_UNIT;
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

  List<InputEquation> equations(int requirement) {
    return equations.get(requirement);
  }

  /**
   * Where the state has the margins of its atoms, and after those the other side of each equation.
   */
  int[] slots(int requirement) {
    return slots.get(requirement);
  }

  List<Variable> margins(int requirement) {
    return kept.get(requirement);
  }

  int longestRun() {
    int signals = 1 + kept.stream().mapToInt(List::size).sum();
    return Math.min(LONGEST_RUN, MOST_SAMPLES / signals);
  }
}
