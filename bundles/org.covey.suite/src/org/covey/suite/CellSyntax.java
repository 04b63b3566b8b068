package org.covey.suite;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.NumberStyle;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the cells of one input or output. A cell that is a value of the port, such as a
 * label, is never read as anything else. What reads throws an {@link IllegalArgumentException} with
 * a message for the user.
 */
final class CellSyntax {
  private static final Pattern THEN = Pattern.compile("(?i) then ");
  private static final Pattern FOR = Pattern.compile("(?i)(.*) for ([\\d.,].*)");
  private static final Pattern WITHIN = Pattern.compile("±|\\+/?[-−]");
  private static final String TO = "..";

  private final Domain domain;
  private final boolean isNumber;
  private final boolean isInput;
  private final Optional<BigDecimal> period;
  private final NumberStyle style;

  CellSyntax(Port port, boolean isInput, Optional<BigDecimal> period, NumberStyle style) {
    Domain own = port.domain();
    domain =
        new Domain(
            own.type(), own.low(), own.high(), own.labels().stream().map(CsvInput::tidy).toList());
    isNumber = Tolerances.isNumber(port);
    this.isInput = isInput;
    this.period = period;
    this.style = style;
  }

  /** For each input, and then for each of these outputs. */
  static List<CellSyntax> of(Machine machine, List<Port> outputs, NumberStyle style) {
    return Stream.concat(
            machine.inputs().stream()
                .map(port -> new CellSyntax(port, true, machine.period(), style)),
            outputs.stream().map(port -> new CellSyntax(port, false, machine.period(), style)))
        .toList();
  }

  Type type() {
    return domain.type();
  }

  boolean isNumber() {
    return isNumber;
  }

  /** Whether the cell says no more than one exact value, as nearly all do. */
  boolean isValue(String cell) {
    if (cell.isEmpty()) {
      return isInput;
    }
    boolean hasSign = cell.equals(Waveform.ANY) || cell.contains(TO);
    for (int i = 0; i < cell.length() && !hasSign; i++) {
      char next = cell.charAt(i);
      hasSign = next == ' ' || next == '±' || (next == '+' && WITHIN.matcher(cell).find());
    }
    return !hasSign || isLabel(cell);
  }

  private boolean isLabel(String text) {
    return domain.labels().stream().anyMatch(text::equalsIgnoreCase);
  }

  long value(String cell) {
    if (cell.isEmpty()) {
      throw new IllegalArgumentException("the cell is empty; give a value in " + domain);
    }
    String text = domain.isEnumeration() ? cell : style.normalise(cell);
    return isInput ? ValueText.parseWithin(domain, text) : domain.parse(text);
  }

  Waveform waveform(String cell, RowLength row) {
    if (isValue(cell)) {
      return Waveform.constant(value(cell), Tolerance.NONE);
    } else if (cell.isEmpty()) {
      return Waveform.constant(0, null);
    }
    Waveform waveform = pattern(THEN.split(cell, -1), row.steps());
    if (waveform.varies() && row.waits() && !isInput) {
      throw new IllegalArgumentException(
          "a row with 'until' is checked in its last step alone; give one value");
    } else if (waveform.varies() && row.steps() > Waveform.MOST_STEPS) {
      throw new IllegalArgumentException(
          "a row with a ramp or a pulse has at most " + Waveform.MOST_STEPS + " steps; split it");
    }
    return waveform;
  }

  private Waveform pattern(String[] texts, long steps) {
    List<Waveform.Part> parts = new ArrayList<>();
    long start = 0;
    for (String text : texts) {
      Matcher timed = FOR.matcher(text);
      boolean hasLength = !isLabel(text) && timed.matches();
      if (start >= steps) {
        throw new IllegalArgumentException(
            "'%s' never comes, as the row has only %s"
                .formatted(text, ReportPhrases.count(steps, "step")));
      } else if (!hasLength && parts.size() < texts.length - 1) {
        throw new IllegalArgumentException(
            "say how long '%s' lasts, as in '%s for 3 then …'".formatted(text, text));
      }
      long length = hasLength ? RowLength.stepsOf(timed.group(2), period, style) : steps - start;
      Waveform.Part part = part(hasLength ? timed.group(1) : text, start, length);
      if (hasLength && texts.length == 1 && part.ramp() == null) {
        throw new IllegalArgumentException(
            "say what follows, as in '%s then %s'"
                .formatted(text, isInput ? format(domain.simplest()) : Waveform.ANY));
      }
      parts.add(part);
      start += length;
    }
    return new Waveform(parts, start);
  }

  private Waveform.Part part(String text, long start, long length) {
    if (isLabel(text)) {
      return new Waveform.Part(start, value(text), null, Tolerance.NONE);
    } else if (text.equals(Waveform.ANY)) {
      if (isInput) {
        throw new IllegalArgumentException("an input needs a value; give one in " + domain);
      }
      return new Waveform.Part(start, 0, null, null);
    }
    String[] sides = WITHIN.split(text, 2);
    Tolerance tolerance = sides.length == 1 ? Tolerance.NONE : tolerance(sides[1]);
    String values = sides[0].strip();
    int to = values.indexOf(TO);
    if (values.isEmpty()) {
      throw new IllegalArgumentException("a value is missing in '" + text + "'");
    } else if (to < 0) {
      return new Waveform.Part(start, value(values), null, tolerance);
    }
    Ramp ramp = ramp(values, to, length);
    return new Waveform.Part(start, ramp.at(0), ramp, tolerance);
  }

  private Tolerance tolerance(String text) {
    if (isInput || !isNumber) {
      throw new IllegalArgumentException("only an output that holds a number has a tolerance");
    }
    return Tolerance.parse(style.normalise(text));
  }

  private Ramp ramp(String text, int to, long length) {
    String first = text.substring(0, to).strip();
    String last = text.substring(to + TO.length()).strip();
    if (!isNumber) {
      throw new IllegalArgumentException(
          "only numbers have ramps; for a change, write '%s for 3 then %s'".formatted(first, last));
    } else if (first.isEmpty() || last.isEmpty() || text.contains("...") || last.contains(TO)) {
      throw new IllegalArgumentException("'" + text + "' is not a ramp such as 0..10");
    }
    long from = value(first);
    long end = value(last);
    if (!Double.isFinite(type().decode(from)) || !Double.isFinite(type().decode(end))) {
      throw new IllegalArgumentException("a ramp runs between finite numbers");
    } else if (length < 2) {
      throw new IllegalArgumentException(
          "the ramp " + text + " has only one step; give its row a greater repeat");
    }
    return new Ramp(type(), from, end, length);
  }

  String format(long value) {
    return domain.isEnumeration() ? domain.format(value) : localised(domain.format(value));
  }

  /** Empty if nothing is checked. */
  String format(long value, @Nullable Tolerance tolerance) {
    return tolerance == null
        ? ""
        : tolerance.isNone() ? format(value) : localised(tolerance.cellFor(domain.format(value)));
  }

  String formatRamp(long from, long to, Tolerance tolerance) {
    return format(from) + TO + format(to, tolerance);
  }

  private String localised(String number) {
    return style == NumberStyle.COMMA ? number.replace('.', ',') : number;
  }
}
