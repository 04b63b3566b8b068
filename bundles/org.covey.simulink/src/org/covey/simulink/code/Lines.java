package org.covey.simulink.code;

import java.util.ArrayList;
import java.util.List;

/** Text that grows line by line. */
public final class Lines {
  private final List<String> lines = new ArrayList<>();

  public Lines add(String text) {
    text.lines().forEach(lines::add);
    return this;
  }

  public Lines add(Lines more) {
    lines.addAll(more.lines);
    return this;
  }

  /** Adds them after an empty line, if there are any. */
  public Lines paragraph(Lines more) {
    if (!isEmpty() && !more.isEmpty()) {
      lines.add("");
    }
    return add(more);
  }

  public Lines indented(Lines more) {
    more.lines.forEach(line -> lines.add(line.isEmpty() ? "" : "  " + line));
    return this;
  }

  public Lines braced(String head, Lines body) {
    return body.isEmpty() ? add(head + " { }") : add(head + " {").indented(body).add("}");
  }

  /** Runs the body only if the condition holds. */
  public Lines when(Term condition, Lines body) {
    return condition.is(1) ? add(body) : braced("if " + condition.text(), body);
  }

  public Lines assign(Term target, Term value) {
    return add(target.text() + " = " + value.brief().text());
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  public List<String> all() {
    return lines;
  }

  /** On one line if they are few and simple. */
  public String compact(int width) {
    String joined = String.join("; ", lines);
    boolean isFlat = lines.stream().noneMatch(line -> line.endsWith("{") || line.endsWith("["));
    return isFlat && joined.length() <= width ? " " + joined : "\n" + new Lines().indented(this);
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
