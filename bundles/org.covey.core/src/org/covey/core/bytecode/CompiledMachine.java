package org.covey.core.bytecode;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;

/** A machine as JVM classes. Threads may share it, and with it the work of the JIT compiler. */
public final class CompiledMachine {
  private final Machine machine;
  private final Class<? extends Registers> registers;
  private final List<Outcome> endings;
  private final List<Integer> frameSizes;
  private final int largestMethod;
  private final int outcomes;
  private final int[] firstGoals;
  private final int[] words;

  /** With no outcomes, nothing is traced. */
  CompiledMachine(Machine machine, int outcomes) {
    this.outcomes = outcomes;
    this.machine = machine;
    ClassPlan plan = new ClassPlan(machine, outcomes > 0);
    ClassEmitter emitter = new ClassEmitter(plan);
    Loader loader = new Loader(emitter.emit());
    registers = loader.findClass(ClassPlan.STATE).asSubclass(Registers.class);
    firstGoals = plan.firstGoals();
    words = new int[machine.goals().size() / Long.SIZE + 1];
    Arrays.fill(words, -1);
    for (int word = 0; word < firstGoals.length; word++) {
      words[firstGoals[word] / Long.SIZE] = word;
    }
    endings = plan.endings();
    frameSizes = plan.frameSizes();
    largestMethod = emitter.largestMethod();
  }

  public static CompiledMachine of(Machine machine) {
    return new CompiledMachine(machine, 0);
  }

  public Machine machine() {
    return machine;
  }

  /** The bytes of code in the largest method. The JIT compiler leaves alone any over 8,000. */
  public int largestMethod() {
    return largestMethod;
  }

  public Runner newRunner() {
    try {
      Registers fresh = registers.getConstructor().newInstance();
      fresh.frames = frameSizes.stream().map(long[]::new).toArray(long[][]::new);
      fresh.firstGoals = firstGoals;
      fresh.words = words;
      fresh.fired = new long[firstGoals.length];
      fresh.known = new long[firstGoals.length];
      fresh.widest = new double[outcomes];
      Arrays.fill(fresh.widest, Double.POSITIVE_INFINITY);
      return new Runner(machine, fresh, endings);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot start the compiled " + machine.name(), e);
    }
  }

  /** A loader for each machine lets its classes be collected with it. */
  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
      super(Registers.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) {
      byte[] code = classes.get(name);
      if (code == null) {
        throw new NoClassDefFoundError(name);
      }
      return defineClass(name, code, 0, code.length);
    }
  }
}
