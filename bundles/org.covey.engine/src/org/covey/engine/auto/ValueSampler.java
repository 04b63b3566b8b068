package org.covey.engine.auto;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.engine.range.Uniform;

/** Chooses values for inputs and presets, leaning towards those that the code may care about. */
final class ValueSampler {
  static final int[] ANY_KNOB = {};

  /** In a domain wider than this, even draws would hardly ever give an everyday number. */
  private static final double WIDE = 1e6;

  private static final int FEW_VALUES = 8;
  private static final int FINEST_FLOAT_STEP = 24;

  private final InputSpace inputSpace;
  private final SplittableRandom random;
  private final Domain[] domains;
  private final int inputCount;
  private final int[] read;
  private final long[] simplest;

  ValueSampler(InputSpace inputSpace, SplittableRandom random) {
    this.inputSpace = inputSpace;
    this.random = random;
    domains = inputSpace.ports.stream().map(knob -> knob.domain()).toArray(Domain[]::new);
    inputCount = inputSpace.inputCount;
    read = inputSpace.read;
    simplest = Arrays.stream(domains, 0, inputCount).mapToLong(Domain::simplest).toArray();
  }

  Domain domainOf(int knob) {
    return domains[knob];
  }

  long[] simplestPresets() {
    return Arrays.stream(domains, inputCount, domains.length).mapToLong(Domain::simplest).toArray();
  }

  long[] simplestInputs() {
    return simplest.clone();
  }

  long[] freshPresets() {
    long[] presets = new long[domains.length - inputCount];
    for (int i = 0; i < presets.length; i++) {
      presets[i] = fresh(inputCount + i);
    }
    return presets;
  }

  long[] freshInputs() {
    long[] inputs = simplestInputs();
    // Events and switches mostly come alone.
    boolean sparse = random.nextBoolean();
    for (int i : read) {
      boolean quiet = sparse && domains[i].type() == Type.BOOL;
      inputs[i] = quiet ? domains[i].simplest() : fresh(i);
    }
    if (sparse && read.length > 0) {
      int chosen = read[random.nextInt(read.length)];
      inputs[chosen] = other(chosen, inputs[chosen]);
    }
    return inputs;
  }

  long[] uniformInputs() {
    return Uniform.values(inputSpace.ports.subList(0, inputCount), random);
  }

  /** Each at an end of its range or at zero, or now and then at an everyday value. */
  long[] extremeInputs() {
    long[] inputs = new long[inputCount];
    for (int i = 0; i < inputCount; i++) {
      inputs[i] =
          switch (random.nextInt(8)) {
            case 0, 1, 2 -> domains[i].high();
            case 3, 4 -> domains[i].low();
            case 5, 6 -> domains[i].simplest();
            default -> fresh(i);
          };
    }
    return inputs;
  }

  /** The inputs with a few changed, most likely the favoured ones. */
  long[] changedInputs(long[] inputs, int[] favoured) {
    long[] changed = inputs.clone();
    if (random.nextBoolean()) {
      for (int i = 0; i < inputCount; i++) {
        boolean isEvent = inputSpace.ports.get(i).variable().role() == Variable.Role.EVENT;
        changed[i] = isEvent ? domains[i].simplest() : changed[i];
      }
    }
    for (boolean more = read.length > 0; more; more = RandomDraw.oneIn(random, 3)) {
      int knob = random.nextBoolean() ? knobAmong(favoured) : inputCount;
      int input = knob < inputCount ? knob : read[random.nextInt(read.length)];
      changed[input] = other(input, inputs[input]);
    }
    return changed;
  }

  /** Any knob if none is favoured. The machine has one. */
  int knobAmong(int[] favoured) {
    return favoured.length == 0
        ? random.nextInt(domains.length)
        : favoured[random.nextInt(favoured.length)];
  }

  /** Most likely not the same value. */
  long other(int knob, long value) {
    Domain domain = domains[knob];
    if (domain.type() == Type.BOOL) {
      return value == domain.low() ? domain.high() : domain.low();
    }
    return RandomDraw.oneIn(random, 3) ? Uniform.moved(domain, value, step(domain)) : fresh(knob);
  }

  long fresh(int knob) {
    Domain domain = domains[knob];
    if (!domain.type().isFloat() && width(domain) < FEW_VALUES) {
      return Uniform.value(domain, random);
    }
    List<Long> words = inputSpace.dictionary.of(knob);
    return switch (random.nextInt(words.isEmpty() ? 8 : 14)) {
      case 0 -> domain.simplest();
      case 1 -> random.nextBoolean() ? domain.low() : domain.high();
      case 2 -> Uniform.moved(domain, domain.simplest(), step(domain));
      case 3 -> Uniform.value(domain, random);
      case 4, 5, 6, 7 ->
          width(domain) > WIDE
              ? Uniform.moved(domain, domain.simplest(), step(domain))
              : Uniform.value(domain, random);
      case 8, 9, 10 -> RandomDraw.any(random, words);
      case 11, 12 ->
          Uniform.moved(domain, RandomDraw.any(random, words), random.nextBoolean() ? 1 : -1);
      default -> Uniform.moved(domain, RandomDraw.any(random, words), step(domain));
    };
  }

  private static double width(Domain domain) {
    return domain.type().decode(domain.high()) - domain.type().decode(domain.low());
  }

  /** A change of either sign and of any order of magnitude that suits the domain. */
  double step(Domain domain) {
    double width = Math.min(width(domain), RandomDraw.oneIn(random, 8) ? 0x1p62 : WIDE);
    double size =
        domain.type().isFloat()
            ? Math.scalb(
                width * random.nextDouble(),
                -random.nextInt(FINEST_FLOAT_STEP / (width < WIDE ? 2 : 1)))
            : RandomDraw.skewed(random, (long) width);
    return random.nextBoolean() ? size : -size;
  }
}
