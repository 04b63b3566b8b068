package org.covey.target.readable;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Locale;

/** Collects lines of C or Java, indented by their braces. */
public final class CodeLines {
  private static final int WIDTH = 100;

  /** A line is broken before one of these, or else after a comma; the first is the best. */
  private static final List<String> JOINTS =
      List.of(" : ", " ? ", " || ", " && ", " + ", " - ", " * ");

  private final StringBuilder text = new StringBuilder();
  private final int indent;
  private int depth;

  public CodeLines(int indent) {
    this.indent = indent;
  }

  /** Adds one or more lines. A format's arguments are code, so a user's text must be escaped. */
  public CodeLines add(String format, Object... arguments) {
    for (String line : String.format(Locale.ROOT, format, arguments).split("\n", -1)) {
      put(line.strip(), false);
    }
    return this;
  }

  /** Adds lines as they are, and breaks those that are too long. */
  public CodeLines addAll(List<String> lines) {
    lines.forEach(line -> put(line, true));
    return this;
  }

  private void put(String code, boolean breaks) {
    boolean isComment =
        code.startsWith("/") || code.startsWith("* ") || code.equals("*") || code.equals("*/");
    depth -= code.startsWith("}") ? 1 : 0;
    boolean isLabel = code.matches("(case \\S+|default):.*|\\w+: ;");
    int margin =
        code.startsWith("#")
            ? 0
            : indent * (depth - (isLabel ? 1 : 0)) + (isComment && code.startsWith("*") ? 1 : 0);
    String rest = code;
    String lead = " ".repeat(margin);
    while (breaks && lead.length() + rest.length() > WIDTH) {
      int room = Math.max(WIDTH - lead.length(), WIDTH / 2);
      int cut =
          isComment
              ? rest.lastIndexOf(' ', Math.min(room, rest.length() - 4))
              : jointIn(rest, room);
      if (cut <= 3 || rest.length() <= room) {
        break;
      }
      text.append(lead).append(rest, 0, cut).append('\n');
      rest = rest.substring(cut + 1);
      lead =
          " ".repeat(margin)
              + (!isComment
                  ? " ".repeat(2 * indent)
                  : code.startsWith("//") ? "// " : code.startsWith("*") ? "* " : " * ");
    }
    text.append(rest.isEmpty() ? "" : lead + rest).append('\n');
    depth += code.endsWith("{") && !isComment ? 1 : 0;
  }

  /**
   * The least nested space that fits the room, or else the first beyond it. Never one in a string.
   */
  private static int jointIn(String code, int room) {
    int best = -1;
    int bestCost = Integer.MAX_VALUE;
    int nesting = 0;
    boolean isQuoted = false;
    for (int i = 1; i < code.length() && (i <= room || best < 0); i++) {
      char c = code.charAt(i);
      if (isQuoted || c == '"') {
        isQuoted = isQuoted != (c == '"');
        i += c == '\\' ? 1 : 0;
      } else if (code.startsWith("/*", i)) {
        i = code.indexOf("*/", i) + 1;
      } else if (c == ' ' && i > room / 4) {
        int at = i;
        int rank =
            code.charAt(i - 1) == ','
                ? 0
                : Iterables.indexOf(JOINTS, joint -> code.startsWith(joint, at));
        int cost = nesting * JOINTS.size() + rank;
        if (rank >= 0 && cost <= bestCost) {
          best = i;
          bestCost = cost;
        }
      } else {
        nesting += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      }
    }
    return best;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
