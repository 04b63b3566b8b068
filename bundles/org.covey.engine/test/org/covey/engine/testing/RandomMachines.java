package org.covey.engine.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;

/** Seeded random machines for property tests. All their state is also output. */
public final class RandomMachines {
  private static final List<Type> SMALL_TYPES = List.of(Type.BOOL, Type.I8, Type.U8, Type.I32);

  final Random random;
  final boolean small;
  final List<Type> types = new ArrayList<>();
  final List<Variable> variables = new ArrayList<>();
  final List<Procedure> helpers = new ArrayList<>();
  private int lines;

  private RandomMachines(long seed, boolean small) {
    // Neighbouring seeds would otherwise start alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.small = small;
  }

  /** Uses every kind of node, type and operator, with faults, loops and recursion. */
  public static Machine any(long seed) {
    return new RandomMachines(seed, false).machine();
  }

  /** Has at most 16 input combinations and 4 starts, and as a rule few reachable states. */
  public static Machine small(long seed) {
    return new RandomMachines(seed, true).machine();
  }

  private Machine machine() {
    types.add(Type.BOOL);
    for (int i = 0; i < 3; i++) {
      types.add(pick(small && (i > 0 || chance(70)) ? SMALL_TYPES : List.of(Type.values())));
    }
    declareVariables();
    for (int i = random.nextInt(4); i > 0; i--) {
      List<Local> parameters =
          IntStream.range(0, random.nextInt(3))
              .mapToObj(p -> new Local("p" + p, pick(types)))
              .toList();
      helpers.add(new Procedure("f" + i, parameters, pick(types)));
    }
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Machine.Builder builder = Machine.builder("random", reset, step);
    builder.define(reset, new RandomStatements(this, reset).body(random.nextInt(2), 1));
    builder.define(step, new RandomStatements(this, step).body(3 + random.nextInt(4), 3));
    for (Procedure helper : helpers) {
      builder.define(helper, new RandomStatements(this, helper).body(2, 2));
    }
    for (Variable variable : variables) {
      builder.variable(variable);
      if (variable.role().isState()) {
        Port.of(variable).forEach(builder::output);
      }
    }
    return builder.build();
  }

  private void declareVariables() {
    for (int i = 0; i < (small ? 2 : 3); i++) {
      variables.add(Variable.of("in" + i, Role.INPUT, chosenDomain(pick(types)), line()));
    }
    variables.add(Variable.of("mode", Role.MODE, Domain.of(Type.I32), line()));
    for (int i = 0; i < (small ? 2 : 4); i++) {
      variables.add(filled("x" + i, i == 1 ? Role.TIMER : Role.DATA, 1));
    }
    if (chance(40)) {
      variables.add(
          Variable.of("free", Role.DATA, chosenDomain(pick(types)), line()).withFreeStart());
    }
    if (chance(small ? 30 : 80)) {
      variables.add(filled("array", Role.DATA, small ? 2 : pick(List.of(2, 3, 4, 4, 70))));
    }
    if (!small) {
      variables.add(Variable.of("event", Role.EVENT, Domain.of(Type.BOOL), line()));
    }
    variables.add(filled("table", Role.CONSTANT, 4));
    variables.add(Variable.of("scratch", Role.SCRATCH, Domain.of(pick(types)), line()));
  }

  /** Its declared range is narrow at times, which must bind nothing. */
  private Variable filled(String name, Role role, int length) {
    Type type = pick(types);
    return Variable.of(name, role, chance(30) ? chosenDomain(type) : Domain.of(type), line())
        .withShape(length == 1 ? List.of() : List.of(length))
        .withInitial(LongStream.generate(() -> constant(type)).limit(length).toArray());
  }

  private Domain chosenDomain(Type type) {
    if (type == Type.BOOL || (!small && chance(40))) {
      return Domain.of(type);
    }
    if (small && type.isFloat()) {
      long only = type.encode(1 + random.nextInt(8) / 4.0);
      return Domain.range(type, only, only);
    }
    if (small) {
      long low = random.nextInt(3) - (type.isSigned() ? 1 : 0);
      return Domain.range(type, low, low + 1 + random.nextInt(3));
    }
    long a = RandomValues.of(Domain.of(type), random);
    long b = RandomValues.of(Domain.of(type), random);
    return Relation.LE.test(type, a, b) ? Domain.range(type, a, b) : Domain.range(type, b, a);
  }

  long constant(Type type) {
    return small && !type.isFloat() && chance(85)
        ? type.wrap(random.nextInt(6))
        : RandomValues.of(type, random);
  }

  /** A new place, so that faults can be told apart. */
  Location line() {
    return Location.of("random", ++lines, 1);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
