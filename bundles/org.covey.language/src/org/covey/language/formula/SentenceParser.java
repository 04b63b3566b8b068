package org.covey.language.formula;

import java.util.List;
import java.util.Map;
import org.covey.language.model.Expression;
import org.covey.language.model.ModelFactory;
import org.covey.language.model.ScopeKind;
import org.covey.language.model.Sentence;
import org.covey.language.model.TimingKind;
import org.covey.language.syntax.FormulaWords;
import org.covey.language.syntax.TextToken;

/** Reads a sentence of FRETish: a scope, conditions, a component, a timing and a response. */
final class SentenceParser {
  private static final List<String> IN = List.of("in", "during", "when in", "if in");
  private static final List<Map.Entry<String, TimingKind>> TIMINGS =
      List.of(
          Map.entry("immediately", TimingKind.IMMEDIATELY),
          Map.entry("always", TimingKind.ALWAYS),
          Map.entry("never", TimingKind.NEVER),
          Map.entry("within", TimingKind.WITHIN),
          Map.entry("for", TimingKind.FOR),
          Map.entry("after", TimingKind.AFTER),
          Map.entry("until", TimingKind.UNTIL),
          Map.entry("before", TimingKind.BEFORE),
          Map.entry("at the next timepoint", TimingKind.NEXT),
          Map.entry("eventually", TimingKind.EVENTUALLY),
          Map.entry("finally", TimingKind.FINALLY),
          Map.entry("initially", TimingKind.IMMEDIATELY),
          Map.entry("at the first timepoint", TimingKind.IMMEDIATELY),
          Map.entry("at the same timepoint", TimingKind.IMMEDIATELY),
          Map.entry("at the last timepoint", TimingKind.FINALLY));

  private final FormulaTokens in;
  private final ConditionParser conditions;
  private final Sentence sentence = ModelFactory.eINSTANCE.createSentence();

  SentenceParser(FormulaTokens in) {
    this.in = in;
    conditions = new ConditionParser(in, true);
  }

  Sentence read() {
    TextToken first = in.peek(0);
    scope();
    conditions();
    component();
    in.accept(",");
    if (in.word(0).equals("with")) {
      throw in.fault(in.peek(0), "a requirement with a probability cannot be judged on runs");
    }
    timing();
    in.accept(",");
    if (!in.accept("satisfy")) {
      boolean hasTiming = !in.keywords.get(in.keywords.size() - 1).text().equalsIgnoreCase("shall");
      throw in.missing(hasTiming ? "'satisfy'" : "a timing, such as always, or 'satisfy'");
    }
    sentence.setResponse(conditions.expression());
    in.accept(".");
    return in.placed(sentence, first);
  }

  private void scope() {
    ScopeKind scope = scopeWords();
    sentence.setScope(scope);
    if (scope == ScopeKind.EVERYWHERE) {
      return;
    }
    boolean modeLeads =
        in.word(0).equals("mode")
            && conditions.isName(1)
            && !FormulaWords.followsOperand(in.word(1))
            && !in.word(1).equals("if")
            && !in.word(2).equals("shall")
            && in.accept("mode");
    sentence.setMode(conditions.expression());
    if (!modeLeads && !in.word(1).equals("shall")) {
      in.accept("mode");
    }
    in.accept(",");
  }

  private ScopeKind scopeWords() {
    if (in.word(1).equals("shall")) {
      return ScopeKind.EVERYWHERE;
    } else if (in.accept("only")) {
      if (in.accept("after")) {
        return ScopeKind.ONLY_AFTER;
      } else if (in.accept("before")) {
        return ScopeKind.ONLY_BEFORE;
      }
      return inside(ScopeKind.ONLY_IN, "in, while, after or before");
    } else if (in.accept("except")) {
      return inside(ScopeKind.NOT_IN, "in or while");
    } else if (acceptScope(List.of("when not in", "if not in", "unless in"))) {
      return ScopeKind.NOT_IN;
    } else if (acceptScope(IN) || in.accept("while")) {
      return ScopeKind.IN;
    } else if (in.accept("after")) {
      return ScopeKind.AFTER;
    }
    return in.accept("before") ? ScopeKind.BEFORE : ScopeKind.EVERYWHERE;
  }

  private ScopeKind inside(ScopeKind scope, String words) {
    if (in.acceptAny(IN).isEmpty() && !in.accept("while")) {
      throw in.missing(words);
    }
    return scope;
  }

  /** In {@code when in(State)}, a condition starts with a call. */
  private boolean acceptScope(List<String> phrases) {
    for (String phrase : phrases) {
      int words = phrase.split(" ", -1).length;
      if ((words == 1 || !in.word(words).equals("(")) && in.accept(phrase)) {
        return true;
      }
    }
    return false;
  }

  /** As in FRET, they join from left to right, and the last qualifier says when they trigger. */
  private void conditions() {
    TextToken first = in.peek(0);
    String joint = in.accept("and") ? "and" : "";
    while (true) {
      TextToken start = in.peek(0);
      String qualifier = in.acceptAny(FormulaWords.QUALIFIERS).orElse(null);
      if (qualifier == null) {
        if (!joint.isEmpty()) {
          throw in.missing("upon, whenever, when or if");
        }
        return;
      }
      Expression condition = conditions.expression();
      boolean isFalse = !in.accept("is true") && in.accept("is false");
      if (isFalse != qualifier.equals("unless")) {
        condition = conditions.unary("!", condition, start);
      }
      Expression earlier = sentence.getCondition();
      String operator = joint.equals("or") ? "||" : "&&";
      sentence.setCondition(
          earlier == null ? condition : conditions.binary(earlier, operator, condition, first));
      sentence.setHolding(qualifier.equals("whenever"));
      in.accept(",");
      joint = in.acceptAny(List.of("and", "or")).orElse("");
    }
  }

  private void component() {
    boolean shallLeads = in.word(0).equals("shall") && in.accept("shall");
    boolean hasArticle = in.accept("the");
    if (!conditions.isName(0) || in.word(0).equals("shall")) {
      throw in.missing("the component, as in 'the controller shall',");
    }
    do {
      in.next();
    } while ((conditions.isName(1) && (in.accept(".") || in.accept("-")))
        || (hasArticle && !shallLeads && isFurtherWord()));
    if (!shallLeads) {
      in.expect("shall");
    }
  }

  private boolean isFurtherWord() {
    return in.peek(0).kind() == TextToken.Kind.NUMBER
        || (in.peek(0).isName() && !FormulaWords.isKeyword(in.word(0)) && in.has("shall"));
  }

  private void timing() {
    TimingKind timing =
        TIMINGS.stream()
            .filter(entry -> in.accept(entry.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(TimingKind.EVENTUALLY);
    sentence.setTiming(timing);
    switch (timing) {
      case WITHIN, FOR, AFTER -> sentence.setBound(conditions.amount(true));
      case UNTIL, BEFORE -> sentence.setStop(conditions.expression());
      case EVENTUALLY, IMMEDIATELY, NEXT, FINALLY, ALWAYS, NEVER -> {}
    }
  }
}
