package org.covey.language.spec;

import static org.covey.core.machine.Temporal.Atom.FALSE;
import static org.covey.core.machine.Temporal.Atom.TRUE;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.monitor.MonitorCode;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Purity;
import org.covey.language.model.Binary;
import org.covey.language.model.Definition;
import org.covey.language.model.Expression;
import org.covey.language.model.Literal;
import org.covey.language.model.Reference;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.ScopeKind;
import org.covey.language.model.Sentence;
import org.covey.language.model.Setting;
import org.covey.language.model.StringLiteral;
import org.covey.language.model.Timed;
import org.covey.language.model.TimingKind;
import org.covey.language.syntax.TextToken;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Lowers requirements, and joins what several files say of one. */
final class RequirementLowering {
  /**
   * A formula, with what tells whether a run puts it to the test.
   *
   * @param idle the formula with its demands made false, so that it fails where one is made
   * @param cause the conditions of its implications
   */
  private record Demands(Temporal formula, Temporal idle, Temporal cause) {}

  private final Lowering lowering;
  private final Timebase time;
  private final Map<String, Requirement> byName = new LinkedHashMap<>();

  RequirementLowering(Timebase time) {
    this.time = time;
    lowering = time.lowering();
  }

  Collection<Requirement> all() {
    return byName.values();
  }

  void add(RequirementClause written, FormulaLowering formulas) {
    Requirement requirement =
        new Requirement(
            written.getName(),
            Objects.requireNonNullElse(written.getText(), ""),
            TextToken.oneLine(Objects.requireNonNullElse(written.getFormula(), "")),
            lowering.source().locationOfName(written),
            attributesOf(written),
            Optional.ofNullable(written.getCondition()).map(tree -> property(tree, formulas)));
    if (requirement.isFormal()) {
      // Only building the monitor tells whether it stays small.
      RequirementMonitor.ofLog(requirement, time.rowLength());
    }
    byName.merge(requirement.name(), requirement, this::joined);
  }

  private Map<String, String> attributesOf(RequirementClause written) {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (Setting setting : written.getSettings()) {
      if (!(setting.getValue() instanceof StringLiteral value)) {
        throw lowering.reject(
            setting, "an attribute has a text, as in " + setting.getName() + " = \"B\"");
      } else if (attributes.put(setting.getName(), value.getValue()) != null) {
        throw lowering.reject(setting, setting.getName() + " is given twice");
      }
    }
    return attributes;
  }

  /** One file may have a requirement's text, and another its formula. */
  private Requirement joined(Requirement first, Requirement second) {
    String name = first.name();
    boolean bothFormal = first.isFormal() && second.isFormal();
    if (first.at().file().equals(second.at().file())) {
      String message = "'%s' is already declared on line %d; rename one";
      throw lowering.report().reject(second.at(), message.formatted(name, first.at().line()));
    } else if (bothFormal && !first.formula().equals(second.formula())) {
      String message = "'%s' has another formula at %s; keep one";
      throw lowering.report().reject(second.at(), message.formatted(name, first.at()));
    } else if (!first.text().isEmpty()
        && !second.text().isEmpty()
        && !first.text().equals(second.text())) {
      String message = "'%s' has another text at %s, which is the one that is used";
      lowering.report().warn(second.at(), message.formatted(name, first.at()));
    }
    Requirement formal = second.isFormal() && !bothFormal ? second : first;
    Map<String, String> attributes = new LinkedHashMap<>(first.attributes());
    second.attributes().forEach(attributes::putIfAbsent);
    String text = first.text().isEmpty() ? second.text() : first.text();
    return new Requirement(
        name, text, formal.formula(), formal.at(), attributes, formal.property());
  }

  private TemporalProperty property(Expression written, FormulaLowering formulas) {
    Demands demands;
    if (written instanceof Sentence sentence) {
      demands = sentence(sentence, formulas);
    } else {
      demands = demands(written, formulas);
      warnOfLikelySlips(written, demands.formula);
    }
    MonitorCode operators = formulas.code();
    demands
        .formula
        .atoms()
        .forEach(atom -> Purity.require(atom.value(), "a requirement", lowering));
    Purity.require(operators.prepare(), "a requirement", lowering);
    return new TemporalProperty(
        demands.formula,
        demands.idle,
        demands.cause,
        formulas.previous().start(),
        Claims.afterStep(formulas.previous(), operators),
        Map.of());
  }

  private void warnOfLikelySlips(Expression written, Temporal formula) {
    if (!formula.looksAhead()) {
      lowering.warn(
          written, "this is judged at the first step alone; for every step, write always (...)");
    } else if (written instanceof Binary e
        && e.getLeft() instanceof Timed timed
        && timed.getOperator().equals("always")
        && EcoreUtil2.eAllOfType(e.getRight(), Timed.class).stream()
            .noneMatch(t -> t.getOperator().equals("always"))
        && !lowering.source().textOf(timed).endsWith(")")) {
      lowering.warn(
          timed,
          "always takes only this, and not what follows; add brackets to say which is meant");
    }
  }

  private Demands demands(Expression written, FormulaLowering formulas) {
    Optional<Definition> definition = formulas.definitionOf(written);
    if (definition.isPresent()) {
      return formulas.expanded(definition.get(), written, body -> demands(body, formulas));
    } else if (written instanceof Timed timed && timed.getOperator().equals("always")) {
      TimeWindow window = formulas.windowOf(timed);
      Demands inner = demands(timed.getRight(), formulas);
      return new Demands(
          Temporal.always(window, inner.formula), Temporal.always(window, inner.idle), inner.cause);
    } else if (written instanceof Binary e && e.getOperator().equals("=>")) {
      Temporal cause = formulas.formula(e.getLeft());
      Demands effect = demands(e.getRight(), formulas);
      return new Demands(
          Temporal.implies(cause, effect.formula),
          Temporal.implies(cause, effect.idle),
          effect.idle.looksAhead() ? cause : Temporal.and(cause, effect.cause));
    } else if (written instanceof Binary e && Set.of("&&", "&").contains(e.getOperator())) {
      Demands left = demands(e.getLeft(), formulas);
      Demands right = demands(e.getRight(), formulas);
      return new Demands(
          Temporal.and(left.formula, right.formula),
          Temporal.and(left.idle, right.idle),
          Temporal.or(left.cause, right.cause));
    }
    return new Demands(formulas.formula(written), FALSE, TRUE);
  }

  private Demands sentence(Sentence written, FormulaLowering formulas) {
    ScopeKind scope = written.getScope();
    Temporal inScope = SentenceMeaning.scope(scope, mode(written.getMode(), formulas));
    formulas.restrictTo(inScope);
    Temporal condition =
        written.getCondition() == null ? null : formulas.formula(written.getCondition());
    SentenceMeaning meaning =
        new SentenceMeaning(
            inScope,
            Set.of(ScopeKind.ONLY_IN, ScopeKind.ONLY_AFTER, ScopeKind.ONLY_BEFORE).contains(scope),
            condition,
            written.isHolding(),
            written.getTiming(),
            written.getBound() == null
                ? TimeWindow.ALL
                : time.window(null, time.ticksUnlessStated(written.getBound()), true),
            written.getStop() == null ? FALSE : formulas.formula(written.getStop()));
    Demands response = demands(written.getResponse(), formulas);
    Temporal formula = meaning.formula(response.formula);
    Temporal cause = condition == null ? TRUE : condition;
    if (response.idle.equals(FALSE) || !meaning.asksOfEachStep()) {
      return new Demands(formula, meaning.atTriggers(FALSE), cause);
    }
    boolean isAtTrigger = written.getTiming() == TimingKind.IMMEDIATELY;
    return new Demands(
        formula,
        meaning.formula(response.idle),
        isAtTrigger ? Temporal.and(cause, response.cause) : response.cause);
  }

  private Temporal mode(@Nullable Expression written, FormulaLowering formulas) {
    if (written instanceof Reference name
        && lowering.names().resolve(name).found().orElse(null) instanceof Literal label) {
      throw lowering.reject(
          written,
          "a mode is a bool or a state; for a label, write 'while VARIABLE == %s'"
              .formatted(label.getName()));
    }
    Temporal mode = written == null ? TRUE : formulas.formula(written);
    if (written != null && mode.looksAhead()) {
      throw lowering.reject(written, "a scope cannot depend on later steps");
    }
    return mode;
  }
}
