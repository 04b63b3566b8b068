package org.covey.language.edit;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.language.load.Language;
import org.covey.language.model.Chart;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;

/** Checks what the user typed on its own, so that it cannot spill into the text around it. */
public final class Fragments {
  private Fragments() {}

  public static void checkName(String name) {
    if (name.isBlank() || !Spelling.isPossible(name)) {
      throw new EditRefusal("A name is one line of text, and not empty.");
    }
  }

  /** A name as typed, with or without quotes. */
  public static String name(String typed) {
    String name = typed.strip();
    return name.matches("'.+'") ? Spelling.unquote(name) : name;
  }

  /** The stem, followed by the first number that gives a name which the model does not have. */
  public static String freshName(Source source, String stem) {
    Set<String> taken =
        source.names().declarations().stream().map(Named::getName).collect(Collectors.toSet());
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> stem + n)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  static Source parse(String text) {
    return sound(Language.parse("", text));
  }

  static Source edited(Source source, List<TextEdit> edits) {
    return sound(Language.reparse(source, TextEdit.apply(source.text(), edits)));
  }

  private static Source sound(Source source) {
    if (!source.syntaxProblems().isEmpty()) {
      throw new EditRefusal(source.syntaxProblems().get(0).message());
    }
    return source;
  }

  /** Parses members as the body of a chart, which is the result's only member. */
  static Source inChart(String members) {
    Source source = parse("chart '\u2026' {\n" + members + "\n}");
    if (source.model().getMembers().size() != 1) {
      throw new EditRefusal("A closing brace has no opening one.");
    }
    return source;
  }

  static List<Member> membersOfChart(Source source) {
    return ((Chart) source.model().getMembers().get(0)).getMembers();
  }

  /** The text's only member, which must be of the type. */
  static <T> T single(String text, Class<T> type, String expected) {
    return single(parse(text).model().getMembers(), type, expected);
  }

  /** The only one of the members, which must be of the type. */
  static <T> T single(List<Member> members, Class<T> type, String expected) {
    if (members.size() != 1 || !type.isInstance(members.get(0))) {
      throw new EditRefusal("Write " + expected + " and nothing else.");
    }
    return type.cast(members.get(0));
  }
}
