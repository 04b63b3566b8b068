package org.covey.simulink.code;

import com.google.common.collect.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.covey.core.notation.ExprText;
import org.covey.core.source.Location;

/** Leads from a place in the printed text back to the path of the block that it was written for. */
public final class BlockMap {
  private static final Pattern MARK = Pattern.compile("\u0001(\\d{0,9})\u0002");

  /**
   * A marked text's columns in its line, and its block.
   *
   * @param isValue whether it is an operand, at whose start another block's operation may start too
   */
  private record Marked(Range<Integer> columns, String path, boolean isValue) {
    boolean holds(Location at) {
      return columns.contains(at.column())
          && (!isValue || columns.contains(at.column() + at.length() - 1));
    }
  }

  private static final Pattern FORMULA = Pattern.compile("'([a-z0-9 ]+) of(_\\d+)?'(?=\\()");

  private final Set<String> formulas = new HashSet<>();
  private final List<String> marked = new ArrayList<>();
  private final BitSet values = new BitSet();
  private final Map<Integer, List<Marked>> decisions = new HashMap<>();
  private final List<String> lines = new ArrayList<>();

  /**
   * The condition between two marks, which stay with it when it is written into another block's
   * line.
   */
  SlTerm mark(SlTerm condition, String path) {
    if (condition.isConstant()) {
      return condition;
    }
    return SlTerm.of(
        new ExprText(mark(condition.text(), path), condition.written().binding()),
        condition.kind());
  }

  /** The same for a number, so that what goes wrong in working it out names its own block. */
  SlTerm markValue(SlTerm value, String path) {
    if (value.isSimple() || value.kind().equals(Kinds.BOOL)) {
      return value;
    }
    values.set(marked.size());
    ExprText written = new ExprText(mark(value.text(), path), value.written().binding());
    return new SlTerm(written, value.kind(), value.nature(), null, value.whole());
  }

  String mark(String text, String path) {
    marked.add(path);
    return "\u0001" + (marked.size() - 1) + "\u0002" + text + "\u0001\u0002";
  }

  /** For a text that stands apart from the printed one. */
  public static String unmarked(String text) {
    return MARK.matcher(text).replaceAll("");
  }

  /** How long it is, less its marks and with plain names. */
  public static int printedLength(SlTerm term) {
    return FORMULA.matcher(unmarked(term.text())).replaceAll("$1").length();
  }

  void noteFormula(String name) {
    formulas.add(name);
  }

  /**
   * Text with each formula under its plain name, such as {@code max}, which saved goal ids have.
   */
  public String plainly(String text) {
    return FORMULA.matcher(text).replaceAll(call -> formulas.contains(call.group()) ? "$1" : "$0");
  }

  /**
   * Notes the next line of the text, and gives it without its marks. Inner decisions are noted
   * first.
   */
  String print(String line, String path) {
    lines.add(path);
    StringBuilder printed = new StringBuilder();
    Deque<Marked> open = new ArrayDeque<>();
    Matcher mark = MARK.matcher(line);
    while (mark.find()) {
      mark.appendReplacement(printed, "");
      int column = printed.length() + 1;
      if (!mark.group(1).isEmpty()) {
        int number = Integer.parseInt(mark.group(1));
        open.push(
            new Marked(
                Range.atLeast(column),
                number < marked.size() ? marked.get(number) : path,
                values.get(number)));
      } else if (!open.isEmpty()) {
        Marked start = open.pop();
        decisions
            .computeIfAbsent(lines.size(), key -> new ArrayList<>())
            .add(
                new Marked(
                    Range.closedOpen(start.columns().lowerEndpoint(), column),
                    start.path(),
                    start.isValue()));
      }
    }
    return mark.appendTail(printed).toString();
  }

  /** The place with its block, if it has one. A decision's parts belong where it does. */
  public Location place(Location at) {
    String ofLine = at.line() < 1 || at.line() > lines.size() ? "" : lines.get(at.line() - 1);
    return at.inBlock(
        decisions.getOrDefault(at.line(), Collections.emptyList()).stream()
            .filter(decision -> decision.holds(at))
            .findFirst()
            .map(Marked::path)
            .orElse(ofLine));
  }
}
