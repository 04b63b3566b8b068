package org.covey.language.edit;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text's lines, indentation and comments. */
final class TextLines {
  private static final Pattern QUOTE_OR_COMMENT =
      Pattern.compile(
          "'(?:\\\\.|[^'\\\\\\n])++'|\"(?:\\\\.|[^\"\\\\\\n])*+\"|((?s:/\\*.*?\\*/)|//[^\\r\\n]*)");
  private static final Pattern FIRST_INDENT = Pattern.compile("\\{\\R+([ \\t]+)\\S");

  private final String text;
  private final TreeMap<Integer, Span> comments = new TreeMap<>();

  TextLines(String text) {
    this.text = text;
    QUOTE_OR_COMMENT
        .matcher(text)
        .results()
        .filter(match -> match.group(1) != null)
        .forEach(match -> comments.put(match.start(), new Span(match.start(), match.end())));
  }

  String text() {
    return text;
  }

  String newline() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** One level of indentation, as this text does it. */
  String step() {
    Matcher first = FIRST_INDENT.matcher(text);
    return first.find() ? first.group(1) : "  ";
  }

  int start(int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** The start of the offset's line or, if a block comment runs over that, of an earlier one. */
  int startOutsideComment(int offset) {
    Span comment = commentAt(start(offset) - 1);
    return comment == null ? start(offset) : startOutsideComment(comment.start());
  }

  /** The start of the next line, or the end of the text. */
  int next(int offset) {
    int found = text.indexOf('\n', offset);
    return found < 0 ? text.length() : found + 1;
  }

  String indentAt(int offset) {
    return text.substring(start(offset), skipSpace(start(offset)));
  }

  int skipSpace(int offset) {
    int at = offset;
    while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at++;
    }
    return at;
  }

  int skipSpaceBack(int offset) {
    int at = offset;
    while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
      at--;
    }
    return at;
  }

  boolean startsLine(int offset) {
    return skipSpaceBack(offset) == start(offset);
  }

  boolean endsLine(int offset) {
    return text.substring(offset, next(offset)).isBlank();
  }

  /** Takes the span away, and its lines too if they have nothing else. */
  TextEdit removal(Span span) {
    boolean isAlone = startsLine(span.start()) && endsLine(span.end());
    int start = isAlone ? start(span.start()) : span.start();
    return new TextEdit(start, (isAlone ? next(span.end()) : span.end()) - start, "");
  }

  /** Adds lines to the end of the text. */
  TextEdit appending(String lines) {
    String gap = text.isEmpty() || text.endsWith("\n") ? "" : "\n";
    return new TextEdit(text.length(), 0, (gap + lines + "\n").replace("\n", newline()));
  }

  List<String> commentsIn(Span span) {
    return comments.subMap(span.start(), span.end()).values().stream()
        .map(c -> c.in(text))
        .toList();
  }

  boolean hasComments() {
    return !comments.isEmpty();
  }

  private @Nullable Span commentAt(int offset) {
    Map.Entry<Integer, Span> found = comments.floorEntry(offset);
    return found != null && found.getValue().holds(offset) ? found.getValue() : null;
  }

  /** The span with the comments right above it and those that end its last line. */
  Span withComments(Span span) {
    int end = span.end();
    for (Span more = comments.get(skipSpace(end));
        more != null;
        more = comments.get(skipSpace(end))) {
      end = more.end();
    }
    int start = span.start();
    while (startsLine(start) && start(start) > 1) {
      int lineEnd = start(start) - (text.charAt(start(start) - 2) == '\r' ? 2 : 1);
      Span above = commentAt(skipSpaceBack(lineEnd) - 1);
      if (above == null || !startsLine(above.start())) {
        break;
      }
      start = above.start();
    }
    return new Span(start, endsLine(end) ? end : span.end());
  }

  /** The span's text as if its first line were not indented. */
  String outdented(Span span) {
    return reindented(span, indentAt(span.start()), "", "\n");
  }

  /** A fragment made to continue a line of this text that has the given indentation. */
  String indented(String fragment, String indent) {
    return new TextLines(fragment)
        .reindented(new Span(0, fragment.length()), "", indent, newline());
  }

  private String reindented(Span span, String from, String to, String newline) {
    StringBuilder result = new StringBuilder();
    for (int at = span.start(); at < span.end(); at = next(at)) {
      String line = text.substring(at, Math.min(next(at), span.end()));
      // The inside of a block comment is the user's.
      if (at > span.start() && commentAt(at - 1) == null && !line.isBlank()) {
        line = to + (line.startsWith(from) ? line.substring(from.length()) : line.stripLeading());
      }
      result.append(line.replaceFirst("\r?\n", newline));
    }
    return result.toString();
  }
}
