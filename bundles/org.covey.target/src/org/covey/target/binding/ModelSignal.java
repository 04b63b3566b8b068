package org.covey.target.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.frontend.ValueText;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Section;

/** A scalar of the model, with its place among those of its kind and its entry in the binding. */
record ModelSignal(Kind kind, Port port, int index, Entry entry) {
  /** The sections of a binding that name the model's scalars. */
  enum Kind {
    INPUT,
    OUTPUT,
    STATE;

    List<Port> in(Machine model) {
      return switch (this) {
        case INPUT -> model.inputs();
        case OUTPUT -> model.outputs();
        case STATE -> ValueText.stateOf(model);
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** An entry for an array stands for each element that has none of its own. */
  static List<ModelSignal> of(Kind kind, Machine model, Section section, BindingProblems problems) {
    List<Port> ports = kind.in(model);
    List<Entry> unused = new ArrayList<>(section.entries());
    List<ModelSignal> signals = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (int i = 0; i < ports.size(); i++) {
      Port port = ports.get(i);
      String array = port.name().replaceFirst("(\\[\\d+])+$", "");
      Optional<Entry> own = named(port.name(), section, ports);
      Entry entry = own.or(() -> named(array, section, ports)).orElse(null);
      unused.remove(entry);
      if (entry == null) {
        missing.add(port.name());
      } else if (own.isPresent() || entry.c().isEmpty()) {
        signals.add(new ModelSignal(kind, port, i, entry));
      } else {
        String element = entry.c().text() + port.name().substring(array.length());
        signals.add(new ModelSignal(kind, port, i, entry.withC(element)));
      }
    }
    for (Entry entry : unused) {
      String name = entry.name().text();
      problems.add(
          entry.name().at(),
          "the model has no %s '%s'%s"
              .formatted(
                  kind,
                  name,
                  NameSimilarity.candidates(
                      name, missing.isEmpty() ? ValueText.names(ports) : missing)));
    }
    if (kind != Kind.STATE && unused.isEmpty() && !missing.isEmpty()) {
      problems.add(
          section.at(),
          "\"%ss\" has no entry for %s; give each its C, or null if the code has none"
              .formatted(kind, String.join(", ", missing)));
    }
    return signals;
  }

  private static Optional<Entry> named(String name, Section section, List<Port> ports) {
    return section.entries().stream()
        .filter(
            entry -> {
              String key = entry.name().text();
              return key.equals(name)
                  || (key.equalsIgnoreCase(name)
                      && ports.stream().noneMatch(port -> port.name().equals(key)));
            })
        .findFirst();
  }

  /** The name of the glue's variable for it. */
  String column() {
    return "covey_" + kind + "_" + index;
  }

  Location at() {
    return entry.name().at();
  }

  boolean isEvent() {
    return port.variable().role() == Variable.Role.EVENT;
  }

  /** A table has no booleans, but 0..1 or two labels. */
  boolean isBoolean() {
    return isBoolean(port);
  }

  static boolean isBoolean(Port port) {
    Domain domain = port.domain();
    return !domain.type().isFloat() && domain.low() == 0 && domain.high() == 1;
  }
}
