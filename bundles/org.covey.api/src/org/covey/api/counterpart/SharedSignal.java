package org.covey.api.counterpart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.suite.Tolerance;
import org.covey.suite.ToleranceBand;
import org.covey.target.binding.ValueScaling;

/**
 * The values that two models can both be given for an input or a preset.
 *
 * @param variable takes one of those values
 * @param first what the first model then gets
 * @param isWhole whether neither model takes any further value
 */
record SharedSignal(Variable variable, Expr first, Expr second, boolean isWhole) {
  private static final Code CODE = new Code(Location.NONE);
  private static final int FLOAT_DIGITS = 24;
  private static final int DOUBLE_DIGITS = 53;

  /** Empty if they have no value in common. */
  static Optional<SharedSignal> of(SignalPair pair) {
    return pair.scaling().values().isEmpty() ? ofNumbers(pair) : ofTable(pair);
  }

  /** A scalar that a run chooses as it does the port. */
  static Variable variableFor(Port port, String name, Domain domain) {
    Variable.Role role = port.variable().role();
    return role.isInput()
        ? Variable.of(
            name,
            domain.type() == Type.BOOL ? role : Variable.Role.INPUT,
            domain,
            port.variable().at())
        : Variable.of(name, Variable.Role.DATA, domain, port.variable().at()).withFreeStart();
  }

  private static Optional<SharedSignal> ofTable(SignalPair pair) {
    Domain own = pair.first().domain();
    SortedMap<Long, Long> table = new TreeMap<>(pair.scaling().values());
    table
        .entrySet()
        .removeIf(
            each ->
                !own.contains(each.getKey()) || !pair.scaling().code().contains(each.getValue()));
    if (table.isEmpty()) {
      return Optional.empty();
    }
    boolean isAll = !own.type().isFloat() && own.high() - own.low() + 1 == table.size();
    Domain domain =
        isAll ? own : Domain.labelled(table.keySet().stream().map(own::format).toList());
    Variable variable = variableFor(pair.first(), pair.first().name(), domain);
    Domain other = pair.scaling().code();
    return Optional.of(
        new SharedSignal(
            variable,
            lookUp(variable, List.copyOf(table.keySet()), own.type()),
            lookUp(variable, List.copyOf(table.values()), pair.second().domain().type()),
            isAll && (!other.isEnumeration() || other.labels().size() == table.size())));
  }

  /** The values are for the variable's own, from its least on. */
  private static Expr lookUp(Variable variable, List<Long> values, Type type) {
    long low = variable.domain().low();
    if (!type.isFloat()
        && IntStream.range(0, values.size()).allMatch(i -> values.get(i) == low + i)) {
      return CODE.cast(type, CODE.load(variable));
    }
    Expr found = CODE.constant(type, values.get(0));
    for (int i = 1; i < values.size(); i++) {
      Expr isIt =
          CODE.compare(Relation.EQ, CODE.load(variable), CODE.constant(variable.type(), low + i));
      found = CODE.choose(isIt, CODE.constant(type, values.get(i)), found);
    }
    return found;
  }

  /** The side with the coarser values chooses, so that the other can hold each of them. */
  private static Optional<SharedSignal> ofNumbers(SignalPair pair) {
    ValueScaling scaling = pair.scaling();
    Domain one = scaling.model();
    Domain other = scaling.code();
    boolean firstChooses;
    if (one.type().isFloat()) {
      firstChooses =
          other.type().isFloat()
              && (scaling.isScaled() || one.type().bits() <= other.type().bits());
    } else {
      firstChooses =
          other.type().isFloat() || scaling.factor().abs().compareTo(BigDecimal.ONE) <= 0;
    }
    Domain chooser = firstChooses ? one : other;
    Domain follower = firstChooses ? other : one;
    UnaryOperator<BigDecimal> converted =
        firstChooses
            ? value -> value.multiply(scaling.factor()).add(scaling.offset())
            : value ->
                value.subtract(scaling.offset()).divide(scaling.factor(), MathContext.DECIMAL128);
    List<BigDecimal> ends = endsOf(follower, chooser.type()).map(converted).sorted().toList();
    return narrowed(chooser, ends.get(0), ends.get(1))
        .map(
            domain -> {
              String name =
                  firstChooses || !scaling.isScaled() ? pair.first().name() : pair.secondName();
              Variable variable = variableFor(pair.first(), name, domain);
              Expr value = CODE.load(variable);
              boolean isWhole = !scaling.isScaled() && isSame(domain, one) && isSame(domain, other);
              return firstChooses
                  ? new SharedSignal(variable, value, pair.toSecond(value), isWhole)
                  : new SharedSignal(
                      variable,
                      pair.toFirst(value),
                      CODE.cast(pair.second().domain().type(), value),
                      isWhole);
            });
  }

  private static boolean isSame(Domain one, Domain other) {
    return one.type() == other.type()
        ? one.low() == other.low() && one.high() == other.high()
        : !one.type().isFloat()
            && !other.type().isFloat()
            && endsOf(one, one.type()).toList().equals(endsOf(other, other.type()).toList());
  }

  /** A float holds every whole number only up to some size. */
  private static Stream<BigDecimal> endsOf(Domain domain, Type chooser) {
    Stream<BigDecimal> ends =
        LongStream.of(domain.low(), domain.high())
            .mapToObj(end -> Tolerance.decimal(domain.type(), end));
    BigDecimal most =
        BigDecimal.valueOf(1L << (domain.type() == Type.F32 ? FLOAT_DIGITS : DOUBLE_DIGITS));
    return domain.type().isFloat() && !chooser.isFloat()
        ? ends.map(end -> end.min(most).max(most.negate()))
        : ends;
  }

  private static Optional<Domain> narrowed(Domain domain, BigDecimal least, BigDecimal greatest) {
    Type type = domain.type();
    BigDecimal low = least.max(Tolerance.decimal(type, domain.low()));
    BigDecimal high = greatest.min(Tolerance.decimal(type, domain.high()));
    ToleranceBand band = ToleranceBand.between(type, low, high);
    if (low.compareTo(high) > 0 || Relation.GT.test(band.type(), band.low(), band.high())) {
      return Optional.empty();
    }
    List<String> labels =
        domain.isEnumeration()
            ? domain
                .labels()
                .subList((int) (band.low() - domain.low()), (int) (band.high() - domain.low()) + 1)
            : List.of();
    return Optional.of(new Domain(type, band.low(), band.high(), labels));
  }
}
