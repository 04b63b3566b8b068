package org.covey.language.assist;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.language.formula.FormulaParser;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.model.Block;
import org.covey.language.model.Call;
import org.covey.language.model.Chart;
import org.covey.language.model.Claim;
import org.covey.language.model.Column;
import org.covey.language.model.Data;
import org.covey.language.model.Event;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.model.Literal;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Table;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.names.Components;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.names.ReferenceRoles;
import org.covey.language.syntax.FormulaRegions;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;
import org.eclipse.xtext.EcoreUtil2;

/** Proposes what may be written at a place in any text. */
public final class Completion {
  private final CompletionSite gap;
  private final int offset;
  private final int length;
  private final String typed;
  private final Map<String, Proposal> proposals = new LinkedHashMap<>();

  private Completion(CompletionSite gap, int offset, int length, String typed) {
    this.gap = gap;
    this.offset = offset;
    this.length = length;
    this.typed = typed.toLowerCase(Locale.ROOT);
  }

  /** What starts with the word before the offset, in any letter case; the likeliest first. */
  public static List<Proposal> at(String text, int offset) {
    return at("", text, offset);
  }

  /** The same in a file, which may import others. */
  public static List<Proposal> at(String file, String text, int offset) {
    List<TextToken> before = new ArrayList<>(TextToken.scan(text.substring(0, offset)));
    TextToken last = before.isEmpty() ? null : before.get(before.size() - 1);
    int start = offset;
    int end = offset;
    if (last != null && last.end() == offset && last.kind() != TextToken.Kind.SIGN) {
      if (!last.isName()) {
        return List.of();
      }
      start = last.offset();
      end =
          start
              + TextToken.scan(text.substring(start).lines().findFirst().orElseThrow())
                  .get(0)
                  .text()
                  .length();
      // An open quotation runs to the end of its line, which is not all the name's.
      end = last.kind() == TextToken.Kind.QUOTED && text.charAt(end - 1) != '\'' ? offset : end;
      before.remove(before.size() - 1);
    }
    String typed = text.substring(start, offset).replaceAll("^'|'$", "");
    Completion completion =
        new Completion(
            CompletionSite.in(file, text, before, start, end), start, end - start, typed);
    Optional<FormulaRegions.Region> formula = FormulaRegions.formulaAt(text, start);
    if (formula.isPresent()) {
      completion.inFormula(text.substring(formula.get().start(), start));
    } else {
      completion.propose(ExpectedTokens.after(text.substring(0, start)));
    }
    return List.copyOf(completion.proposals.values());
  }

  private void inFormula(String start) {
    if (!gap.qualifier().isEmpty()) {
      members();
      return;
    }
    List<FormulaParser.Reading> readings =
        FormulaParser.readStart(start, gap.within(RequirementClause.class).isPresent());
    boolean takesName = readings.stream().anyMatch(FormulaParser.Reading::expectsOperand);
    if (takesName && !start.isBlank()) {
      signals(start);
    }
    readings.stream()
        .flatMap(reading -> reading.expected().stream())
        .forEach(phrase -> offer(phrase + " ", phrase, "keyword"));
    if (takesName) {
      signals(start);
      visible(Namespace.FUNCTION);
      functions(Completion::fitsFormulas);
    }
  }

  /** Whatever has a value anywhere in the model, by as much of its path as it needs. */
  private void signals(String start) {
    List<TextToken> tokens = TextToken.scan(start.replaceFirst("\\s*[=!]?=\\s*$", ""));
    if (!tokens.isEmpty() && start.stripTrailing().endsWith("=")) {
      List<String> compared = List.of(Spelling.unquote(tokens.get(tokens.size() - 1).text()));
      gap.names().find(gap.context(), Namespace.VALUE, compared).found().stream()
          .flatMap(variable -> gap.names().labelsOf(variable).stream())
          .forEach(this::offer);
    }
    for (Named element : gap.names().declarations()) {
      if (element instanceof Literal || !matches(element.getName())) {
        continue;
      }
      List<String> full = Paths.segments(element);
      for (int first = full.size() - 1; first >= 0; first--) {
        List<String> path = full.subList(first, full.size());
        if (gap.names()
            .find(gap.context(), Namespace.VALUE, path)
            .candidates()
            .equals(List.of(element))) {
          add(Spelling.quotePath(path), String.join(".", path), Descriptions.kindOf(element));
          break;
        }
      }
    }
  }

  private static boolean fitsFormulas(BuiltinNames.Entry function) {
    return switch (function.site()) {
      case ANYWHERE ->
          !Set.of("send", "print", "cover", "coverIntervals").contains(function.name());
      case STATE -> function.name().equals("duration");
      case BLOCK -> false;
      case CLAIM -> true;
    };
  }

  private void propose(ExpectedTokens expected) {
    if (!gap.qualifier().isEmpty()) {
      members();
      return;
    }
    if (expected.has("Transition.target")) {
      vertices();
    } else if (expected.has("TransitionLabel.triggers", "StateAction.triggers")) {
      visible(Namespace.EVENT);
      functions(entry -> ReferenceRoles.TEMPORAL.contains(entry.name()));
    } else if (expected.has("TypeSpec.name")) {
      visible(Namespace.TYPE);
      BuiltinNames.types().keySet().forEach(type -> offer(type, type, "type"));
    } else if (expected.has("RowGroup.variable")) {
      visible(Namespace.VALUE);
    } else if (expected.has("Instance.component")) {
      gap.within(Model.class).stream()
          .flatMap(model -> Hierarchy.members(model, ImportClause.class).stream())
          .map(Components::nameOf)
          .forEach(name -> offer(Spelling.quote(name) + "(", name, "component"));
    } else if (expected.has("Argument.name") && !gap.parameters().isEmpty()) {
      gap.parameters()
          .forEach(
              each ->
                  offer(
                      Spelling.quote(each.getName()) + ": ",
                      each.getName(),
                      Descriptions.kindOf(each)));
      return;
    } else if (expected.has("Marks.marks")) {
      gap.within(Table.class).ifPresent(table -> table.getColumns().forEach(this::offer));
    } else if (expected.has("Reference.path")) {
      references();
    }
    if (!(gap.context() instanceof Reference reference)
        || ReferenceRoles.namespaceOf(reference) == Namespace.VALUE) {
      expected.keywords().stream()
          .filter(keyword -> !keyword.equals("in"))
          .flatMap(
              keyword ->
                  keyword.equals("invariant")
                      ? Stream.of("define", keyword, "requirement")
                      : Stream.of(keyword))
          .forEach(keyword -> offer(keyword, keyword, "keyword"));
    }
  }

  private void references() {
    Namespace namespace =
        gap.context() instanceof Reference reference
            ? ReferenceRoles.namespaceOf(reference)
            : Namespace.VALUE;
    if (namespace == Namespace.VERTEX) {
      vertices();
      return;
    } else if (namespace == Namespace.TAGGED) {
      vertices();
      gap.names().declarations().stream().filter(Column.class::isInstance).forEach(this::offer);
      return;
    } else if (gap.within(Claim.class).isPresent()) {
      gap.names().declarations().stream()
          .filter(each -> each instanceof Event event && event.isInput())
          .forEach(this::offer);
    }
    gap.expectedLabels().forEach(this::offer);
    visible(namespace);
    if (namespace == Namespace.EVENT
        && gap.within(Call.class).filter(call -> !"send".equals(call.getFunction())).isPresent()) {
      BuiltinNames.UNITS.forEach(unit -> offer(unit, unit, "unit"));
    } else if (namespace == Namespace.VALUE) {
      visible(Namespace.FUNCTION);
      functions(this::fitsHere);
    }
  }

  private boolean fitsHere(BuiltinNames.Entry function) {
    return switch (function.site()) {
      case ANYWHERE -> true;
      case STATE -> gap.within(Chart.class).isPresent();
      case BLOCK -> gap.within(Block.class).isPresent() || gap.within(Instance.class).isPresent();
      case CLAIM -> gap.within(Claim.class).isPresent();
    };
  }

  private void members() {
    for (Namespace namespace : List.of(Namespace.VERTEX, Namespace.TYPE, Namespace.VALUE)) {
      for (Named owner : gap.names().find(gap.context(), namespace, gap.qualifier()).candidates()) {
        gap.names().labelsOf(owner).forEach(this::offer);
        gap.names().membersOf(owner).forEach(this::offer);
        owner.eContents().stream()
            .filter(
                member ->
                    member instanceof Vertex
                        || (!(gap.context() instanceof Transition)
                            && (member instanceof Data || member instanceof Event)))
            .forEach(member -> offer((Named) member));
      }
    }
  }

  private void vertices() {
    Optional<Chart> chart = gap.within(Chart.class);
    for (Named element : gap.names().declarations()) {
      if (element instanceof Vertex vertex
          && !(element instanceof Flow)
          && !(element instanceof Chart)
          && chart
              .map(own -> own == EcoreUtil2.getContainerOfType(vertex, Chart.class))
              .orElse(true)
          && matches(element.getName())) {
        List<String> path = gap.names().shortestPath(gap.context(), vertex);
        add(Spelling.quotePath(path), String.join(".", path), Descriptions.kindOf(element));
      }
    }
  }

  private void visible(Namespace namespace) {
    gap.names().visibleFrom(gap.context(), namespace).forEach(this::offer);
  }

  private void functions(Predicate<BuiltinNames.Entry> fits) {
    BuiltinNames.functions().stream()
        .filter(fits)
        .forEach(entry -> offer(entry.name() + "(", entry.signature(), entry.help()));
  }

  private void offer(Named element) {
    String name = element.getName();
    if (name != null && !CompletionSite.isStandIn(element)) {
      String written =
          element instanceof Column ? Spelling.quoteColumn(name) : Spelling.quote(name);
      offer(
          element instanceof Function || element instanceof Flow ? written + "(" : written,
          name,
          Descriptions.kindOf(element));
    }
  }

  private void offer(String text, String label, String detail) {
    if (matches(label)) {
      add(text, label, detail);
    }
  }

  private boolean matches(String name) {
    return name.toLowerCase(Locale.ROOT).startsWith(typed);
  }

  private void add(String text, String label, String detail) {
    proposals.putIfAbsent(text, new Proposal(offset, length, text, label, detail));
  }
}
