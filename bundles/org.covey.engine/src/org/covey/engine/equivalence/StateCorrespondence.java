package org.covey.engine.equivalence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.analysis.Footprint;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/**
 * Guesses which state of one machine equals which of the other: those that were equal in every run
 * so far. A wrong guess can cost a proof, and cannot make one.
 */
final class StateCorrespondence {
  /** Each borrowed value is copied and compared in every step. */
  private static final int MOST_BORROWED = 4096;

  private static final int MOST_ROWS = 300;
  private static final int MOST_CONTROLS = 100;
  private static final int MOST_CONTROL_STATES = 20_000;

  private static final int STEPS_SEEN_SINGLY = 2000;
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final Pattern LAST_WORD = Pattern.compile("[\\p{L}\\p{N}_]*+[\\[\\]\\d]*+$");

  private final MachinePair pair;
  private final Miter miter;
  private final Runner runner;

  /** For each slot of the miter, a hash of all the values that it has had. */
  private final long[] histories;

  private final List<Port> firstControls;
  private final List<Port> secondControls;
  private final int[] controlSlots;
  private final Set<List<Long>> controlStates = new HashSet<>();

  private record Likeness(long history, boolean isFloat, String word) {}

  StateCorrespondence(MachinePair pair, Miter plain) {
    this.pair = pair;
    miter = plain;
    runner = CompiledMachine.of(plain.machine()).newRunner();
    histories = new long[plain.machine().layout().stateEnd()];
    firstControls = controlsOf(pair.first().machine());
    secondControls = controlsOf(pair.second().machine());
    controlSlots =
        IntStream.concat(
                firstControls.stream().mapToInt(plain::slotInFirst),
                secondControls.stream().mapToInt(plain::slotInSecond))
            .toArray();
  }

  private static List<Port> controlsOf(Machine machine) {
    return ControlRelation.controlsAmong(usedState(machine), machine);
  }

  /** Learns from a run. If that covers the miter's goal, returns it up to there. */
  Optional<Stimulus> observe(Stimulus run) {
    runner.rearmFrom(0);
    runner.reset(run.presetValues());
    remember();
    long steps = 0;
    for (Hold hold : run.holds()) {
      long end = steps + hold.repeat();
      while (steps < end && runner.hitCount() == 0 && runner.outcome().isRunning()) {
        steps += runner.run(hold.inputs(), steps < STEPS_SEEN_SINGLY ? 1 : end - steps);
        remember();
      }
    }
    return runner.hitCount() == 0 ? Optional.empty() : Optional.of(run.cutTo(steps));
  }

  private void remember() {
    if (runner.outcome().isRunning()) {
      long[] state = runner.view();
      if (controlStates.size() < MOST_CONTROL_STATES) {
        controlStates.add(IntStream.of(controlSlots).mapToObj(slot -> state[slot]).toList());
      }
      for (int slot = 0; slot < histories.length; slot++) {
        histories[slot] =
            Long.rotateLeft((histories[slot] ^ state[slot]) * MIXER, Integer.SIZE - 1) + 1;
      }
    }
  }

  StateGuess guess() {
    Map<Port, Port> sources = sources();
    if (sources.keySet().containsAll(secondControls)
        || controlStates.size() >= MOST_CONTROL_STATES) {
      return new StateGuess(sources, ControlRelation.NONE);
    }
    Set<Port> lent = Set.copyOf(sources.values());
    Predicate<Port> isKept = port -> !sources.containsKey(port);
    return new StateGuess(
        sources,
        relation(port -> true, isKept)
            .or(() -> relation(port -> !lent.contains(port), isKept))
            .orElse(ControlRelation.NONE));
  }

  private Optional<ControlRelation> relation(Predicate<Port> inFirst, Predicate<Port> inSecond) {
    int split = firstControls.size();
    int[] columns =
        IntStream.range(0, controlSlots.length)
            .filter(
                i ->
                    i < split
                        ? inFirst.test(firstControls.get(i))
                        : inSecond.test(secondControls.get(i - split)))
            .toArray();
    Set<List<Long>> rows =
        controlStates.stream()
            .map(state -> IntStream.of(columns).mapToObj(state::get).toList())
            .collect(Collectors.toSet());
    return rows.size() > MOST_ROWS || columns.length > MOST_CONTROLS
        ? Optional.empty()
        : Optional.of(
            new ControlRelation(
                firstControls.stream().filter(inFirst).toList(),
                secondControls.stream().filter(inSecond).toList(),
                rows));
  }

  /**
   * Among equals, state of the same name is chosen, and then that in the same place in the order.
   */
  private Map<Port, Port> sources() {
    Map<Likeness, List<Port>> offered = new HashMap<>();
    for (Variable variable : usedState(pair.first().machine())) {
      for (Port port : Port.of(variable)) {
        likenesses(port, miter.slotInFirst(port))
            .forEach(key -> offered.computeIfAbsent(key, unused -> new ArrayList<>()).add(port));
      }
    }
    Map<Likeness, Integer> taken = new HashMap<>();
    Map<Port, Port> sources = new LinkedHashMap<>();
    for (Variable variable : usedState(pair.second().machine())) {
      Map<Port, Port> own = new LinkedHashMap<>();
      for (Port port : Port.of(variable)) {
        for (Likeness key : likenesses(port, miter.slotInSecond(port))) {
          List<Port> equals = offered.getOrDefault(key, List.of());
          int turn = taken.merge(key, 1, Integer::sum);
          if (!equals.isEmpty()) {
            own.putIfAbsent(port, equals.get(Math.min(turn, equals.size()) - 1));
          }
        }
      }
      if (own.size() == variable.length() && sources.size() + own.size() <= MOST_BORROWED) {
        sources.putAll(own);
      }
    }
    return sources;
  }

  private List<Likeness> likenesses(Port port, int slot) {
    String word = LAST_WORD.matcher(port.name()).results().findFirst().orElseThrow().group();
    return Stream.of("named " + word.toLowerCase(Locale.ROOT), "any")
        .map(each -> new Likeness(histories[slot], port.domain().type().isFloat(), each))
        .toList();
  }

  private static List<Variable> usedState(Machine machine) {
    Set<Variable> used =
        new HashSet<>(Footprint.of(machine.body(machine.step()), machine.bodies()).reads());
    machine.outputs().forEach(port -> used.add(port.variable()));
    return machine.layout().variables().stream()
        .filter(
            each -> each.role().isState() && used.contains(each) && each.length() <= MOST_BORROWED)
        .toList();
  }
}
