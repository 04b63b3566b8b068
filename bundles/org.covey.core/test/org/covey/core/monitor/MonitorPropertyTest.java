package org.covey.core.monitor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Monitors;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.junit.jupiter.api.Test;

/** Holds the monitors of random formulas equal to a direct evaluation, step for step. */
class MonitorPropertyTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);
  private static final Code CODE = new Code(Location.NONE);
  private static final List<Variable> INPUTS =
      Stream.of("a", "b", "c").map(name -> input(name, Type.BOOL)).toList();
  private static final Variable LENGTH = input(LogMonitor.ROW_LENGTH, Type.I64);

  private static Variable input(String name, Type type) {
    return Variable.of(name, Variable.Role.INPUT, Domain.of(type), Location.NONE);
  }

  private static Temporal atom(int index) {
    return new Temporal.Atom(CODE.load(INPUTS.get(index)), String.valueOf(index));
  }

  /** Draws formulas whose bounds are below the scale. */
  private record Draw(Random random, int scale, boolean timed) {
    Temporal formula(int depth) {
      if (depth == 0) {
        Temporal atom = atom(random.nextInt(INPUTS.size()));
        return random.nextBoolean() ? atom : Temporal.not(atom);
      }
      Temporal a = formula(random.nextInt(depth));
      Temporal b = formula(random.nextInt(3) == 0 ? random.nextInt(depth) : depth - 1);
      AtEnd atEnd = AtEnd.values()[random.nextInt(3)];
      Temporal formula =
          switch (random.nextInt(9)) {
            case 0, 1 -> Temporal.or(a, b);
            case 2 -> new Temporal.Since(a, b, window(), false);
            case 3 -> new Temporal.Since(Temporal.Atom.TRUE, b, window(), random.nextBoolean());
            case 4 -> new Temporal.Until(a, b, window(), atEnd);
            case 5 -> Temporal.next(b, atEnd);
            case 6 ->
                Temporal.eventually(
                    window(), new Temporal.Release(Temporal.Atom.FALSE, a, window(), atEnd));
            default -> Temporal.eventually(window(), b);
          };
      return random.nextBoolean() ? formula : Temporal.not(formula);
    }

    TimeWindow window() {
      long low = random.nextBoolean() ? 0 : random.nextInt(scale);
      return random.nextInt(5) == 0
          ? TimeWindow.ALL
          : new TimeWindow(low, low + random.nextInt(scale), !timed || random.nextInt(4) == 0);
    }

    Temporal requirement() {
      Temporal formula = formula(1 + random.nextInt(3));
      return switch (random.nextInt(4)) {
        case 0 -> formula;
        case 1 -> Temporal.always(window(), formula);
        default -> Temporal.always(TimeWindow.ALL, Temporal.implies(formula(0), formula));
      };
    }

    long[][] trace(int longest) {
      long[][] rows = new long[1 + random.nextInt(longest)][INPUTS.size() + 1];
      for (int input = 0; input < INPUTS.size(); input++) {
        int[] calm = {1 + random.nextInt(2 * scale), 1 + random.nextInt(2 * scale)};
        int value = random.nextInt(2);
        for (long[] row : rows) {
          value ^= random.nextInt(calm[value]) == 0 ? 1 : 0;
          row[input] = value;
        }
      }
      for (int i = 0; i < rows.length; i++) {
        rows[i][INPUTS.size()] = timed && i < rows.length - 1 ? random.nextInt(4) : 1;
      }
      return rows;
    }
  }

  /** One that remembers something is judged at the rows alone. */
  private static Machine machine(Temporal formula) {
    Variable memory = Variable.of("memory", Variable.Role.DATA, Domain.of(Type.BOOL), CODE.at());
    return machine(formula, CODE.assign(memory, CODE.bool(true)));
  }

  private static Machine machine(Temporal formula, Stmt after) {
    TemporalProperty property =
        new TemporalProperty(formula, formula, formula, CODE.nothing(), after, Map.of());
    Requirement requirement =
        new Requirement("R", "", "", Location.NONE, Map.of(), Optional.of(property));
    Procedure idle = new Procedure("idle");
    Procedure step = new Procedure("step");
    Machine.Builder builder =
        Machine.builder("m", idle, step).define(idle, CODE.nothing()).define(step, CODE.nothing());
    INPUTS.forEach(builder::variable);
    return builder
        .variable(LENGTH)
        .specification(new Specification(List.of(), List.of(), List.of(), List.of(requirement)))
        .build();
  }

  private static void compare(int formulas, int scale, int longest, boolean timed) {
    int judged = 0;
    int violated = 0;
    for (int seed = 0; seed < formulas * SEEDS; seed++) {
      Draw draw = new Draw(new Random(seed * 7919L), scale, timed);
      Temporal formula = draw.requirement();
      LogMonitor monitor;
      try {
        monitor = new LogMonitor(machine(formula));
      } catch (InputException refused) {
        assertTrue(formula.parts().anyMatch(Horizon::isEndless), refused.getMessage());
        continue;
      }
      for (int run = 0; run < 6; run++, judged++) {
        long[][] rows = draw.trace(longest);
        long[] times = new long[rows.length + 1];
        monitor.start();
        for (int i = 0; i < rows.length; i++) {
          assertEquals(Outcome.RUNNING, monitor.row(rows[i]));
          times[i + 1] = times[i] + rows[i][INPUTS.size()];
        }
        int expected =
            DirectSemantics.violation(
                formula, (atom, row) -> rows[row][Integer.parseInt(atom.text())] != 0, times, true);

        long found = monitor.end().get(0).step();
        if (found != expected) {
          assertEquals(
              expected, found, seed + ": " + brief(formula) + " on " + Arrays.deepToString(rows));
        }
        violated += Integer.signum(expected);
      }
    }
    assertTrue(judged > 3 * formulas * SEEDS && violated > judged / 5 && violated < judged * 0.8);
  }

  private static String brief(Temporal formula) {
    return formula
        .withAtoms(atom -> new Temporal.Atom(CODE.bool(true), atom.text()))
        .toString()
        .replaceAll("value=Const\\[.*?], text=|left=|right=|window=TimeWindow|operand=", "");
  }

  @Test
  void shortWindows() {
    compare(500, 4, 16, false);
  }

  @Test
  void windowsOfSeveralWords() {
    compare(25, 70, 200, false);
  }

  @Test
  void unevenRows() {
    compare(400, 6, 16, true);
  }

  @Test
  void moreRowsThanABatch() {
    compare(20, 60, 600, true);
  }

  @Test
  void rowsThatChangeNothingMayBeLeftOut() {
    for (int seed = 0; seed < 200 * SEEDS; seed++) {
      Draw draw = new Draw(new Random(seed * 7919L), 3, true);
      TimeWindow back = new TimeWindow(0, 1 + draw.random.nextInt(6), false);
      Temporal lasted =
          Temporal.not(new Temporal.Since(Temporal.Atom.TRUE, draw.formula(0), back, true));
      Temporal upon = Temporal.and(lasted, Temporal.not(Temporal.previous(lasted)));
      TimeWindow ahead = new TimeWindow(0, draw.random.nextInt(4), false);
      Temporal formula =
          Temporal.always(
              TimeWindow.ALL, Temporal.implies(upon, Temporal.eventually(ahead, draw.formula(0))));
      LogMonitor monitor = new LogMonitor(machine(formula, CODE.nothing()));
      List<long[]> instants = new ArrayList<>();
      monitor.start();
      for (long[] row : draw.trace(8)) {
        row[INPUTS.size()] = 1 + 2 * row[INPUTS.size()] * (instants.isEmpty() ? 2 : 1);
        monitor.row(row);
        instants.addAll(Collections.nCopies((int) row[INPUTS.size()], row));
      }
      int expected =
          DirectSemantics.violation(
              formula,
              (atom, at) -> instants.get(at)[Integer.parseInt(atom.text())] != 0,
              LongStream.rangeClosed(0, instants.size()).toArray(),
              true);
      long rows = instants.subList(0, expected).stream().distinct().count();
      assertEquals(rows, monitor.end().get(0).step(), "seed " + seed);
    }
  }

  @Test
  void anHourTakesACounter() {
    TimeWindow hour = TimeWindow.steps(0, 3_600_000);
    Temporal cause = Temporal.historically(hour, atom(0));
    Temporal settles = Temporal.eventually(hour, Temporal.always(TimeWindow.steps(0, 3), atom(2)));
    for (Temporal effect :
        List.of(
            Temporal.eventually(hour, atom(1)),
            Temporal.always(TimeWindow.steps(1_800_000, 3_600_000), atom(1)),
            settles)) {
      Machine machine = machine(Temporal.always(TimeWindow.ALL, Temporal.implies(cause, effect)));
      Requirement requirement = machine.specification().stated().get(0);
      Monitor monitor = RequirementMonitor.of(requirement, Set.of()).asInvariant();
      assertTrue(Monitors.watching(machine, List.of(monitor)).layout().stateEnd() < 16);
    }
  }

  @Test
  void aLargeBufferIsRefusedByName() {
    Temporal exactly = Temporal.eventually(TimeWindow.steps(100_000, 100_000), atom(1));
    Machine machine = machine(Temporal.always(TimeWindow.ALL, Temporal.implies(atom(0), exactly)));
    String message = assertThrows(InputException.class, () -> new LogMonitor(machine)).getMessage();
    assertTrue(message.contains("R cannot be monitored") && message.contains("buffer"), message);
  }
}
