package org.covey.target.binding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.c.CNumber;
import org.covey.c.CProgram;
import org.covey.c.CUnit;
import org.covey.c.ProgramOutline;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.ValueText;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Section;
import org.covey.target.binding.Binding.Word;

/**
 * A first binding, made by matching names. What has no clear match is left empty.
 *
 * @param symbols what there is to choose from
 */
public record BindingDraft(Binding binding, Symbols symbols) {
  private static final Pattern STEPPING =
      Pattern.compile("(?i)step|update|cycl|run|task|main|poll");
  private static final Predicate<String> OUTWARD =
      Pattern.compile("(?i)^(\\w*out\\w*|result|cmd|\\w*_?Y)\\b").asPredicate();
  private static final String CALL = "()";
  private static final String RESULT = "result";

  public static BindingDraft of(Machine model, CodeFile code) {
    CProgram program = code.parse();
    ProgramOutline outline = program.outline();
    CUnit unit = program.inventory().units().get(0);
    String init = code.given().init().isEmpty() ? outline.likelyInit() : code.given().init();
    String step = code.given().step().isEmpty() ? likelyStep(outline) : code.given().step();
    BoundCalls calls = new BoundCalls(unit, List.of());
    if (!step.isEmpty()) {
      code.requireFunction(step, unit);
      calls.ownStep(Word.of(step));
    }
    Symbols symbols = Symbols.of(unit, calls.caller().objects());
    List<ProgramOutline.Signal> signals = outline.signals(step, init);
    List<String> free = new ArrayList<>(symbols.names());

    List<String> settable = new ArrayList<>(free);
    settable.removeIf(name -> name.matches(RESULT + "\\b.*"));
    List<String> forInputs = new ArrayList<>(settable);
    outline.likelySteps().stream()
        .filter(f -> !f.equals(step))
        .forEach(f -> forInputs.add(f + CALL));
    Map<String, String> inputs =
        match(
            model.inputs(), forInputs, symbols, hint(signals, ProgramOutline.Signal::likelyInput));
    free.removeAll(inputs.values());
    settable.removeAll(inputs.values());

    ToIntFunction<String> written = hint(signals, ProgramOutline.Signal::likelyOutput);
    ToIntFunction<String> outward =
        symbol -> written.applyAsInt(symbol) + (OUTWARD.test(symbol) ? NameMatcher.HINT : 0);
    Map<String, String> outputs = match(model.outputs(), free, symbols, outward);
    List<String> open = new ArrayList<>(ValueText.names(model.outputs()));
    open.removeAll(outputs.keySet());
    if (open.size() == 1 && free.contains(RESULT) && !outputs.containsValue(RESULT)) {
      outputs.put(open.get(0), RESULT);
    }
    // State lies where the step reads it, which its copy among the outputs is not.
    Map<String, String> initial =
        match(model.presets(), settable, symbols, symbol -> -outward.applyAsInt(symbol));
    return new BindingDraft(
        new Binding(
            Word.NONE,
            Word.of(init),
            Word.NONE,
            Word.of(step),
            Word.NONE,
            Word.NONE,
            section(model.inputs(), inputs, symbols),
            section(model.outputs(), outputs, symbols),
            section(model.presets(), initial, symbols),
            Section.of(List.of())),
        symbols);
  }

  private static String likelyStep(ProgramOutline outline) {
    List<String> steps = outline.likelySteps();
    List<String> named =
        steps.size() == 1 ? steps : steps.stream().filter(STEPPING.asPredicate()).toList();
    return named.size() == 1 ? named.get(0) : "";
  }

  private static ToIntFunction<String> hint(
      List<ProgramOutline.Signal> signals, Predicate<ProgramOutline.Signal> likely) {
    Set<String> names =
        signals.stream()
            .filter(likely)
            .map(ProgramOutline.Signal::name)
            .collect(Collectors.toSet());
    return symbol -> names.contains(symbol.replaceAll("\\[\\d+]", "")) ? NameMatcher.HINT : 0;
  }

  /** An enum whose constants match all of a variable's labels is as good as a like name. */
  private static Map<String, String> match(
      List<Port> ports, List<String> candidates, Symbols symbols, ToIntFunction<String> hint) {
    Map<String, List<String>> labels = new LinkedHashMap<>();
    ports.forEach(port -> labels.put(port.name(), port.domain().labels()));
    return NameMatcher.of(
        ValueText.names(ports),
        candidates,
        (name, symbol) -> {
          List<String> own = labels.getOrDefault(name, List.of());
          boolean sameLabels =
              !own.isEmpty()
                  && NameMatcher.labels(name, own, enumOf(symbol, symbols)).size() == own.size();
          int likeness =
              NameSimilarity.of(name, symbol) + (sameLabels ? 2 * NameSimilarity.MATCH : 0);
          return likeness < NameSimilarity.MATCH ? 0 : likeness + hint.applyAsInt(symbol);
        });
  }

  private static Set<String> enumOf(String symbol, Symbols symbols) {
    return symbols.number(symbol).map(CNumber::constants).orElse(Map.of()).keySet();
  }

  private static Section section(List<Port> ports, Map<String, String> matched, Symbols symbols) {
    List<Entry> entries = new ArrayList<>();
    for (Port port : ports) {
      String symbol = matched.getOrDefault(port.name(), "");
      Collection<String> own = enumOf(symbol, symbols);
      List<String> labels = port.domain().labels();
      Map<String, String> named =
          NameMatcher.labels(port.name(), labels, own.isEmpty() ? symbols.constants() : own);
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
