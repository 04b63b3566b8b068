package org.covey.language.edit;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.source.WrittenRequirement;
import org.covey.language.model.Definition;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.RequirementClause;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Adds, rewrites and removes the {@code requirement} and {@code define} lines of a text. */
public final class RequirementEdits {
  private RequirementEdits() {}

  /** Each takes the place of its namesake, or else goes to the end. Comments around them stay. */
  public static List<TextEdit> write(
      Source source, Map<String, String> definitions, List<WrittenRequirement> requirements) {
    EditRefusal.ifBroken(source);
    Map<String, RequirementClause> clauses = byName(source, RequirementClause.class);
    Map<String, Definition> defined = byName(source, Definition.class);
    List<TextEdit> edits = new ArrayList<>();
    List<String> added = new ArrayList<>();
    definitions.forEach(
        (name, meaning) ->
            place(
                defined.get(name),
                "define " + Spelling.quote(name) + " = " + meaning,
                edits,
                added));
    requirements.forEach(
        each -> place(clauses.get(each.name()), RequirementText.of(each), edits, added));
    if (!added.isEmpty()) {
      List<Member> members = source.model().getMembers();
      boolean startsAList =
          !members.isEmpty() && !(members.get(members.size() - 1) instanceof RequirementClause);
      edits.add(
          new TextLines(source.text())
              .appending((startsAList ? "\n" : "") + String.join("\n", added)));
    }
    edits.sort(Comparator.comparingInt(TextEdit::offset));
    return edits;
  }

  private static void place(
      @Nullable EObject old, String line, List<TextEdit> edits, List<String> added) {
    if (old == null) {
      added.add(line);
    } else {
      Span span = Span.of(old);
      edits.add(new TextEdit(span.start(), span.end() - span.start(), line));
    }
  }

  public static List<TextEdit> remove(Source source, Set<String> names) {
    EditRefusal.ifBroken(source);
    TextLines lines = new TextLines(source.text());
    return byName(source, RequirementClause.class).values().stream()
        .filter(clause -> names.contains(clause.getName()))
        .map(clause -> lines.removal(Span.of(clause)))
        .toList();
  }

  /** What each {@code define} line gives its name, with single spaces. */
  public static Map<String, String> definitionsIn(Source source) {
    return Maps.transformValues(
        byName(source, Definition.class),
        each ->
            CharMatcher.whitespace()
                .trimAndCollapseFrom(Strings.nullToEmpty(each.getFormula()), ' '));
  }

  private static <T extends Named> Map<String, T> byName(Source source, Class<T> kind) {
    Map<String, T> found = new LinkedHashMap<>();
    EcoreUtil2.typeSelect(source.model().getMembers(), kind)
        .forEach(each -> found.putIfAbsent(each.getName(), each));
    return found;
  }
}
