package org.covey.ui.text;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.covey.language.assist.FormulaText;
import org.covey.language.assist.Keywords;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.syntax.TextToken;
import org.covey.ui.look.Colour;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.IPresentationDamager;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.presentation.IPresentationRepairer;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.jspecify.annotations.Nullable;

/** Colours Covey text and C. */
final class Colouring implements IPresentationDamager, IPresentationRepairer {
  private static final Set<String> C_KEYWORDS =
      Set.of(
          ("break case const continue default define do elif else endif enum extern for goto if ifdef ifndef"
                  + " include inline return sizeof static struct switch typedef undef union volatile while true false")
              .split(" "));
  private static final Pattern C_TYPE =
      Pattern.compile("void|char|short|int|long|float|double|(un)?signed|bool|_Bool|\\w+_t");

  private final boolean inC;
  private IDocument document = new Document();
  private int marks;

  private Colouring(boolean inC) {
    this.inC = inC;
  }

  /** Text that is not in Covey's language is coloured as C. */
  static IPresentationReconciler reconciler(boolean isInLanguage) {
    PresentationReconciler reconciler = new OnScreenReconciler();
    Colouring colouring = new Colouring(!isInLanguage);
    reconciler.setDamager(colouring, IDocument.DEFAULT_CONTENT_TYPE);
    reconciler.setRepairer(colouring, IDocument.DEFAULT_CONTENT_TYPE);
    return reconciler;
  }

  @Override
  public void setDocument(IDocument shown) {
    document = shown;
    marks = commentMarks(shown.get());
  }

  /** The edited lines, or all of them if a block comment may have opened or closed. */
  @Override
  public IRegion getDamageRegion(
      ITypedRegion partition, DocumentEvent event, boolean repartitioned) {
    String text = document.get();
    int start = FormulaText.startOfLines(text, event.getOffset());
    int end =
        FormulaText.endOfLines(
            text, event.getOffset() + Strings.nullToEmpty(event.getText()).length());
    int before = marks;
    marks = commentMarks(text);
    return end == text.length() || marks != before || commentMarks(text.substring(start, end)) > 0
        ? partition
        : new Region(start, end - start);
  }

  private static int commentMarks(String text) {
    int count = 0;
    for (String mark : List.of("/*", "*/")) {
      for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
        count++;
      }
    }
    return count;
  }

  @Override
  public void createPresentation(TextPresentation presentation, ITypedRegion damage) {
    String all = document.get();
    int line = FormulaText.startOfLines(all, damage.getOffset());
    int opened = all.lastIndexOf("/*", line - 1);
    boolean maybeInComment = opened >= 0 && all.lastIndexOf("*/", line - 1) <= opened + 1;
    int from = maybeInComment ? 0 : line;
    int end = damage.getOffset() + damage.getLength();
    String text = all.substring(from, FormulaText.endOfLines(all, end));
    for (StyleRange style : stylesOf(text, damage.getOffset() - from, inC)) {
      style.start += from;
      style.length = Math.min(style.length, end - style.start);
      if (style.length > 0) {
        presentation.addStyleRange(style);
      }
    }
    presentation.setDefaultStyleRange(
        new StyleRange(damage.getOffset(), damage.getLength(), null, null));
  }

  /** Those from an offset on. */
  static List<StyleRange> stylesOf(String text, int from, boolean inC) {
    List<StyleRange> styles = new ArrayList<>();
    List<TextToken> tokens = TextToken.scan(text);
    IntFunction<FormulaText.Role> inClaim = FormulaText.rolesIn(inC ? "" : text);
    for (int i = 0; i < tokens.size(); i++) {
      TextToken token = tokens.get(i);
      int start = Math.max(token.offset(), from);
      Colour ink = start < token.end() ? inkOf(text, tokens, i, inC) : null;
      ink =
          switch (inClaim.apply(token.offset())) {
            case KEYWORD -> Colour.KEYWORD;
            case NAME -> Colour.TYPE;
            case IN_FORMULA -> ink == Colour.KEYWORD ? null : ink;
            case ELSEWHERE -> ink;
          };
      if (ink != null && start < token.end()) {
        int weight = ink == Colour.KEYWORD ? SWT.BOLD : SWT.NORMAL;
        styles.add(new StyleRange(start, token.end() - start, ink.color(), null, weight));
      }
    }
    return styles;
  }

  private static @Nullable Colour inkOf(
      String text, List<TextToken> tokens, int index, boolean inC) {
    String word = tokens.get(index).text();

    return switch (tokens.get(index).kind()) {
      case COMMENT -> Colour.COMMENT;
      case STRING, QUOTED -> Colour.STRING;
      case NUMBER -> Colour.NUMBER;
      case SIGN -> !inC && word.equals("->") ? Colour.KEYWORD : null;
      case WORD -> {
        if (inC ? C_KEYWORDS.contains(word) : Keywords.isKeyword(text, tokens, index)) {
          yield Colour.KEYWORD;
        }
        yield (inC ? C_TYPE.matcher(word).matches() : BuiltinNames.types().containsKey(word))
            ? Colour.TYPE
            : null;
      }
    };
  }
}
