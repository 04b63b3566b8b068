package org.covey.api.counterpart;

import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.api.request.PairingChoice;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Setting;
import org.covey.engine.equivalence.Counterpart;
import org.covey.engine.equivalence.MachinePair;
import org.covey.engine.equivalence.OutputPair;
import org.covey.frontend.ValueText;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Implementation;
import org.covey.target.binding.SignalLink;
import org.covey.target.binding.ValueScaling;

/** Makes a {@link Pairing}. */
public final class Pairer {
  private static final Code CODE = new Code(Location.NONE);

  private final Counterpart first;
  private final Counterpart second;
  private final PairingChoice choice;
  private final List<Variable> shared = new ArrayList<>();
  private final List<OutputPair> outputs = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> mismatches = new ArrayList<>();

  private Pairer(String name, Machine one, String otherName, Machine other, PairingChoice choice) {
    first = new Counterpart(name, one, new HashMap<>());
    second = new Counterpart(otherName, other, new HashMap<>());
    this.choice = choice;
  }

  /**
   * Joins inputs, outputs and labels by their names.
   *
   * @param versions whether one stems from the other, so that the order tells what was renamed
   */
  public static Pairing byName(
      Machine old, Machine now, boolean versions, PairingChoice choice, Tolerances tolerances) {
    Pairer pairer = new Pairer("old", old, "new", now, choice);
    Predicate<Port> isChecked = port -> !choice.isUnchecked(port);
    pairer.named(old.inputs(), now.inputs(), versions, Tolerances.NONE).forEach(pairer::share);
    pairer.named(old.presets(), now.presets(), versions, Tolerances.NONE).forEach(pairer::share);
    pairer
        .named(
            old.outputs().stream().filter(isChecked).toList(),
            now.outputs().stream().filter(isChecked).toList(),
            versions,
            tolerances)
        .forEach(pair -> pairer.outputs.add(pair.asOutputs(false)));
    pairer.requireCompared(pairer.first, OutputPair::first);
    pairer.requireCompared(pairer.second, OutputPair::second);
    if (old.period().isPresent()
        && now.period().isPresent()
        && old.period().get().compareTo(now.period().get()) != 0) {
      pairer.mismatches.add(
          "A step takes %s s in the old model, and %s s in the new."
              .formatted(old.period().get().toPlainString(), now.period().get().toPlainString()));
    }
    return pairer.pairing();
  }

  /** The model is the first machine, and the code the second. */
  public static Pairing byBinding(Implementation bound, PairingChoice choice) {
    Machine code = bound.code().machine();
    Pairer pairer = new Pairer("model", bound.model(), "code", code, choice);
    linked(bound.inputs(), code.inputs()).forEach(pairer::share);
    linked(bound.presets(), code.presets()).forEach(pairer::preset);
    linked(bound.outputs(), code.outputs())
        .filter(pair -> !choice.isUnchecked(pair.first()))
        .forEach(pair -> pairer.outputs.add(pair.asOutputs(true)));
    Set<Port> linked = bound.outputs().stream().map(SignalLink::port).collect(Collectors.toSet());
    bound.model().outputs().stream()
        .filter(port -> !linked.contains(port))
        .forEach(
            port -> pairer.notes.add("The binding leaves out the output '" + port.name() + "'."));
    if (!bound.settings().constants().isEmpty()) {
      pairer.notes.add(
          "Nothing but the code and the binding is taken to change "
              + String.join(", ", bound.settings().constants().keySet())
              + ".");
    }
    return pairer.pairing();
  }

  private static Stream<SignalPair> linked(List<SignalLink> links, List<Port> ofCode) {
    Map<String, Port> ports = byName(ofCode);
    return links.stream()
        .map(
            link ->
                new SignalPair(
                    link.port(),
                    Objects.requireNonNull(ports.get(link.column())),
                    link.symbol(),
                    link.conversion()));
  }

  private static Map<String, Port> byName(List<Port> ports) {
    return ports.stream().collect(Collectors.toMap(Port::name, port -> port, (one, other) -> one));
  }

  private List<SignalPair> named(
      List<Port> ones, List<Port> others, boolean versions, Tolerances tolerances) {
    NamePairs names =
        new NamePairs(ValueText.names(ones), ValueText.names(others), choice.renamed());
    if (versions && !names.andInOrder().guessed().isEmpty()) {
      notes.add("Their order is taken to show " + String.join(", ", names.guessed()) + ".");
    }
    if (!names.byEnding().isEmpty()) {
      notes.add("Their endings are taken to show " + String.join(", ", names.byEnding()) + ".");
    }
    Map<String, Port> ports = byName(others);
    List<SignalPair> pairs = new ArrayList<>();
    for (Port one : ones) {
      Port other = ports.get(names.pairs().getOrDefault(one.name(), ""));
      if (other != null) {
        pairs.add(
            new SignalPair(
                one,
                other,
                other.name(),
                new ValueScaling(
                    one.domain(),
                    other.domain(),
                    BigDecimal.ONE,
                    BigDecimal.ZERO,
                    labels(one, other, versions),
                    tolerances.of(one))));
      }
    }
    return pairs;
  }

  /** Empty where the numbers themselves can be compared. */
  private Map<Long, Long> labels(Port one, Port other, boolean versions) {
    Domain from = one.domain();
    Domain to = other.domain();
    if (!from.isEnumeration()
        || !to.isEnumeration()
        || (from.low() == to.low() && from.labels().equals(to.labels()))) {
      return Map.of();
    }
    NamePairs names = new NamePairs(from.labels(), to.labels(), choice.renamed());
    if (versions && !names.andInOrder().guessed().isEmpty()) {
      notes.add(
          "In '%s', the order of the labels is taken to show %s."
              .formatted(one.name(), String.join(", ", names.guessed())));
    } else if (names.pairs().isEmpty()) {
      throw new InputException(
          one.variable().at(),
          "no label of '%s' is one of %s; pair them with %s"
              .formatted(one.name(), to, Setting.RENAMED));
    }
    Map<Long, Long> values = new HashMap<>();
    names.pairs().forEach((label, same) -> values.put(from.parse(label), to.parse(same)));
    return values;
  }

  private void share(SignalPair pair) {
    SharedSignal signal =
        SharedSignal.of(pair)
            .orElseThrow(
                () ->
                    new InputException(
                        pair.first().variable().at(),
                        "'%s' takes %s, and '%s' none of those values"
                            .formatted(
                                pair.first().name(), pair.first().domain(), pair.secondName())));
    shared.add(signal.variable());
    first.feeds().put(pair.first(), signal.first());
    second.feeds().put(pair.second(), signal.second());
    if (!signal.isWhole()
        && (first.name().equals("old")
            || !signal.variable().domain().equals(pair.first().domain()))) {
      notes.add(
          "'%s' is compared for the values that both take: %s."
              .formatted(signal.variable().name(), signal.variable().domain()));
    }
  }

  /** The code starts as the model does, also where the model leaves no choice. */
  private void preset(SignalPair pair) {
    Port port = pair.first();
    if (port.variable().startsFree()) {
      share(pair);
      return;
    }
    long start = port.variable().initial(port.element());
    Long listed = pair.scaling().values().get(start);
    second
        .feeds()
        .put(
            pair.second(),
            listed == null
                ? pair.toSecond(CODE.constant(port.domain().type(), start))
                : CODE.constant(pair.second().domain().type(), listed));
  }

  private void requireCompared(Counterpart side, Function<OutputPair, Port> own) {
    Set<Port> compared = outputs.stream().map(own).collect(Collectors.toSet());
    side.machine().outputs().stream()
        .filter(port -> !compared.contains(port) && !choice.isUnchecked(port))
        .map(port -> StringUtils.substringBefore(port.name(), '['))
        .distinct()
        .forEach(
            name ->
                mismatches.add(
                    "Only the %s model has the output '%s'; pair it with %s, or leave it out with %s."
                        .formatted(side.name(), name, Setting.RENAMED, Setting.UNCHECKED)));
  }

  private Pairing pairing() {
    for (Counterpart side : List.of(first, second)) {
      for (Port port : Iterables.concat(side.machine().inputs(), side.machine().presets())) {
        if (!side.feeds().containsKey(port)) {
          Variable own =
              SharedSignal.variableFor(port, side.name() + " " + port.name(), port.domain());
          shared.add(own);
          side.feeds().put(port, CODE.load(own));
          notes.add(
              "'%s' is chosen freely for the %s alone."
                  .formatted(port.name(), side.name().replaceFirst("old|new", "$0 model")));
        }
      }
    }
    return new Pairing(new MachinePair(shared, first, second, outputs), notes, mismatches);
  }
}
