package org.covey.language.edit;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Tagged;
import org.covey.language.model.Tagging;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/**
 * Links an element to requirements: by tags on the element if the text has it, and otherwise by a
 * {@code tag} line.
 *
 * @param holder a model, or the file beside one
 * @param element the subject, if it is in the holder
 */
public record LinkEdits(Source holder, TagSubject subject, Optional<Tagged> element) {
  /** The requirements that it is linked to, in either way. */
  public Set<String> linked() {
    return Stream.concat(element.stream(), lines().stream())
        .flatMap(each -> each.getTags().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private List<Tagging> lines() {
    EditRefusal.ifBroken(holder);
    return EcoreUtil2.typeSelect(holder.model().getMembers(), Tagging.class).stream()
        .filter(subject::isNamedBy)
        .toList();
  }

  /** The edits after which it is linked to just these. */
  public List<TextEdit> linkTo(Set<String> wanted) {
    List<String> added = List.copyOf(Sets.difference(wanted, linked()));
    TextLines text = new TextLines(holder.text());
    List<TextEdit> edits = new ArrayList<>();
    for (Tagging line : lines()) {
      List<String> kept = line.getTags().stream().filter(wanted::contains).toList();
      Span span = Span.of(line);
      if (kept.isEmpty()) {
        edits.add(text.removal(span));
      } else if (kept.size() < line.getTags().size()) {
        int start =
            NodeModelUtils.findNodesForFeature(line, ModelPackage.Literals.TAGGED__TAGS)
                .get(0)
                .getOffset();
        edits.add(new TextEdit(start, span.end() - start, Spelling.quoteTags(kept).strip()));
      }
    }
    if (element.isPresent()) {
      String typed =
          Stream.concat(element.get().getTags().stream().filter(wanted::contains), added.stream())
              .map(Spelling::quote)
              .collect(Collectors.joining(", "));
      edits.addAll(TagEdits.set(holder, element.get(), typed).edits());
    } else if (!added.isEmpty()) {
      edits.add(text.appending("tag " + subject.written() + Spelling.quoteTags(added)));
    }
    edits.sort(Comparator.comparingInt(TextEdit::offset));
    return edits;
  }
}
