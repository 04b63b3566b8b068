package org.covey.ui.diagram.drawing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.OwnFiles;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.LayoutFile;

/** A model's hand layouts, by diagram, and their file. */
final class LayoutStore {
  private Snapshot now = new Snapshot(Map.of(), 0);
  private int saved;
  private int revisions;
  private String trouble = "";

  /** The revision counts the user's changes, not those that only follow the text. */
  record Snapshot(Map<String, DiagramLayout> layouts, int revision) {}

  LayoutStore(Path model) {
    Path file = LayoutFile.beside(model);
    String name = file.getFileName().toString();
    try {
      if (Files.exists(file)) {
        now = new Snapshot(LayoutFile.read(name, Files.readString(file)), 0);
      }
    } catch (InputException e) {
      trouble = e.problems().get(0).toString();
    } catch (IOException e) {
      trouble = name + " cannot be read as UTF-8 text";
    }
  }

  /** Why the file could not be read, or empty. */
  String trouble() {
    return trouble;
  }

  Optional<DiagramLayout> get(String diagram) {
    return Optional.ofNullable(now.layouts.get(diagram));
  }

  /** Keeps a layout that was adapted to the text. */
  void follow(String diagram, DiagramLayout layout) {
    now = new Snapshot(with(diagram, layout), now.revision);
  }

  /** Hands a vanished chart's layout to a new one, since that is what a rename looks like. */
  void followCharts(List<String> charts) {
    Map<String, DiagramLayout> layouts = new TreeMap<>(now.layouts);
    Iterator<String> gone =
        layouts.keySet().stream()
            .filter(name -> !name.equals(LayoutFile.MODEL) && !charts.contains(name))
            .toList()
            .iterator();
    for (String chart : charts) {
      if (!layouts.containsKey(chart) && gone.hasNext()) {
        layouts.put(chart, Objects.requireNonNull(layouts.remove(gone.next())));
      }
    }
    now = new Snapshot(layouts, now.revision);
  }

  Snapshot snapshot() {
    return now;
  }

  Snapshot changed(String diagram, DiagramLayout layout) {
    return new Snapshot(with(diagram, layout), ++revisions);
  }

  void restore(Snapshot snapshot) {
    now = snapshot;
  }

  boolean isDirty() {
    return now.revision != saved;
  }

  /** A file that could not be read is set aside, not overwritten. */
  void save(Path model, Predicate<String> isChart) throws IOException {
    Path file = LayoutFile.beside(model);
    if (isDirty() || !now.layouts.isEmpty()) {
      if (!trouble.isEmpty() && Files.exists(file)) {
        OwnFiles.backUp(file);
      }
      Map<String, DiagramLayout> kept = new HashMap<>(now.layouts);
      kept.keySet().removeIf(name -> !name.equals(LayoutFile.MODEL) && !isChart.test(name));
      AtomicFiles.write(file, LayoutFile.write(kept));
      trouble = "";
    }
    saved = now.revision;
  }

  private Map<String, DiagramLayout> with(String diagram, DiagramLayout layout) {
    Map<String, DiagramLayout> layouts = new HashMap<>(now.layouts);
    layouts.put(diagram, layout);
    return layouts;
  }
}
