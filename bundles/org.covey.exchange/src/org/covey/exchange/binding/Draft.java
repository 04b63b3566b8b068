package org.covey.exchange.binding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.c.CNumber;
import org.covey.c.CProgram;
import org.covey.c.CUnit;
import org.covey.c.Outline;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.exchange.binding.Binding.Entry;
import org.covey.exchange.binding.Binding.Section;
import org.covey.exchange.binding.Binding.Word;
import org.covey.exchange.model.Values;

/**
 * A first binding, made by matching names. What has no clear match is left empty.
 *
 * @param symbols what there is to choose from
 */
public record Draft(Binding binding, Symbols symbols) {
  private static final Pattern STEPPING =
      Pattern.compile("(?i)step|update|cycl|run|task|main|poll");
  private static final String CALL = "()";

  /** Counts for less than a word, so it only decides between names that fit alike. */
  private static final int RIGHT_DIRECTION = 10;

  public static Draft of(Machine model, CodeFile code) {
    CProgram program = code.parse();
    Outline outline = program.outline();
    CUnit unit = program.inventory().units().get(0);
    String init = code.given().init().isEmpty() ? outline.likelyInit() : code.given().init();
    String step = code.given().step().isEmpty() ? likelyStep(outline) : code.given().step();
    Calls calls = new Calls(unit, List.of());
    if (!step.isEmpty()) {
      code.requireFunction(step, unit);
      calls.ownStep(Word.of(step));
    }
    Symbols symbols = Symbols.of(unit, calls.caller().objects());
    List<Outline.Signal> signals = outline.signals(step, init);
    List<String> readable = symbols.names();
    List<String> settable = new ArrayList<>(readable);
    settable.removeIf(name -> name.matches("result\\b.*"));

    List<String> forInputs = new ArrayList<>(settable);
    outline.likelySteps().stream()
        .filter(f -> !f.equals(step))
        .forEach(f -> forInputs.add(f + CALL));
    Map<String, String> inputs =
        match(Values.names(model.inputs()), forInputs, toward(signals, true));
    List<String> forOutputs = new ArrayList<>(readable);
    forOutputs.removeAll(inputs.values());
    Map<String, String> outputs =
        match(Values.names(model.outputs()), forOutputs, toward(signals, false));
    List<String> open = new ArrayList<>(Values.names(model.outputs()));
    open.removeAll(outputs.keySet());
    if (open.size() == 1 && readable.contains("result") && !outputs.containsValue("result")) {
      outputs.put(open.get(0), "result");
    }
    settable.removeAll(inputs.values());
    // State is kept where the step reads it, which a copy among the outputs is not.
    ToIntBiFunction<String, String> out = toward(signals, false);
    Map<String, String> initial =
        match(
            Values.names(model.presets()),
            settable,
            (name, symbol) -> 2 * Likeness.of(name, symbol) - out.applyAsInt(name, symbol));
    return new Draft(
        new Binding(
            Word.of(init),
            Word.of(step),
            Word.NONE,
            section(model.inputs(), inputs, symbols),
            section(model.outputs(), outputs, symbols),
            section(model.presets(), initial, symbols),
            Section.of(List.of())),
        symbols);
  }

  private static String likelyStep(Outline outline) {
    List<String> steps = outline.likelySteps();
    List<String> named =
        steps.size() == 1 ? steps : steps.stream().filter(STEPPING.asPredicate()).toList();
    return named.size() == 1 ? named.get(0) : "";
  }

  private static ToIntBiFunction<String, String> toward(
      List<Outline.Signal> signals, boolean input) {
    Set<String> likely =
        signals.stream()
            .filter(signal -> input ? signal.likelyInput() : signal.likelyOutput())
            .map(Outline.Signal::name)
            .collect(Collectors.toSet());
    return (name, symbol) -> {
      int likeness = Likeness.of(name, symbol);
      boolean fits = likely.contains(symbol.replaceAll("\\[\\d+]", ""));
      return likeness + (fits && likeness >= Likeness.MATCH ? RIGHT_DIRECTION : 0);
    };
  }

  /** The best pairs first; a pair counts only if neither of its names has an equal rival. */
  private static Map<String, String> match(
      List<String> names, Collection<String> symbols, ToIntBiFunction<String, String> likeness) {
    record Pair(String name, String symbol, int score) {
      boolean rivals(Pair other) {
        return name.equals(other.name) || symbol.equals(other.symbol);
      }
    }
    List<Pair> pairs = new ArrayList<>();
    for (String name : names) {
      symbols.stream()
          .map(symbol -> new Pair(name, symbol, likeness.applyAsInt(name, symbol)))
          .filter(pair -> pair.score() >= Likeness.MATCH)
          .forEach(pairs::add);
    }
    pairs.sort(Comparator.comparingInt(Pair::score).reversed());
    Map<String, String> matched = new HashMap<>();
    while (!pairs.isEmpty()) {
      Pair best = pairs.remove(0);
      List<Pair> tied =
          pairs.stream().filter(pair -> pair.score() == best.score() && pair.rivals(best)).toList();
      if (tied.isEmpty()) {
        matched.put(best.name(), best.symbol());
        pairs.removeIf(best::rivals);
      } else {
        pairs.removeIf(
            pair ->
                pair.name().equals(best.name())
                    || tied.stream().anyMatch(rival -> rival.name().equals(pair.name())));
      }
    }
    return matched;
  }

  private static Section section(List<Port> ports, Map<String, String> matched, Symbols symbols) {
    List<Entry> entries = new ArrayList<>();
    for (Port port : ports) {
      String symbol = matched.getOrDefault(port.name(), "");
      Collection<String> constants =
          symbols
              .number(symbol)
              .map(CNumber::constants)
              .filter(own -> !own.isEmpty())
              .<Collection<String>>map(Map::keySet)
              .orElse(symbols.constants());
      List<String> labels = port.domain().labels();
      // Among all of a file's constants, the variable's own name tells MODE_OFF from PUMP_OFF.
      Map<String, String> named =
          match(
              labels,
              constants,
              (label, constant) ->
                  Likeness.of(label, constant)
                      + (Likeness.of(port.name() + " " + label, constant) > 2 * Likeness.MATCH
                          ? RIGHT_DIRECTION
                          : 0));
      Map<String, Word> values = new LinkedHashMap<>();
      labels.forEach(label -> values.put(label, Word.of(named.getOrDefault(label, ""))));
      boolean called = symbol.endsWith(CALL);
      entries.add(
          Entry.of(
              Word.of(port.name()),
              Word.of(called ? "" : symbol),
              Word.of(called ? symbol.replace(CALL, "") : ""),
              values));
    }
    return Section.of(entries);
  }
}
