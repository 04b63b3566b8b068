package org.covey.suite;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Monitors;
import org.covey.core.source.InputException;
import org.covey.core.suite.Hold;
import org.covey.language.load.StepCondition;

/**
 * Runs a model beside the reading of a test, to tell when the condition of an {@code until} holds.
 */
final class ConditionWatch {
  /** A test is read many times, and a condition takes a parse of all the model's names. */
  private static final LoadingCache<Machine, Map<String, Supplier<Monitor>>> LOWERED =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

  private final List<String> conditions;
  private final Interpreter interpreter;
  private final BitSet untrue = new BitSet();
  private final Observer observer =
      new Observer() {
        @Override
        public void covered(int goal) {
          untrue.set(goal);
        }
      };
  private Outcome outcome;

  /** All conditions are watched from reset, since they may look back. */
  ConditionWatch(Machine machine, long[] presets, Set<String> conditions) {
    this.conditions = List.copyOf(conditions);
    interpreter =
        new Interpreter(
            Monitors.watching(
                machine, this.conditions.stream().map(each -> lower(each, machine)).toList()));
    outcome = interpreter.reset(presets, observer);
  }

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  static Monitor lower(String condition, Machine machine) {
    return LOWERED
        .getUnchecked(machine)
        .computeIfAbsent(condition, text -> attempt(text, machine))
        .get();
  }

  /** A refusal is kept too, as an editor asks each time that it draws the cell. */
  private static Supplier<Monitor> attempt(String condition, Machine machine) {
    try {
      Monitor monitor = StepCondition.lower(condition, machine);
      return () -> monitor;
    } catch (InputException e) {
      String why = e.problems().get(0).message();
      return () -> {
        throw new IllegalArgumentException(why);
      };
    }
  }

  boolean isRunning() {
    return outcome.isRunning();
  }

  void run(Hold hold) {
    for (long i = 0; i < hold.repeat() && isRunning(); i++) {
      untrue.clear();
      outcome = interpreter.step(hold.inputs(), observer);
    }
  }

  /** Takes a step, and tells whether the condition is true after it. */
  boolean reaches(String condition, long[] inputs) {
    if (!isRunning()) {
      return false;
    }
    run(new Hold(inputs, 1));
    return outcome instanceof Outcome.Normal && !untrue.get(conditions.indexOf(condition));
  }
}
