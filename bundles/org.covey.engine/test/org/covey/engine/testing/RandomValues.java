package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.range.Range;

/** Random values that lean towards the corners of their types. */
public final class RandomValues {
  private static final double[] CORNERS = {
    0.0,
    -0.0,
    0.5,
    -0.5,
    2.5,
    0.49999999999999994,
    0.1,
    255.5,
    -128.5,
    16777217,
    0x1p31,
    0x1p32,
    0x1p63,
    -0x1p63,
    0x1p64,
    1e300,
    Float.MAX_VALUE,
    Float.MIN_VALUE,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  private RandomValues() {}

  /** Any value of the type, infinities and NaN included. */
  public static long of(Type type, Random random) {
    if (type.isFloat()) {
      return type.encode(
          switch (random.nextInt(4)) {
            case 0 -> CORNERS[random.nextInt(CORNERS.length)];
            case 1 -> random.nextGaussian() * 100;
            default -> (random.nextInt(33) - 12) / 4.0;
          });
    }
    return type.wrap(
        switch (random.nextInt(8)) {
          case 0 -> type.min() + random.nextInt(2);
          case 1 -> type.max() - random.nextInt(2);
          case 2 -> random.nextLong() >> random.nextInt(Long.SIZE);
          default -> random.nextInt(12) - 3;
        });
  }

  public static long of(Domain domain, Random random) {
    for (int attempt = 0; attempt < 8; attempt++) {
      long value = of(domain.type(), random);
      if (domain.contains(value)) {
        return value;
      }
    }
    return random.nextBoolean() ? domain.low() : domain.high();
  }

  public static long of(Range range, Random random) {
    long value = of(range.type(), random);
    if (range.contains(value)) {
      return value;
    }
    return range.hasNumbers() && random.nextBoolean() ? range.greatest() : range.least();
  }

  /** A value in the domain of each port. */
  public static long[] of(List<Port> ports, Random random) {
    return ports.stream().mapToLong(port -> of(port.domain(), random)).toArray();
  }

  /** Fresh inputs at each step. */
  public static Stimulus stimulus(Machine machine, int steps, Random random) {
    List<Hold> holds = new ArrayList<>();
    for (int i = 0; i < steps; i++) {
      holds.add(new Hold(of(machine.inputs(), random), 1));
    }
    return Stimulus.of(of(machine.presets(), random), holds);
  }
}
