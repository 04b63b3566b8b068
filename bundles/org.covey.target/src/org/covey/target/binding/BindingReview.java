package org.covey.target.binding;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.covey.c.CNumber;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.BindingForm.Field;
import org.covey.target.binding.BindingForm.Part;
import org.covey.target.binding.BindingForm.Row;

/**
 * What is wrong with each field and row of a {@link BindingForm}, and what the code offers them.
 */
public final class BindingReview {
  /** A device's header has thousands of macros. */
  private static final int MOST_OFFERED = 200;

  private final ListMultimap<Object, Problem> byPlace = ArrayListMultimap.create();
  private final List<Problem> others = new ArrayList<>();
  private Symbols symbols = new Symbols(List.of(), List.of(), List.of());

  private record EntryName(Part part, String name) {}

  private BindingReview() {}

  static BindingReview of(Machine model, CodeFile code, Binding binding, Path file) {
    BindingReview review = new BindingReview();
    Binding placed = BindingFile.placed(binding, file);
    // The written form has one member on a line, so a problem is of the last that starts above it.
    NavigableMap<Integer, Optional<Object>> starts = new TreeMap<>();
    Stream.of(Field.values())
        .forEach(field -> starts.put(field.in(placed).at().line(), Optional.of(field)));
    for (Part part : Part.values()) {
      starts.put(part.in(placed).at().line(), Optional.empty());
      for (Entry entry : part.in(placed).entries()) {
        starts.put(entry.name().at().line(), Optional.of(new EntryName(part, entry.name().text())));
      }
    }
    // A member that is absent has the place of the whole.
    starts.put(1, Optional.empty());
    for (Problem problem :
        Binder.problemsOf(model, code, placed, file, found -> review.symbols = found)) {
      Optional.ofNullable(starts.floorEntry(problem.at().line()))
          .filter(any -> problem.at().file().equals(file.toString()))
          .flatMap(Map.Entry::getValue)
          .ifPresentOrElse(
              place -> review.byPlace.put(place, problem), () -> review.others.add(problem));
    }
    return review;
  }

  public List<Problem> problemsOf(Field field) {
    return List.copyOf(byPlace.get(field));
  }

  public List<Problem> problemsOf(Row row) {
    return List.copyOf(byPlace.get(new EntryName(row.part(), row.name())));
  }

  /** Those of the binding as a whole, and of the code. */
  public List<Problem> otherProblems() {
    return List.copyOf(others);
  }

  public long errors() {
    return Stream.concat(byPlace.values().stream(), others.stream())
        .filter(Problem::isError)
        .count();
  }

  /** Here and below, those that look most like the name come first. */
  public List<String> functionsLike(String name) {
    return offer(name, symbols.functions());
  }

  public List<String> variablesLike(String name) {
    return offer(name, symbols.names());
  }

  /** The constants of the expression's enum, if it has one, or else all. */
  public List<String> constantsLike(String name, String expression) {
    Collection<String> own =
        symbols.number(expression).map(CNumber::constants).orElse(Map.of()).keySet();
    return offer(name, own.isEmpty() ? symbols.constants() : own);
  }

  private static List<String> offer(String name, Collection<String> all) {
    return NameSimilarity.mostLike(name, all, MOST_OFFERED);
  }
}
