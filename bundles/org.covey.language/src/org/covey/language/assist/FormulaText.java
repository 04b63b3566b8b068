package org.covey.language.assist;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.covey.language.formula.FormulaParser;
import org.covey.language.syntax.FormulaRegions;
import org.covey.language.syntax.FormulaRegions.Kind;
import org.covey.language.syntax.FormulaRegions.Region;

/** Finds formulas near a place without parsing the whole text, so that it keeps up with typing. */
public final class FormulaText {
  private static final int MOST_LINES = 50;
  private static final Pattern HEAD =
      Pattern.compile("\\h*+(requirement|define|assume|invariant)\\h");
  private static final Pattern FURTHER = Pattern.compile("[\\h\\r\\n)]|//");

  /** What a token is to a requirement or a formula. */
  public enum Role {
    KEYWORD,
    NAME,
    IN_FORMULA,
    ELSEWHERE
  }

  private FormulaText() {}

  /** The start of the line at the offset, or of the claim that this line continues. */
  public static int startOfLines(String text, int offset) {
    int own = text.lastIndexOf('\n', offset - 1) + 1;
    int start = own;
    for (int i = 0; i < MOST_LINES && start > 0 && isFurther(text, start); i++) {
      start = text.lastIndexOf('\n', start - 2) + 1;
    }
    return startsWith(HEAD, text, start) ? start : own;
  }

  /** The end of the line at the offset, or of the claim that this line belongs to. */
  public static int endOfLines(String text, int offset) {
    boolean isClaim = startsWith(HEAD, text, startOfLines(text, offset));
    int end = text.indexOf('\n', offset);
    for (int i = 0; isClaim && i < MOST_LINES && end >= 0 && isFurther(text, end + 1); i++) {
      end = text.indexOf('\n', end + 1);
    }
    return end < 0 ? text.length() : end;
  }

  private static boolean isFurther(String text, int line) {
    return startsWith(FURTHER, text, line) && !startsWith(HEAD, text, line);
  }

  private static boolean startsWith(Pattern pattern, String text, int line) {
    return pattern.matcher(text).region(line, text.length()).lookingAt();
  }

  /** The formula of the requirement on whose lines the offset lies. */
  public static Optional<String> around(String text, int offset) {
    int start = startOfLines(text, offset);
    String lines = text.substring(start, endOfLines(text, offset));
    List<Region> regions = FormulaRegions.in(lines);
    if (regions.size() < 3 || regions.get(0).kind() != Kind.REQUIREMENT) {
      return Optional.empty();
    }
    Region formula = regions.get(2);
    boolean isOnIt =
        offset - start <= formula.end()
            || !lines.substring(formula.end(), offset - start).contains("\n");
    return Optional.of(lines.substring(formula.start(), formula.end()))
        .filter(any -> formula.kind() == Kind.FORMULA && isOnIt);
  }

  /** For each token, by its offset. */
  public static IntFunction<Role> rolesIn(String text) {
    TreeMap<Integer, Region> regions = new TreeMap<>();
    Set<Integer> keywords = new HashSet<>();
    for (Region region : FormulaRegions.in(text)) {
      regions.put(region.start(), region);
      if (region.kind() == Kind.FORMULA) {
        FormulaParser.read(text.substring(region.start(), region.end()))
            .keywords()
            .forEach(word -> keywords.add(region.start() + word.offset()));
      } else if (region.kind() != Kind.NAME) {
        keywords.add(region.start());
      }
    }
    return offset ->
        Optional.ofNullable(regions.floorEntry(offset))
            .filter(entry -> offset < entry.getValue().end())
            .map(entry -> entry.getValue().kind() == Kind.NAME ? Role.NAME : Role.IN_FORMULA)
            .map(role -> keywords.contains(offset) ? Role.KEYWORD : role)
            .orElse(Role.ELSEWHERE);
  }
}
