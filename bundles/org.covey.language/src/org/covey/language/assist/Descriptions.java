package org.covey.language.assist;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.model.Call;
import org.covey.language.model.Claim;
import org.covey.language.model.Column;
import org.covey.language.model.Data;
import org.covey.language.model.Definition;
import org.covey.language.model.Event;
import org.covey.language.model.ForStatement;
import org.covey.language.model.Function;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Statement;
import org.covey.language.model.StructType;
import org.covey.language.model.Table;
import org.covey.language.model.Tagged;
import org.covey.language.model.Vertex;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;
import org.covey.language.source.Occurrence;
import org.covey.language.source.Occurrences;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;

/** Says in a few words what the things in a model are. */
public final class Descriptions {
  private static final int LONGEST = 200;

  private Descriptions() {}

  /** For example {@code input}, {@code state} or {@code local event}. */
  public static String kindOf(Named element) {
    if (element instanceof StructPart || element.eContainer() instanceof StructType) {
      return "field";
    } else if (element instanceof StructType) {
      return "struct";
    } else if (element instanceof Data data) {
      return data.getKind().toString();
    } else if (element instanceof Event event) {
      return event.isInput() ? "input event" : "local event";
    } else if (element instanceof RequirementClause) {
      return "requirement";
    } else if (element instanceof Claim claim && !(claim instanceof Definition)) {
      return claim.isInvariant() ? "invariant" : "assumption";
    } else if (element instanceof Literal) {
      return "label";
    } else if (element instanceof Statement) {
      return "variable";
    }
    return element.eClass().getName().toLowerCase(Locale.ROOT);
  }

  /** The declared name at an offset, or at whose end the offset lies. */
  public static Optional<Occurrence> nameAt(Source source, int offset) {
    return Occurrences.in(source).stream()
        .filter(
            name ->
                name.at().offset() <= offset && offset <= name.at().offset() + name.at().length())
        .findFirst();
  }

  /** The innermost element whose text holds the offset. */
  public static EObject elementAt(Source source, int offset) {
    EObject element = source.elementAt(offset).orElse(null);
    // The space before an element counts as its own.
    while (element != null && source.locationOf(element).offset() > offset) {
      element = element.eContainer();
    }
    return element == null ? source.model() : element;
  }

  /** The declaration of the name at the offset with the comments above it, or a built-in's help. */
  public static Optional<String> hover(Source source, int offset) {
    return nameAt(source, offset)
        .map(name -> describe(source.sourceOf(name.target()), name.target()))
        .or(
            () ->
                elementAt(source, offset) instanceof Call call && call.getFunction() != null
                    ? BuiltinNames.function(call.getFunction())
                        .map(entry -> entry.signature() + "\n" + entry.help())
                    : Optional.empty());
  }

  private static String describe(Source source, Named element) {
    String declaration;
    if (element instanceof Vertex
        || element instanceof Table
        || element instanceof Column
        || element instanceof Literal) {
      declaration = kindOf(element) + " " + Paths.qualified(element) + tagsOf(element);
    } else if (element instanceof Function || element instanceof ForStatement) {
      declaration = source.textOf(element).replaceFirst("\\s*\\{.*", "");
    } else {
      declaration = shortened(source.textOf(element));
    }
    return Stream.concat(Stream.of(declaration), commentsAbove(source, element).stream())
        .collect(Collectors.joining("\n"));
  }

  private static List<String> commentsAbove(Source source, Named element) {
    List<String> lines =
        source
            .text()
            .substring(0, source.locationOf(element).offset())
            .concat(" ")
            .lines()
            .map(String::strip)
            .toList();
    int own = lines.size() - 1;
    int first = own;
    while (lines.get(own).isEmpty() && first > 0 && lines.get(first - 1).startsWith("//")) {
      first--;
    }
    return lines.subList(first, own).stream().map(line -> line.substring(2).strip()).toList();
  }

  /** An element as a line of an outline. */
  public static String heading(Source source, EObject element) {
    if (element instanceof Data data && data.getType() != null) {
      return shortened(data.getName() + ": " + source.textOf(data.getType()));
    } else if (element instanceof Named named && !(element instanceof Claim)) {
      return Objects.toString(named.getName(), "?") + tagsOf(element);
    }
    return shortened(source.textOf(element));
  }

  private static String tagsOf(EObject element) {
    return element instanceof Tagged tagged ? Spelling.quoteTags(tagged.getTags()) : "";
  }

  private static String shortened(String text) {
    return text.length() <= LONGEST ? text : text.substring(0, LONGEST) + "…";
  }
}
