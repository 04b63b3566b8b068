package org.covey.cli;

import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;

/**
 * Seeded random runs of a model in the interpreter, to which generated code is held. After a fault,
 * or some steps, the next run starts.
 *
 * @param calls each a reset with its presets or a step with its inputs
 */
record ModelRuns(Path file, Machine machine, List<Call> calls) {
  private static final int STEPS_OF_A_RUN = 60;

  /**
   * One call, and how it ends.
   *
   * @param fault its message, or empty; with one, outputs and prints mean nothing
   */
  record Call(
      boolean isReset, List<Long> given, String fault, List<Long> outputs, String printed) {}

  static ModelRuns of(Path file, int count) {
    Machine machine = Models.load(file);
    Interpreter model = new Interpreter(Assumptions.without(machine));
    Random random = new Random(file.getFileName().toString().hashCode());
    StringBuilder printed = new StringBuilder();
    Observer observer =
        new Observer() {
          @Override
          public void printed(String text) {
            printed.append(text);
          }
        };
    List<Call> calls = new ArrayList<>();
    long[] inputs = draw(machine.inputs(), random);
    for (int left = 0; calls.size() < count; left--) {
      boolean isReset = left <= 0;
      inputs = random.nextInt(3) == 0 ? inputs : draw(machine.inputs(), random);
      long[] given = isReset ? draw(machine.presets(), random) : inputs;
      Outcome outcome = isReset ? model.reset(given, observer) : model.step(given, observer);
      String fault = outcome instanceof Outcome.Fault failed ? failed.message() : "";
      calls.add(
          new Call(
              isReset,
              Longs.asList(given),
              fault,
              Longs.asList(model.outputs()),
              printed.toString()));
      printed.setLength(0);
      left = !outcome.isRunning() ? 0 : isReset ? STEPS_OF_A_RUN : left;
    }
    return new ModelRuns(file, machine, calls);
  }

  private static long[] draw(List<Port> ports, Random random) {
    return ports.stream().mapToLong(port -> draw(port.domain(), random)).toArray();
  }

  /** The ends of the range and small numbers come often. */
  private static long draw(Domain domain, Random random) {
    Type type = domain.type();
    long value =
        switch (random.nextInt(6)) {
          case 0 -> random.nextBoolean() ? domain.low() : domain.high();
          case 1, 2 ->
              type.isFloat()
                  ? type.encode(random.nextInt(-40, 40) / 2.0)
                  : type.wrap(random.nextInt(-2, 40));
          default ->
              type.isFloat()
                  ? type.encode(Math.scalb(random.nextGaussian(), random.nextInt(70)))
                  : type.wrap(random.nextLong());
        };
    if (domain.contains(value)) {
      return value;
    }
    return type.isFloat()
        ? type.encode(
            type.decode(domain.low())
                + random.nextDouble() * (type.decode(domain.high()) - type.decode(domain.low())))
        : domain.low()
            + Long.remainderUnsigned(random.nextLong(), domain.high() - domain.low() + 1);
  }

  String where(int call) {
    return "%s, call %d with %s".formatted(file, call, calls.get(call).given());
  }
}
