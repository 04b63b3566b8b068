package org.covey.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.suite.ErrorEntry;

/**
 * One way in which one operation can go wrong, and whether it does.
 *
 * @param kind such as {@code division}, {@code index} or {@code overflow}
 * @param operation its text; empty in a spreadsheet
 * @param file the model, or a file that it reads
 * @param line from 1; a spreadsheet's row
 * @param column from 1
 * @param block the path of its block in a Simulink model; else empty
 * @param status {@code proved} if no run makes it go wrong, {@code refuted} if one does, or {@code
 *     undecided}
 * @param reason the proof in words, what goes wrong, or what was tried
 * @param initial the free state that the trace starts from
 * @param trace for a refuted one, rows of inputs by name, each held for its {@code repeat} steps
 */
public record RunTimeError(
    String kind,
    String operation,
    Path file,
    int line,
    int column,
    String block,
    String status,
    String reason,
    Map<String, Object> initial,
    List<Map<String, Object>> trace) {
  public RunTimeError {
    initial = Collections.unmodifiableMap(new LinkedHashMap<>(initial));
    trace = List.copyOf(trace);
  }

  static RunTimeError of(ErrorEntry entry, Path model) {
    return new RunTimeError(
        entry.kind().toString(),
        entry.operation(),
        Path.of(entry.at(model).file()),
        entry.line(),
        entry.character(),
        entry.block(),
        entry.status().toString(),
        entry.reason(),
        entry.initial(),
        entry.trace());
  }
}
