package org.covey.language.syntax;

import java.util.Map;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenStream;
import org.eclipse.xtext.diagnostics.Diagnostic;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.parser.antlr.SyntaxErrorMessageProvider;

/** Words syntax errors for users, where ANTLR would speak of alternatives and rules. */
public class SyntaxMessages extends SyntaxErrorMessageProvider {
  /** Habits from Stateflow, MATLAB and C. */
  private static final Map<String, String> HINTS =
      Map.of(
          "%", "a comment starts with //",
          "#", "a comment starts with //",
          "'", "a quoted name must end on its line",
          "\"", "a string must end on its line",
          "==", "to assign, write =",
          "requirement", "write it at the top level, as in 'requirement R-1 \"text\": formula'",
          "shall", "a sentence stands in a requirement, and its further lines are indented",
          "~", "write ! for 'not' and != for 'not equal'",
          "->", "a transition stands inside its source state, as '-> Target : label'",
          ":", "it follows entry, during, exit, 'on EVENT', a target, or a table row's value");

  @Override
  public SyntaxErrorMessage getSyntaxErrorMessage(IParserErrorContext context) {
    RecognitionException cause = context.getRecognitionException();
    if (cause == null || cause.token == null) {
      return new SyntaxErrorMessage(
          ofLexer(context.getDefaultMessage()), Diagnostic.SYNTAX_DIAGNOSTIC);
    }
    String expected =
        cause instanceof MismatchedTokenException mismatch && mismatch.expecting >= 0
            ? context.getTokenNames()[mismatch.expecting]
            : "";
    return new SyntaxErrorMessage(
        describe(cause.token, expected, arrowFollows(cause)), Diagnostic.SYNTAX_DIAGNOSTIC);
  }

  /** The lexer tells only which character it waited for. */
  private static String ofLexer(String message) {
    if (message.endsWith("expecting '*'")) {
      return "this comment is never closed; end it with */";
    }
    return HINTS.entrySet().stream()
        .filter(hint -> message.endsWith("expecting '" + hint.getKey() + "'"))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(message);
  }

  private static boolean arrowFollows(RecognitionException cause) {
    return cause.input instanceof TokenStream tokens
        && cause.token.equals(tokens.LT(1))
        && "->".equals(tokens.LT(2).getText());
  }

  private static String describe(Token found, String expected, boolean arrowFollows) {
    boolean isSymbol = expected.startsWith("'");
    if (expected.equals("RULE_FORMULA")) {
      return "a formula is missing; it stands on the same line, or on the next with an indent";
    }
    if (found.getType() == Token.EOF) {
      return "the file ends too early; "
          + (isSymbol ? expected : "a '}' or a value")
          + " is missing";
    }
    String text = found.getText();
    // A closing brace is expected whenever nothing else fits, so it says little.
    if (isSymbol && !expected.equals("'}'")) {
      return "expected " + expected + " before '" + text + "'";
    }
    String hint =
        Spelling.isReserved(text)
            ? "something before it is unfinished, or, to use it as a name, put it in single quotes"
            : HINTS.getOrDefault(
                arrowFollows ? "->" : text,
                "it is misplaced, or something before it is unfinished");
    return "did not expect '" + text + "' here; " + hint;
  }
}
