package org.covey.language.assist;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.language.syntax.FormulaRegions;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.ide.editor.contentassist.ContentAssistContext;
import org.eclipse.xtext.ide.editor.contentassist.antlr.ContentAssistContextFactory;
import org.eclipse.xtext.util.TextRegion;

/**
 * What the grammar allows after a text.
 *
 * @param features each as its rule's name, a dot and its own
 */
record ExpectedTokens(Set<String> keywords, Set<String> features) {
  static ExpectedTokens after(String text) {
    // The space ends the last token, which the parser would otherwise offer to go on with.
    Source source = Language.parse("", withoutFormulas(text) + " ");
    ContentAssistContextFactory factory = Language.service(ContentAssistContextFactory.class);
    factory.setPool(MoreExecutors.newDirectExecutorService());
    ExpectedTokens expected = new ExpectedTokens(new TreeSet<>(), new HashSet<>());
    int end = source.text().length();
    if (source.resource().getParseResult().getRootNode().getTotalLength() == end) {
      for (ContentAssistContext context :
          factory.create(source.text(), new TextRegion(end, 0), end, source.resource())) {
        context.getFirstSetGrammarElements().forEach(expected::add);
      }
    }
    return expected;
  }

  /** The lexer of content assist knows no formulas, which have no bearing on what follows them. */
  private static String withoutFormulas(String text) {
    StringBuilder plain = new StringBuilder();
    int end = 0;
    for (FormulaRegions.Region region : FormulaRegions.in(text)) {
      plain.append(text, end, region.start()).append(region.kind().standIn());
      end = region.end();
    }
    return plain.append(text, end, text.length()).toString();
  }

  private void add(AbstractElement element) {
    String rule = GrammarUtil.containingRule(element).getName();
    if (element instanceof Assignment assignment) {
      features.add(rule + "." + assignment.getFeature());
    } else if (element instanceof Keyword keyword
        && !rule.equals("Name")
        && Character.isLetter(keyword.getValue().charAt(0))) {
      keywords.add(keyword.getValue());
    }
  }

  boolean has(String... anyOf) {
    return Stream.of(anyOf).anyMatch(features::contains);
  }
}
