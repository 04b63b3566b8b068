package org.covey.language.edit;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.language.Source;
import org.covey.language.model.Container;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.model.Period;
import org.covey.language.model.Transition;
import org.covey.language.names.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Adds, changes, renames and deletes the things that have a name. */
public final class Declarations {
  private Declarations() {}

  public static Change add(Source source, Container owner, Symbol symbol) {
    check(symbol, owner);
    return new Draft(source).insert(symbol.kind().section().in(owner), symbol.text()).finish();
  }

  /** Changes any of a declaration's parts; its uses follow a new name. */
  public static Change change(Source source, Named element, Symbol symbol) {
    check(symbol, element.eContainer());
    Symbol old = Symbol.of(source, element);
    Span whole = Span.of(element);
    Span name = Span.of(source.locationOfName(element));
    Draft draft = new Draft(source);
    if (symbol.kind() != old.kind()) {
      draft.replace(new Span(whole.start(), name.start()), symbol.kind().keywords() + " ");
    }
    if (!symbol.tail().equals(old.tail())) {
      draft.replace(new Span(name.end(), whole.end()), symbol.tail());
    }
    return draft.rename(element, symbol.name()).finish();
  }

  /** Renames anything that is declared; the name is given without quotes. */
  public static Change rename(Source source, Named element, String name) {
    return new Draft(source).rename(element, name).finish();
  }

  public static Change moveTo(Source source, Member member, Container owner) {
    if (owner.equals(member.eContainer())) {
      return Change.none(source);
    }
    return new Draft(source).move(member, Section.of(member).in(owner)).finish();
  }

  /** Deletes members, and the transitions that end in them. Refused while one is still used. */
  public static Change delete(Source source, Collection<? extends EObject> members) {
    Set<EObject> doomed = new LinkedHashSet<>(members);
    for (Transition transition :
        EcoreUtil2.getAllContentsOfType(source.model(), Transition.class)) {
      if (isWithin(transition.getTarget(), doomed)) {
        doomed.add(transition);
      }
    }
    Draft draft = new Draft(source);
    outermost(doomed).forEach(draft::remove);
    return draft.finish();
  }

  public static Change addChart(Source source, String name) {
    return addBody(source, source.model(), Section.BODY, "chart ", name, " {\n}");
  }

  public static Change addTable(Source source, String name) {
    return addBody(source, source.model(), Section.BODY, "table ", name, " {\n}");
  }

  public static Change addFunction(Source source, Container owner, String name) {
    return addBody(source, owner, Section.FUNCTIONS, "function ", name, "() {\n}");
  }

  private static Change addBody(
      Source source, Container owner, Section section, String keyword, String name, String rest) {
    Fragments.checkName(name);
    return new Draft(source)
        .insert(section.in(owner), keyword + Spelling.quote(name) + rest)
        .finish();
  }

  /** Rewrites a function from its keyword on; its calls follow a new name. */
  public static Change setFunction(Source source, Function function, String text) {
    Source typed = Fragments.inChart(text.strip());
    Function parsed =
        Fragments.single(Fragments.membersOfChart(typed), Function.class, "one function");
    String rest =
        typed
            .text()
            .substring(Span.of(typed.locationOfName(parsed)).end(), typed.text().lastIndexOf('\n'));
    Span old = new Span(Span.of(source.locationOfName(function)).end(), Span.of(function).end());
    return new Draft(source).replace(old, rest).rename(function, parsed.getName()).finish();
  }

  /** Sets the seconds per step; an empty text takes the period out. */
  public static Change setPeriod(Source source, String seconds) {
    Optional<Member> old =
        source.model().getMembers().stream().filter(Period.class::isInstance).findFirst();
    Draft draft = new Draft(source);
    if (seconds.isBlank()) {
      old.ifPresent(draft::remove);
      return draft.finish();
    }
    String text = "period " + seconds.strip();
    Fragments.single(Fragments.parse("", text).model().getMembers(), Period.class, "a number");
    return old.map(period -> draft.replace(period, text))
        .orElseGet(() -> draft.insert(Section.PERIOD.in(source.model()), text))
        .finish();
  }

  static boolean isWithin(@Nullable EObject element, Set<? extends EObject> roots) {
    return element != null && (roots.contains(element) || isWithin(element.eContainer(), roots));
  }

  /** Those that are not inside another, in the order of the text. */
  static <T extends EObject> List<T> outermost(Collection<T> elements) {
    Set<T> all = new HashSet<>(elements);
    return all.stream()
        .filter(element -> !isWithin(element.eContainer(), all))
        .sorted(Comparator.comparingInt(element -> Span.of(element).start()))
        .toList();
  }

  private static void check(Symbol symbol, EObject owner) {
    Fragments.checkName(symbol.name());
    SymbolKind kind = symbol.kind();
    if (kind.isBlock() && !(owner instanceof Model)) {
      throw new Refusal("A block belongs to the model, not to a chart.");
    } else if (kind.isBlock() && symbol.value().isEmpty()) {
      throw new Refusal("A block needs an equation.");
    } else if (kind.isEvent() && !symbol.type().isEmpty()) {
      throw new Refusal("An event has no type.");
    } else if (!kind.isEvent() && symbol.type().isEmpty() && symbol.value().isEmpty()) {
      throw new Refusal("Give " + Spelling.quote(symbol.name()) + " a type or a value.");
    }
    Fragments.single(
        Fragments.parse("", symbol.text()).model().getMembers(),
        Named.class,
        "one type and one value");
  }
}
