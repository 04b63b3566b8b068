package org.covey.frontend.sheet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.language.syntax.Spelling;

/**
 * Respells an expression where a spreadsheet and the language differ: powers, percentages and
 * division. All else stays as it was typed, and the language reports what is wrong with it.
 */
final class CellFormula {
  private static final int DEEPEST = 200;
  private static final int LONGEST_PRODUCT = 200;
  private static final int MOST_FACTORS = 8;
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
  private static final BigDecimal LARGEST_SHARE = BigDecimal.valueOf(2);
  private static final Pattern BARE_POINT = Pattern.compile("(?<![\\w.])\\.(?=\\d)");
  private static final Set<String> KEEP_KIND =
      Set.of("abs", "min", "max", "saturate", "sign", "mod", "select");

  /** The language's operators, from the tightest. */
  private static final List<String[]> LEVELS =
      Stream.of("* / %", "+ -", "<< >>", "< <= > >=", "== !=", "&", "^ xor", "|", "&& ||", "? :")
          .map(level -> level.split(" "))
          .toList();

  /**
   * A part of the expression.
   *
   * @param text with the space before it
   * @param isCut whether it is a quotient that has lost its fraction
   */
  record Term(String text, ValueKind kind, boolean isCut) {
    Term(String text, ValueKind kind) {
      this(text, kind, false);
    }

    String bare() {
      return text.strip();
    }

    /** Other text in its place, after the same space. */
    Term become(String other, ValueKind otherKind) {
      return new Term((text.startsWith(" ") ? " " : "") + other, otherKind);
    }

    boolean isDigits() {
      return bare().matches("\\d+");
    }
  }

  private final CellContext context;
  private final List<CellToken> tokens;
  private int next;
  private int depth;

  /** How many indexes and conversions to an integer are open. */
  private int wholeDepth;

  private CellFormula(CellContext context, List<CellToken> tokens) {
    this.context = context;
    this.tokens = tokens;
  }

  static Term read(CellContext context, String source) {
    CellFormula formula = new CellFormula(context, CellToken.of(withPoints(context, source)));
    Term all = formula.expression();
    while (formula.next < formula.tokens.size()) {
      String stray = formula.take().toString();
      Term more = formula.expression();
      all = new Term(all.text() + stray + more.text(), all.kind().meet(more.kind()));
    }
    return all;
  }

  /** With decimal points and plain minus signs. */
  private static String withPoints(CellContext context, String source) {
    try {
      return QuotedNames.outside(
          source,
          text ->
              BARE_POINT
                  .matcher(context.numbers().normalise(text.replace('–', '-')))
                  .replaceAll("0."));
    } catch (IllegalArgumentException e) {
      throw context.cell().error(String.valueOf(e.getMessage()));
    }
  }

  private CellToken peek(int ahead) {
    return CellToken.at(tokens, next + ahead);
  }

  private CellToken take() {
    return CellToken.at(tokens, next++);
  }

  private Term expression() {
    if (++depth > DEEPEST) {
      throw context.cell().error("brackets may nest at most " + DEEPEST + " deep");
    }
    List<Term> terms = new ArrayList<>(List.of(operand()));
    List<CellToken> signs = new ArrayList<>();
    boolean raised = false;
    while (LEVELS.stream().anyMatch(peek(0)::is)) {
      CellToken sign = take();
      Term left = terms.get(terms.size() - 1);
      Term right = operand();
      if (sign.is("^") && isPower(left, sign, right)) {
        if (raised || left.bare().startsWith("-")) {
          throw context.error(
              "has one value in a spreadsheet and another in mathematics; add brackets, as in -(x^2) or (x^2)^3");
        }
        terms.set(terms.size() - 1, power(left, right));
        raised = true;
      } else {
        signs.add(sign);
        terms.add(right);
        raised = false;
      }
    }
    for (String[] level : LEVELS) {
      for (int i = 0; i < signs.size(); ) {
        if (signs.get(i).is(level)) {
          terms.set(i, combine(terms.get(i), signs.remove(i), terms.remove(i + 1)));
        } else {
          i++;
        }
      }
    }
    depth--;
    return terms.get(0);
  }

  /** Empty where none stands. */
  private Term operand() {
    StringBuilder prefix = new StringBuilder();
    while (peek(0).is("-", "!", "~")) {
      prefix.append(take());
    }
    Term term = peek(0).isNumber() ? number() : peek(0).isName() ? named() : group();
    return new Term(
        prefix + term.text(),
        prefix.indexOf("!") >= 0 ? ValueKind.TRUTH : term.kind(),
        term.isCut());
  }

  private Term number() {
    CellToken number = take();
    if (peek(0).is("%") && isPercentSign()) {
      return percentage(number);
    }
    if (context.own().kind() == ValueKind.WHOLE && number.text().matches("[1-9]\\d{0,2}\\.\\d00")) {
      context.doubt(
          "a fraction",
          "thousands",
          "write numbers as 1500 or 1.5, with nothing between thousands");
    }
    boolean isWhole = number.text().matches("\\d+|0[xX].*");
    return new Term(number.toString(), isWhole ? ValueKind.WHOLE : ValueKind.REAL);
  }

  /** Before an operand, the sign gives a remainder. */
  private boolean isPercentSign() {
    CellToken after = peek(1);
    if (after.is("-") && peek(0).isTight() && after.isTight()) {
      context.doubt("a remainder", "a percentage", "write 10 % -3 for the one, or 10% - 3");
      return false;
    }
    return after.is("-")
        ? peek(0).isTight()
        : !(after.isName() || after.isNumber() || after.is("(", "!", "~"));
  }

  /** A factor is a share. A value on its own is in the variable's unit, if its range tells that. */
  private Term percentage(CellToken number) {
    BigDecimal points =
        CellToken.decimal(number.text()).orElseThrow(() -> context.error("is no percentage"));
    String share = points.movePointLeft(2).toPlainString();
    boolean isFactor =
        peek(-2).is("*", "/")
            || peek(1).is("*", "/")
            || (peek(-2).is("+", "-") && peek(-3).is("1"));
    boolean isAlone = peek(1).is("") && (next == 1 || (next == 2 && peek(-2).is("-")));
    Optional<BigDecimal> top =
        Optional.of(context.own().bounds())
            .filter(bounds -> isAlone && bounds.hasUpperBound())
            .map(bounds -> bounds.upperEndpoint());
    take();
    boolean takesFraction =
        context.own().kind() == ValueKind.REAL || context.own().kind() == ValueKind.OTHER;
    if (isFactor || (takesFraction && isShare(top, isAlone))) {
      return new Term(number.space() + share, ValueKind.REAL);
    } else if (top.filter(most -> most.compareTo(HUNDRED) == 0).isPresent()) {
      return new Term(number.toString(), context.own().kind());
    }
    throw context.error(
        "does not tell what %1$s%% is of; write %1$s or %2$s, or a product such as price * %1$s%%"
            .formatted(number.text(), share));
  }

  /** A workbook stores the share, so there only a range that ends at 100 says otherwise. */
  private boolean isShare(Optional<BigDecimal> top, boolean isAlone) {
    return (isAlone && !context.cell().sheet().isEmpty())
        ? top.filter(most -> most.compareTo(HUNDRED) == 0).isEmpty()
        : top.filter(most -> most.compareTo(LARGEST_SHARE) <= 0).isPresent();
  }

  private Term named() {
    CellToken name = take();
    if (peek(0).is("(")) {
      ValueKind converted = ValueKind.ofType(name.text());
      Term arguments = enclosed(converted == ValueKind.WHOLE);
      ValueKind kind = KEEP_KIND.contains(name.text()) ? arguments.kind() : ValueKind.REAL;
      return new Term(name + arguments.text(), converted == ValueKind.OTHER ? kind : converted);
    }
    StringBuilder text = new StringBuilder(name.toString());
    while (peek(0).is("[")) {
      text.append(enclosed(true).text());
    }
    boolean isTruth = name.text().equals("true") || name.text().equals("false");
    return new Term(text.toString(), isTruth ? ValueKind.TRUTH : valuesOf(name.text()).kind());
  }

  private VariableValues valuesOf(String spelling) {
    return context.variables().apply(Spelling.unquote(spelling));
  }

  private Term group() {
    return peek(0).is("(", "[") ? enclosed(false) : new Term("", ValueKind.OTHER);
  }

  /** Brackets around expressions, which has the kind of the numbers among them. */
  private Term enclosed(boolean wantsWhole) {
    wholeDepth += wantsWhole ? 1 : 0;
    StringBuilder text = new StringBuilder(take().toString());
    Term last = expression();
    ValueKind kind = last.kind();
    text.append(last.text());
    while (peek(0).is(",", ";")) {
      text.append(take().space()).append(',');
      last = expression();
      kind = kind == ValueKind.TRUTH ? last.kind() : kind.meet(last.kind());
      text.append(last.text());
    }
    text.append(peek(0).is(")", "]") ? take() : "");
    wholeDepth -= wantsWhole ? 1 : 0;
    return new Term(text.toString(), kind, last.isCut());
  }

  /** Only between whole numbers could it be either. */
  private boolean isPower(Term left, CellToken sign, Term right) {
    if (left.kind() == ValueKind.TRUTH || right.kind() == ValueKind.TRUTH) {
      return false;
    } else if (left.kind() == ValueKind.REAL || right.kind() == ValueKind.REAL) {
      return true;
    }
    String advice = "write x * x or int64(pow(x, n)) for a power, or a xor b";
    boolean isTight = sign.isTight() && !right.text().startsWith(" ");
    if (isTight && (left.bare().matches("2|10") || right.bare().matches("-\\d+|[2-9]"))) {
      return context.followsAuthor("a power", "an exclusive or", advice);
    }
    context.doubt("an exclusive or", "a power", advice);
    return false;
  }

  /** A product where it can be, since that is exact and the solver knows it. */
  private Term power(Term base, Term exponent) {
    int factors = exponent.bare().matches("\\d") ? Integer.parseInt(exponent.bare()) : 0;
    if (base.isDigits() && exponent.bare().matches("\\d\\d?")) {
      int times = Integer.parseInt(exponent.bare());
      return base.become(new BigInteger(base.bare()).pow(times).toString(), ValueKind.WHOLE);
    } else if (factors >= 2
        && factors <= MOST_FACTORS
        && factors * base.text().length() <= LONGEST_PRODUCT) {
      List<String> all = new ArrayList<>(Collections.nCopies(factors, base.bare()));
      if (base.kind() == ValueKind.WHOLE && valuesOf(base.bare()).hasNamedType()) {
        all.set(0, "int64(" + base.bare() + ")");
      }
      return base.become("(" + String.join(" * ", all) + ")", base.kind());
    }
    String call = "pow(" + base.bare() + ", " + exponent.bare() + ")";
    boolean isWhole =
        base.kind().meet(exponent.kind()) == ValueKind.WHOLE
            && context.own().kind() == ValueKind.WHOLE
            && !exponent.bare().matches("\\(?-.*");
    return isWhole
        ? base.become("int64(" + call + ")", ValueKind.WHOLE)
        : base.become(call, ValueKind.REAL);
  }

  private Term combine(Term left, CellToken sign, Term right) {
    String text = left.text() + (sign.is("xor") ? sign.space() + "^" : sign) + right.text();
    ValueKind kind = left.kind().meet(right.kind());
    if (sign.is("<", "<=", ">", ">=", "==", "!=", "&&", "||")) {
      return new Term(text, ValueKind.TRUTH);
    } else if (sign.is("?", ":")) {
      return new Term(text, kind == ValueKind.REAL ? kind : right.kind());
    } else if (sign.is("/") && kind == ValueKind.WHOLE && wholeDepth == 0) {
      return quotient(left, sign, right);
    } else if (sign.is("*") && (left.isCut() || right.isCut())) {
      warnOfCut(context);
    } else if (sign.is("&", "|") && left.isDigits() && right.isDigits()) {
      context.doubt("an operation on bits", "two values", "write the one number that is meant");
    }
    return new Term(text, kind, sign.is("+", "-") && (left.isCut() || right.isCut()));
  }

  private Term quotient(Term left, CellToken sign, Term right) {
    if (context.own().kind() == ValueKind.REAL && context.origin() == SheetOrigin.AUTHOR) {
      return left.become("double(" + left.bare() + ")" + sign + right.text(), ValueKind.REAL);
    }
    // Of two plain numbers, the language warns.
    boolean isCut = !(left.isDigits() && right.isDigits());
    if (isCut && context.own().kind() == ValueKind.REAL) {
      warnOfCut(context);
    }
    return new Term(left.text() + sign + right.text(), ValueKind.WHOLE, isCut);
  }

  static void warnOfCut(CellContext context) {
    if (context.origin() != SheetOrigin.EXPORT) {
      context.warn(
          "a division that drops the fraction",
          "a spreadsheet's",
          "write double(a) / b to keep it, or int64(a / b)");
    }
  }
}
