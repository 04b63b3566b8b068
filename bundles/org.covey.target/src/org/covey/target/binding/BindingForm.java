package org.covey.target.binding;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.task.DeepTask;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Section;
import org.covey.target.binding.Binding.Word;

/** A binding as a form has it: with a row for each of the model's names, whether bound or not. */
public final class BindingForm {
  private final Machine model;
  private final CodeFile code;
  private final Map<Field, String> fields = new EnumMap<>(Field.class);
  private final Map<Row, Optional<Entry>> entries = new LinkedHashMap<>();

  /** The members that hold one text. */
  public enum Field {
    STEP(Binding::step),
    INIT(Binding::init),
    START(Binding::start),
    FAULT(Binding::fault),
    STUBS(Binding::stubs),
    COMMENT(Binding::comment);

    @SuppressWarnings("ImmutableEnumChecker") // An accessor.
    private final Function<Binding, Word> word;

    Field(Function<Binding, Word> word) {
      this.word = word;
    }

    Word in(Binding binding) {
      return word.apply(binding);
    }
  }

  /** The members that hold entries. */
  public enum Part {
    INPUT,
    OUTPUT,
    STATE,
    CONSTANT;

    Section in(Binding binding) {
      return switch (this) {
        case INPUT -> binding.inputs();
        case OUTPUT -> binding.outputs();
        case STATE -> binding.initial();
        case CONSTANT -> binding.constants();
      };
    }
  }

  /**
   * A name under one of the parts.
   *
   * @param port empty for a constant, and for a name that the model lacks
   */
  public record Row(Part part, String name, Optional<Port> port) {
    /** Whether a binding is incomplete without an entry for it. */
    public boolean isRequired() {
      return port.isPresent() && part != Part.STATE;
    }

    /** Whether it can have a factor, an offset and a tolerance. */
    public boolean isNumber() {
      return port.filter(Tolerances::isNumber).isPresent();
    }

    /** Whether it can be a bit of a C value. */
    public boolean isBoolean() {
      return port.filter(ModelSignal::isBoolean).isPresent();
    }

    /** The values that can be given C constants. */
    private List<String> labels() {
      return port.map(Port::domain)
          .map(
              domain -> isBoolean() ? List.of(domain.format(0), domain.format(1)) : domain.labels())
          .orElse(List.of());
    }

    /** The entry's own labels, in its spelling, and then those of the model that it lacks. */
    public List<String> labelsFor(Entry entry) {
      Set<String> given = entry.values().keySet();
      Set<String> meant =
          given.stream().flatMap(label -> meaningOf(label).stream()).collect(Collectors.toSet());
      return Stream.concat(
              given.stream(), labels().stream().filter(label -> !meant.contains(label)))
          .toList();
    }

    /** Whether the label must have a C constant. One that the model lacks may go. */
    public boolean needs(String label) {
      return port.filter(each -> each.domain().isEnumeration()).isPresent()
          && meaningOf(label).isPresent();
    }

    private Optional<String> meaningOf(String label) {
      try {
        return port.map(Port::domain).map(domain -> domain.format(domain.parse(label)));
      } catch (IllegalArgumentException unknown) {
        return Optional.empty();
      }
    }
  }

  private BindingForm(Machine model, CodeFile code, Binding binding) {
    this.model = model;
    this.code = code;
    Stream.of(Field.values()).forEach(field -> fields.put(field, field.in(binding).text()));
    addRows(Part.INPUT, ModelSignal.Kind.INPUT, model.inputs(), binding);
    addRows(Part.OUTPUT, ModelSignal.Kind.OUTPUT, model.outputs(), binding);
    addRows(Part.STATE, ModelSignal.Kind.STATE, model.presets(), binding);
    binding
        .constants()
        .entries()
        .forEach(
            entry ->
                entries.put(
                    new Row(Part.CONSTANT, entry.name().text(), Optional.empty()),
                    Optional.of(entry)));
  }

  /** Starts from the binding beside the C file, or else from a match of names. */
  public static BindingForm of(Machine model, CodeFile code) {
    Path file = BindingFile.beside(code.path());
    return new BindingForm(
        model,
        code,
        Files.exists(file)
            ? BindingFile.readToRewrite(file)
            : BindingDraft.of(model, code).binding());
  }

  private void addRows(Part part, ModelSignal.Kind kind, List<Port> offered, Binding binding) {
    Map<String, Port> byEntry = new HashMap<>();
    Set<Port> unbound = new LinkedHashSet<>(offered);
    for (ModelSignal signal :
        ModelSignal.of(kind, model, part.in(binding), new BindingProblems())) {
      byEntry.putIfAbsent(signal.entry().name().text(), signal.port());
      unbound.remove(signal.port());
    }
    for (Entry entry : part.in(binding).entries()) {
      String name = entry.name().text();
      entries.put(new Row(part, name, Optional.ofNullable(byEntry.get(name))), Optional.of(entry));
    }
    for (Port port : unbound) {
      Row row = new Row(part, port.name(), Optional.of(port));
      entries.put(row, row.isRequired() ? Optional.of(blank(row)) : Optional.empty());
    }
  }

  private static Entry blank(Row row) {
    return Entry.of(Word.of(row.name()), Word.NONE, Word.NONE, Map.of());
  }

  public Path file() {
    return BindingFile.beside(code.path());
  }

  public String get(Field field) {
    return fields.getOrDefault(field, "");
  }

  public void set(Field field, String text) {
    fields.put(field, text.strip());
  }

  public List<Row> rows() {
    return List.copyOf(entries.keySet());
  }

  /** Empty if the binding does not speak of it. */
  public Optional<Entry> entry(Row row) {
    return entries.getOrDefault(row, Optional.empty());
  }

  public void set(Row row, Optional<Entry> entry) {
    entries.put(row, entry);
  }

  /** The row of a parameter or variable that is to have a fixed value. */
  public Row addConstant(String name) {
    Row row = new Row(Part.CONSTANT, name.strip(), Optional.empty());
    set(row, entry(row).or(() -> Optional.of(blank(row))));
    return row;
  }

  public Binding binding() {
    return new Binding(
        word(Field.COMMENT),
        word(Field.INIT),
        word(Field.START),
        word(Field.STEP),
        word(Field.FAULT),
        word(Field.STUBS),
        section(Part.INPUT),
        section(Part.OUTPUT),
        section(Part.STATE),
        section(Part.CONSTANT));
  }

  private Word word(Field field) {
    return Word.of(get(field));
  }

  private Section section(Part part) {
    return Section.of(
        entries.keySet().stream()
            .filter(row -> row.part() == part)
            .flatMap(row -> entry(row).stream())
            .toList());
  }

  /** A check of the form as it is now. It is slow, and may run on another thread. */
  public Supplier<BindingReview> review() {
    Binding now = binding();
    return () -> DeepTask.call("covey-binding", () -> BindingReview.of(model, code, now, file()));
  }

  public void save() {
    BindingFile.write(file(), binding());
  }
}
