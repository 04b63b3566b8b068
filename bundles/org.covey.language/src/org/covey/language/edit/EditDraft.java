package org.covey.language.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.language.model.Column;
import org.covey.language.model.Junction;
import org.covey.language.model.Named;
import org.covey.language.source.Occurrence;
import org.covey.language.source.Occurrences;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the parts of one operation, all stated about the old model. {@link #finish} checks the
 * result and keeps every name that is left pointing at what it meant.
 */
public final class EditDraft {
  private final Source source;
  private final TextLines lines;
  private final Removals removals;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<InsertionPoint, List<Fragment>> fragments = new LinkedHashMap<>();
  private final Set<EObject> gone = new LinkedHashSet<>();

  private record Fragment(String text, @Nullable Span origin) {}

  /**
   * @param respells whether the new text stands for the same thing as the old
   * @param start where the fragments start in the new text
   */
  private record Piece(TextEdit edit, boolean respells, int start, List<Fragment> fragments) {
    Piece(TextEdit edit) {
      this(edit, false, 0, List.of());
    }
  }

  public EditDraft(Source source) {
    EditRefusal.ifBroken(source);
    this.source = source;
    lines = new TextLines(source.text());
    removals = new Removals(lines);
  }

  /** An element as it is written, comments inside it included, without its indentation. */
  public static String written(Source source, EObject element) {
    return new TextLines(source.text()).outdented(Span.of(element));
  }

  /** Adds lines, written without indentation. */
  public EditDraft insert(InsertionPoint place, String text) {
    fragments.computeIfAbsent(place, key -> new ArrayList<>()).add(new Fragment(text, null));
    return this;
  }

  /** Removes an element with its lines. Comments in and around it stay. */
  public EditDraft remove(EObject element) {
    gone.add(element);
    removals.remove(Span.of(element));
    return this;
  }

  /** Moves an element with the comments in it, right above it and after it. */
  public EditDraft move(EObject element, InsertionPoint place) {
    Span span = lines.withComments(Span.of(element));
    gone.add(element);
    removals.lift(span);
    fragments
        .computeIfAbsent(place, key -> new ArrayList<>())
        .add(new Fragment(lines.outdented(span), span));
    return this;
  }

  public EditDraft replace(EObject element, String text) {
    return replace(Span.of(element), text);
  }

  public EditDraft replace(int offset, int length, String text) {
    return replace(new Span(offset, offset + length), text);
  }

  /** Unless the new text brings comments of its own, those in the old go on the line above. */
  EditDraft replace(Span span, String text) {
    String indent = lines.indentAt(span.start());
    String fitted = lines.indented(text, indent);
    if (fitted.equals(span.in(source.text()))) {
      return this;
    }
    if (!new TextLines(text).hasComments()) {
      for (String comment : lines.commentsIn(span)) {
        pieces.add(
            new Piece(
                new TextEdit(
                    lines.startOutsideComment(span.start()),
                    0,
                    indent + comment + lines.newline())));
      }
    } else if (!lines.endsLine(span.end())) {
      fitted += lines.newline() + indent;
    }
    pieces.add(new Piece(span.replacedBy(fitted)));
    return this;
  }

  /** Renames a declaration and all its uses. The name is given without quotes. */
  public EditDraft rename(Named element, String name) {
    if (!name.equals(element.getName())) {
      Fragments.checkName(name);
      String spelled =
          element instanceof Column ? Spelling.quoteColumn(name) : Spelling.quote(name);
      for (Occurrence occurrence : Occurrences.of(source, element)) {
        pieces.add(new Piece(Span.of(occurrence.at()).replacedBy(spelled), true, 0, List.of()));
      }
    }
    return this;
  }

  /**
   * Checks the operation and gives its edits.
   *
   * @throws Refusal if it would leave a syntax error, two things with one name, or a name that no
   *     longer means what it did
   */
  public Change finish() {
    List<Piece> all = allPieces();
    if (all.isEmpty()) {
      return Change.none(source);
    }
    List<TextEdit> edits = all.stream().map(Piece::edit).toList();
    Source result = Fragments.edited(source, edits);
    OffsetMap trail = new OffsetMap(source.text(), result.text(), edits);
    List<Span> inserted = new ArrayList<>();
    int shift = 0;
    for (Piece piece : all) {
      int start = piece.edit.offset() + shift;
      shift += piece.edit.growth();
      if (piece.respells) {
        trail.link(piece.edit.offset(), start);
      }
      int at = start + piece.start;
      for (Fragment fragment : piece.fragments) {
        int end = trail.follow(fragment.text, fragment.origin, at);
        inserted.add(new Span(at, end));
        at = end;
      }
    }
    List<EObject> subjects = new ArrayList<>();
    collect(result.model(), inserted, subjects);
    return new NameQualifier(source, new Change(edits, result, subjects), trail).kept();
  }

  /** The edits alone, unchecked. */
  List<TextEdit> edits() {
    return allPieces().stream().map(Piece::edit).toList();
  }

  private List<Piece> allPieces() {
    List<Piece> all = new ArrayList<>(pieces);
    Insertions insertions = new Insertions(lines);
    fragments.forEach(
        (place, list) -> {
          Insertions.Inserted made =
              insertions.at(place, list.stream().map(Fragment::text).toList());
          all.add(new Piece(made.edit(), false, made.start(), list));
        });
    Set<EObject> filled =
        fragments.keySet().stream().map(InsertionPoint::parent).collect(Collectors.toSet());
    filled.stream()
        .flatMap(parent -> insertions.opening(parent).stream())
        .filter(edit -> all.stream().noneMatch(piece -> piece.edit.offset() == edit.offset()))
        .toList()
        .forEach(edit -> all.add(new Piece(edit)));
    List<TextEdit> cuts = new ArrayList<>(removals.edits());
    gone.stream()
        .map(EObject::eContainer)
        .distinct()
        .filter(parent -> !filled.contains(parent))
        .forEach(parent -> emptiedBody(parent).ifPresent(body -> cuts.add(body.replacedBy(""))));
    cuts.forEach(edit -> all.add(new Piece(edit)));
    all.sort(
        Comparator.comparingInt((Piece piece) -> piece.edit.offset())
            .thenComparingInt(piece -> piece.edit.length()));
    return apart(all);
  }

  private Optional<Span> emptiedBody(EObject parent) {
    if (!(StateEdits.isState(parent) || parent instanceof Junction)
        || !gone.containsAll(parent.eContents())) {
      return Optional.empty();
    }
    return Braces.of(parent)
        .filter(braces -> !lines.startsLine(braces.open()))
        .map(braces -> new Span(lines.skipSpaceBack(braces.open()), braces.close() + 1))
        .filter(body -> lines.commentsIn(body).isEmpty());
  }

  /** Where two edits would take out the same characters, the first does. */
  private static List<Piece> apart(List<Piece> sorted) {
    List<Piece> result = new ArrayList<>();
    int done = 0;
    for (Piece piece : sorted) {
      Span rest = new Span(Math.max(done, piece.edit.offset()), Math.max(done, piece.edit.end()));
      if (!piece.respells || piece.edit.offset() >= done) {
        result.add(
            new Piece(
                rest.replacedBy(piece.edit.text()), piece.respells, piece.start, piece.fragments));
        done = rest.end();
      }
    }
    return result;
  }

  private static void collect(EObject parent, List<Span> inserted, List<EObject> subjects) {
    for (EObject child : parent.eContents()) {
      Span span = Span.of(child);
      if (inserted.stream().anyMatch(part -> part.holds(span.start()))) {
        subjects.add(child);
      } else if (inserted.stream().anyMatch(part -> span.holds(part.start()))) {
        collect(child, inserted, subjects);
      }
    }
  }
}
