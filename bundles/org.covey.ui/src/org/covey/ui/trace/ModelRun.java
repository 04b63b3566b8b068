package org.covey.ui.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Variable;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.trace.TracedSignal.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What a machine does with a stimulus. Only some snapshots are kept, and each reader simulates from
 * the nearest, so a run of any length takes bounded memory.
 */
public final class ModelRun implements SignalRun {
  private static final int LEAST_SPACING = 256;
  private static final int MOST_SNAPSHOTS = 512;
  private static final int MOST_ELEMENTS = 256;
  private static final int MOST_VARIABLES = 1024;

  private final String title;
  private final Machine machine;
  private final Stimulus stimulus;
  private final List<TracedSignal> signals = new ArrayList<>();
  private final List<ToLongFunction<Interpreter>> probes = new ArrayList<>();
  private final long[] holdEnds;
  private final long spacing;
  private final NavigableMap<Long, long[]> snapshots = new ConcurrentSkipListMap<>();

  public ModelRun(String title, Machine machine, Stimulus stimulus) {
    this.title = title;
    this.machine = machine;
    this.stimulus = stimulus;
    holdEnds = stimulus.holds().stream().mapToLong(Hold::repeat).toArray();
    Arrays.parallelPrefix(holdEnds, Long::sum);
    spacing = Math.max(LEAST_SPACING, 2 * Long.highestOneBit(length() / MOST_SNAPSHOTS));
    machine.inputs().forEach(port -> add(port, Kind.INPUT));
    machine.structure().modes().stream()
        .collect(
            Collectors.groupingBy(
                Structure.Mode::variable, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(modes -> modes.size() > 1)
        .forEach(this::add);
    machine.outputs().forEach(port -> add(port, Kind.OUTPUT));
    variablesOf(machine).limit(MOST_VARIABLES).forEach(port -> add(port, Kind.VARIABLE));
  }

  /** The model's own data and timers that are no outputs; of a long array, its start. */
  public static Stream<Port> variablesOf(Machine machine) {
    Set<Variable> outputs =
        machine.outputs().stream().map(Port::variable).collect(Collectors.toSet());
    return machine.layout().variables().stream()
        .filter(each -> each.role() == Variable.Role.DATA || each.role() == Variable.Role.TIMER)
        .filter(each -> !outputs.contains(each) && !each.name().startsWith("$"))
        .flatMap(
            each ->
                IntStream.range(0, Math.min(MOST_ELEMENTS, each.length()))
                    .mapToObj(i -> new Port(each.nameOf(i), each, i)));
  }

  private void add(Port port, Kind kind) {
    signals.add(TracedSignal.of(port, kind));
    probes.add(run -> run.valueOf(port));
  }

  /** The active child of a state. */
  private void add(List<Structure.Mode> modes) {
    String path = modes.get(0).path();
    int parent = Math.max(0, path.lastIndexOf('.'));
    Map<Long, Long> levels = new HashMap<>();
    modes.forEach(mode -> levels.put(mode.value(), (long) levels.size()));
    Variable variable = modes.get(0).variable();
    List<String> labels =
        modes.stream()
            .map(mode -> mode.path().substring(Math.min(parent + 1, mode.path().length())))
            .toList();
    signals.add(new TracedSignal(path.substring(0, parent), Kind.STATE, Domain.labelled(labels)));
    probes.add(run -> levels.getOrDefault(run.valueOf(variable), TracedSignal.INACTIVE));
  }

  /** Takes over the snapshots that an earlier run has of the steps that both share. */
  public ModelRun after(ModelRun earlier) {
    earlier
        .snapshots
        .headMap(sharedSteps(earlier), true)
        .forEach(
            (step, state) -> {
              if (step % spacing == 0) {
                snapshots.put(step, state);
              }
            });
    return this;
  }

  @Override
  public boolean startsLike(SignalRun other, long steps) {
    return other instanceof ModelRun run && sharedSteps(run) >= steps;
  }

  /** Less than 0 if they do not even start from the same reset. */
  private long sharedSteps(ModelRun other) {
    if (machine != other.machine || !stimulus.presets().equals(other.stimulus.presets())) {
      return -1;
    }
    long shared = 0;
    for (int i = 0; i < Math.min(holdEnds.length, other.holdEnds.length); i++) {
      if (!Arrays.equals(inputsOf(i), other.inputsOf(i))) {
        break;
      }
      shared = Math.min(holdEnds[i], other.holdEnds[i]);
      if (holdEnds[i] != other.holdEnds[i]) {
        break;
      }
    }
    return shared;
  }

  private long[] inputsOf(int hold) {
    return stimulus.holds().get(hold).inputs();
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public SignalRun titled(String other) {
    return new ModelRun(other, machine, stimulus).after(this);
  }

  /** Whether it is of this very stimulus; an equal one may take long to tell. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isOf(Machine other, Stimulus inputs) {
    return machine == other && stimulus == inputs;
  }

  @Override
  public List<TracedSignal> signals() {
    return signals;
  }

  @Override
  public long length() {
    return holdEnds.length == 0 ? 0 : holdEnds[holdEnds.length - 1];
  }

  @Override
  public Optional<BigDecimal> period() {
    return machine.period();
  }

  @Override
  public StepReader reader() {
    return new SimulatingReader();
  }

  private final class SimulatingReader implements StepReader {
    private final Interpreter interpreter = new Interpreter(machine);
    private Outcome outcome = Outcome.RUNNING;
    private long step = Long.MAX_VALUE;
    private long holdEnd;
    private long[] inputs = {};

    @Override
    public boolean moveTo(long wanted) {
      if (wanted > length()) {
        return false;
      } else if (wanted < step || wanted - step > spacing) {
        skipTowards(wanted);
      }
      while (step < wanted && outcome.isRunning()) {
        if (++step > holdEnd) {
          int found = Arrays.binarySearch(holdEnds, step);
          int hold = found >= 0 ? found : -found - 1;
          holdEnd = holdEnds[hold];
          inputs = inputsOf(hold);
        }
        outcome = interpreter.step(inputs, Observer.NONE);
        if (step % spacing == 0 && outcome.isRunning()) {
          snapshots.computeIfAbsent(step, any -> interpreter.snapshot());
        }
      }
      return step == wanted;
    }

    /** The wanted step itself always runs, as a snapshot need not hold its outputs. */
    private void skipTowards(long wanted) {
      Map.Entry<Long, long[]> nearest = snapshots.lowerEntry(wanted);
      if (wanted < step || (nearest != null && nearest.getKey() > step)) {
        outcome = interpreter.reset(stimulus.presetValues(), Observer.NONE);
        step = 0;
        holdEnd = 0;
        if (nearest != null) {
          interpreter.restore(nearest.getValue());
          step = nearest.getKey();
        }
      }
    }

    /** A step that goes wrong has its inputs, and nothing else that counts. */
    @Override
    public @Nullable SignalValue value(int signal) {
      if (signal < inputs.length) {
        return SignalValue.of(inputs[signal]);
      }
      return outcome instanceof Outcome.Normal
          ? SignalValue.of(probes.get(signal).applyAsLong(interpreter))
          : null;
    }

    @Override
    public String ending() {
      if (outcome instanceof Outcome.Fault fault) {
        return fault.message();
      } else if (outcome instanceof Outcome.Excluded excluded) {
        return excluded.message();
      }
      return outcome.isRunning() || step == length() ? "" : "the model stops";
    }
  }
}
