package org.covey.language.edit;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.language.model.Composite;
import org.covey.language.model.Container;
import org.covey.language.model.Flow;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Period;
import org.covey.language.model.Transition;
import org.covey.language.names.Hierarchy;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Adds, changes, renames and deletes the things that have a name. */
public final class DeclarationEdits {
  private DeclarationEdits() {}

  public static Change add(Source source, Container owner, SymbolText symbol) {
    check(symbol, owner);
    return new EditDraft(source).insert(symbol.kind().section().in(owner), symbol.text()).finish();
  }

  /** Changes any of a declaration's parts; its uses follow a new name. */
  public static Change change(Source source, Named element, SymbolText symbol) {
    check(symbol, element.eContainer());
    SymbolText old = SymbolText.of(source, element);
    Span whole = Span.of(element);
    Span name = Span.of(source.locationOfName(element));
    EditDraft draft = new EditDraft(source);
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
    return new EditDraft(source).rename(element, name).finish();
  }

  public static Change moveTo(Source source, Member member, Container owner) {
    if (owner.equals(member.eContainer())) {
      return Change.none(source);
    }
    return new EditDraft(source).move(member, MemberOrder.of(member).in(owner)).finish();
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
    EditDraft draft = new EditDraft(source);
    outermost(doomed).forEach(draft::remove);
    return draft.finish();
  }

  public static Change addChart(Source source, String name) {
    return addBody(source, source.model(), MemberOrder.BODY, "chart ", name, " {\n}");
  }

  public static Change addTable(Source source, String name) {
    return addBody(source, source.model(), MemberOrder.BODY, "table ", name, " {\n}");
  }

  public static Change addFunction(Source source, Container owner, String name) {
    return addBody(source, owner, MemberOrder.FUNCTIONS, "function ", name, "() {\n}");
  }

  public static Change addFlow(Source source, Composite owner, String name) {
    return addBody(source, owner, MemberOrder.FUNCTIONS, "flow ", name, "() {\n}");
  }

  /** A graphical function's name, parameters and result. */
  public static String signatureOf(Source source, Flow flow) {
    return Spelling.quote(flow.getName())
        + flow.getParameters().stream()
            .map(source::textOf)
            .collect(Collectors.joining(", ", "(", ")"))
        + (flow.getResult() == null ? "" : " -> " + source.textOf(flow.getResult()));
  }

  public static Change setSignature(Source source, Flow flow, String signature) {
    Source typed = Fragments.inChart("flow " + signature + "\n{}");
    Flow parsed =
        Fragments.single(Fragments.membersOfChart(typed), Flow.class, "name(x: type) -> y: type");
    String rest = signatureOf(typed, parsed).substring(Spelling.quote(parsed.getName()).length());
    Span old =
        new Span(Span.of(source.locationOfName(flow)).end(), Braces.of(flow).orElseThrow().open());
    return new EditDraft(source).replace(old, rest + " ").rename(flow, parsed.getName()).finish();
  }

  private static Change addBody(
      Source source,
      Container owner,
      MemberOrder section,
      String keyword,
      String name,
      String rest) {
    Fragments.checkName(name);
    return new EditDraft(source)
        .insert(section.in(owner), keyword + Spelling.quote(name) + rest)
        .finish();
  }

  /** Rewrites a function or a task from its keyword on; calls follow a new name. */
  public static Change setFunction(Source source, Named element, String text) {
    Source typed = Fragments.parse(text.strip());
    String noun = element.eClass().getName().toLowerCase(Locale.ROOT);
    Named parsed =
        (Named)
            Fragments.single(
                typed.model().getMembers(), element.eClass().getInstanceClass(), "one " + noun);
    String rest = typed.text().substring(Span.of(typed.locationOfName(parsed)).end());
    Span old = new Span(Span.of(source.locationOfName(element)).end(), Span.of(element).end());
    return new EditDraft(source).replace(old, rest).rename(element, parsed.getName()).finish();
  }

  /** Sets the seconds per step; an empty text takes the period out. */
  public static Change setPeriod(Source source, String seconds) {
    Optional<Period> old = Hierarchy.members(source.model(), Period.class).stream().findFirst();
    EditDraft draft = new EditDraft(source);
    if (seconds.isBlank()) {
      old.ifPresent(draft::remove);
      return draft.finish();
    }
    String text = "period " + seconds.strip();
    Fragments.single(text, Period.class, "a number");
    return old.map(
            period ->
                draft.replace(
                    Span.of(source.locationOf(period, ModelPackage.Literals.PERIOD__SECONDS)),
                    seconds.strip()))
        .orElseGet(() -> draft.insert(MemberOrder.PERIOD.in(source.model()), text))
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

  private static void check(SymbolText symbol, EObject owner) {
    Fragments.checkName(symbol.name());
    SymbolKind kind = symbol.kind();
    if (kind.isBlock() && !(owner instanceof Model)) {
      throw new EditRefusal("A block belongs to the model, not to a chart.");
    } else if (kind.isBlock() && symbol.value().isEmpty()) {
      throw new EditRefusal("A block needs an equation.");
    } else if (kind.isEvent() && !symbol.type().isEmpty()) {
      throw new EditRefusal("An event has no type.");
    } else if (!kind.isEvent() && symbol.type().isEmpty() && symbol.value().isEmpty()) {
      throw new EditRefusal("Give " + Spelling.quote(symbol.name()) + " a type or a value.");
    }
    Fragments.single(symbol.text(), Named.class, "one type and one value");
  }
}
