package org.covey.language.syntax;

import java.util.HashMap;
import java.util.Map;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.RecognitionException;
import org.covey.language.parser.antlr.internal.InternalCoveyLexer;

/** The generated lexer, with one token for each of the {@link FormulaRegions}. */
public class CoveyLexer extends InternalCoveyLexer {
  private final Map<Integer, FormulaRegions.Region> regions = new HashMap<>();

  @Override
  public void setCharStream(CharStream characters) {
    super.setCharStream(characters);
    regions.clear();
    if (characters.size() > 0) {
      FormulaRegions.in(characters.substring(0, characters.size() - 1))
          .forEach(region -> regions.put(region.start(), region));
    }
  }

  @Override
  public void mTokens() throws RecognitionException {
    FormulaRegions.Region region = regions.isEmpty() ? null : regions.get(input.index());
    if (region == null) {
      super.mTokens();
      return;
    }
    while (input.index() < region.end()) {
      input.consume();
    }
    state.channel = DEFAULT_TOKEN_CHANNEL;
    state.type =
        switch (region.kind()) {
          case REQUIREMENT -> RULE_REQUIREMENT;
          case NAME -> RULE_REQUIREMENT_NAME;
          case DEFINE -> RULE_DEFINE;
          case FORMULA -> RULE_FORMULA;
        };
  }
}
