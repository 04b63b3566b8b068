package org.covey.suite;

import com.google.common.base.Strings;
import com.google.common.collect.Collections2;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.NumberStyle;

/**
 * Works out which of a model's new inputs and outputs are old ones under new names. A model does
 * not say, so the tests decide: the reading under which most expected values hold is taken.
 */
final class RenameInference {
  private static final int MOST_PAIRINGS = 48;
  private static final int MOST_PERMUTED = 4;
  private static final int SAMPLED_TESTS = 40;
  private static final long SAMPLED_STEPS = 20_000;

  private final SuiteFolder folder;
  private final SuiteFile recorded;
  private final Machine machine;
  private final List<String> outputs;
  private final List<String> lostInputs;
  private final List<String> newInputs;
  private final List<String> lostOutputs;
  private final List<String> newOutputs;

  private RenameInference(SuiteFolder folder, SuiteFile recorded, Machine machine) {
    this.folder = folder;
    this.recorded = recorded;
    this.machine = machine;
    List<String> inputs = ValueText.names(machine.inputs());
    outputs = ValueText.names(machine.outputs());
    lostInputs = without(recorded.inputs(), inputs, outputs);
    lostOutputs = without(recorded.outputs(), inputs, outputs);
    newInputs = without(inputs, recorded.inputs(), List.of());
    newOutputs = without(outputs, recorded.outputs(), List.of());
  }

  /** There are none for code that implements the suite's model, or for a model that is another. */
  static ColumnChanges of(SuiteFolder folder, SuiteFile recorded, LoadedModel model) {
    SuiteFile.Model origin = recorded.model();
    if (origin.checksum().isEmpty() || origin.isCounterpartOf(model.source())) {
      return ColumnChanges.NONE;
    }
    RenameInference inference = new RenameInference(folder, recorded, model.machine());
    boolean sharesNoName =
        inference.lostInputs.size() == recorded.inputs().size()
            && inference.lostOutputs.size() == recorded.outputs().size();
    boolean gainsNothing = inference.newInputs.isEmpty() && inference.newOutputs.isEmpty();
    if ((gainsNothing && origin.isSameAs(model))
        || (sharesNoName && folder.isOfAnother(recorded, model.source().path()))) {
      return ColumnChanges.NONE;
    }
    return inference.best();
  }

  /** Columns are matched in any letter case. */
  private static List<String> without(List<String> names, List<String> some, List<String> more) {
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    known.addAll(some);
    known.addAll(more);
    return names.stream().filter(name -> !known.contains(name)).toList();
  }

  private ColumnChanges best() {
    if ((lostInputs.isEmpty() || newInputs.isEmpty())
        && (lostOutputs.isEmpty() || newOutputs.isEmpty())) {
      return changes(Map.of());
    }
    Trial best = null;
    for (Map<String, String> pairing : pairings()) {
      Trial trial = new Trial(pairing);
      if (best == null || trial.isBetterThan(best)) {
        best = trial;
      }
      if (best.unreadable == 0 && best.misses() == 0) {
        break;
      }
    }
    return changes(Objects.requireNonNull(best).withOutputs());
  }

  private ColumnChanges changes(Map<String, String> formerNames) {
    Set<String> added = new HashSet<>(newInputs);
    added.removeAll(formerNames.keySet());
    return new ColumnChanges(folder.suiteFile(), formerNames, added, true);
  }

  /** Ways to give new inputs the lost names, the likeliest first; the last pairs none. */
  private List<Map<String, String>> pairings() {
    int size = Math.min(lostInputs.size(), newInputs.size());
    List<Map<String, String>> pairings = new ArrayList<>();
    for (List<String> lost : choices(lostInputs, size)) {
      for (List<String> gained : choices(newInputs, size)) {
        for (List<String> order :
            size <= MOST_PERMUTED ? Collections2.permutations(gained) : List.of(gained)) {
          Map<String, String> pairing = new HashMap<>();
          IntStream.range(0, size).forEach(i -> pairing.put(order.get(i), lost.get(i)));
          pairings.add(pairing);
        }
      }
    }
    Comparator<Map<String, String>> byLikeness =
        Comparator.comparingInt(
            pairing ->
                -pairing.entrySet().stream()
                    .mapToInt(pair -> likeness(pair.getKey(), pair.getValue()))
                    .sum());
    return Stream.concat(
            pairings.stream().sorted(byLikeness).limit(MOST_PAIRINGS),
            Stream.of(Map.<String, String>of()))
        .distinct()
        .toList();
  }

  private static List<List<String>> choices(List<String> names, int size) {
    return Streams.stream(Sets.combinations(new LinkedHashSet<>(names), size).iterator())
        .limit(MOST_PAIRINGS)
        .map(List::copyOf)
        .toList();
  }

  private static int likeness(String one, String other) {
    return Strings.commonPrefix(one, other).length() + Strings.commonSuffix(one, other).length();
  }

  /** The first steps of some tests, run under one pairing of the inputs. */
  private final class Trial {
    private final Map<String, String> pairing;
    private final Interpreter interpreter = new Interpreter(machine);

    /**
     * For each of the tests' outputs, how its cells compare with those of the model that it may be.
     */
    private final Map<String, Map<Integer, Agreement>> agreements = new LinkedHashMap<>();

    private int unreadable;

    Trial(Map<String, String> pairing) {
      this.pairing = pairing;
      for (String column : recorded.outputs()) {
        Map<Integer, Agreement> candidates = new LinkedHashMap<>();
        (outputs.contains(column) ? List.of(column) : newOutputs)
            .forEach(name -> candidates.put(outputs.indexOf(name), new Agreement()));
        agreements.put(column, candidates);
      }
      List<TestEntry> tests = recorded.tests().stream().limit(SAMPLED_TESTS).toList();
      for (TestEntry test : tests) {
        try {
          run(test, SAMPLED_STEPS / tests.size());
        } catch (InputException | IllegalArgumentException doesNotFit) {
          unreadable++;
        }
      }
    }

    private void run(TestEntry test, long mostSteps) {
      ColumnChanges changes = changes(pairing);
      Map<Long, Cells> cellsByLastStep = new HashMap<>();
      List<Hold> holds = new ArrayList<>();
      long[] presets = Presets.read(machine, changes.start(test.initial(), machine));
      // Read with no outputs, the expected values are notes.
      try (TestReader reader =
          new TestReader(
              CsvInput.open(folder.fileOf(test)), machine, List.of(), changes, () -> presets)) {
        long steps = 0;
        for (TestReader.Row row = reader.next();
            row != null && steps < mostSteps;
            row = reader.next()) {
          holds.add(row.hold());
          steps += row.hold().repeat();
          RowLength length = reader.written().length();
          if (!length.waits() || (reader.hasEndedWait() && steps <= mostSteps)) {
            cellsByLastStep.put(Math.min(steps, mostSteps), new Cells(row.notes(), length));
          }
        }
        List<String> columns = reader.noteNames();
        NumberStyle style = reader.rows().numberStyle();
        List<CellSyntax> syntax =
            machine.outputs().stream()
                .map(port -> new CellSyntax(port, false, machine.period(), style))
                .toList();
        Replay.of(
            interpreter,
            Stimulus.of(presets, holds).cutTo(mostSteps),
            (step, hold, outcome) ->
                Optional.ofNullable(cellsByLastStep.get(step))
                    .ifPresent(cells -> compare(columns, syntax, cells)));
      }
    }

    private void compare(List<String> columns, List<CellSyntax> syntax, Cells row) {
      List<String> cells = row.texts;
      long[] actual = interpreter.outputs();
      for (int i = 0; i < cells.size(); i++) {
        String cell = cells.get(i);
        if (!cell.isEmpty()) {
          agreements
              .getOrDefault(columns.get(i), Map.of())
              .forEach(
                  (output, agreement) ->
                      agreement.add(syntax.get(output), cell, row.length, actual[output]));
        }
      }
    }

    long misses() {
      return agreements.values().stream()
          .mapToLong(
              candidates ->
                  candidates.values().stream().mapToLong(each -> each.misses).min().orElse(0))
          .sum();
    }

    boolean isBetterThan(Trial other) {
      return unreadable == other.unreadable
          ? misses() < other.misses()
          : unreadable < other.unreadable;
    }

    /**
     * An output is renamed if most of its values hold, or if it is the only one that went and came.
     */
    Map<String, String> withOutputs() {
      record Match(String former, String name, Agreement agreement) {}
      boolean isSole = lostOutputs.size() == 1 && newOutputs.size() == 1;
      List<Match> matches = new ArrayList<>();
      for (String former : lostOutputs) {
        agreements
            .getOrDefault(former, Map.of())
            .forEach(
                (output, agreement) ->
                    matches.add(new Match(former, outputs.get(output), agreement)));
      }
      matches.removeIf(
          match ->
              match.agreement.isOfAnotherType
                  || (!isSole && match.agreement.misses > match.agreement.hits));
      matches.sort(
          Comparator.comparingLong((Match match) -> match.agreement.misses)
              .thenComparingInt(match -> -likeness(match.former, match.name)));
      Map<String, String> formerNames = new HashMap<>(pairing);
      Set<String> taken = new HashSet<>();
      for (Match match : matches) {
        if (!formerNames.containsKey(match.name) && taken.add(match.former)) {
          formerNames.put(match.name, match.former);
        }
      }
      return formerNames;
    }
  }

  /** The expected values of one row of a file. */
  private record Cells(List<String> texts, RowLength length) {}

  /** How a column's expected values compare with an output. */
  private static final class Agreement {
    private long hits;
    private long misses;
    private boolean isOfAnotherType;

    /** Of a ramp or a pulse only the type counts. */
    void add(CellSyntax syntax, String cell, RowLength row, long actual) {
      try {
        Waveform expected = syntax.waveform(cell, row);
        Tolerance tolerance = expected.toleranceAt(0);
        if (expected.varies() || tolerance == null) {
          return;
        } else if (actual == expected.valueAt(0)
            || tolerance.window(syntax.type(), expected.valueAt(0)).contains(actual)) {
          hits++;
          return;
        }
      } catch (IllegalArgumentException e) {
        isOfAnotherType = true;
      }
      misses++;
    }
  }
}
