package org.covey.suite.log;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.source.Setting;
import org.covey.frontend.ValueText;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.Tolerance;
import org.covey.suite.Tolerances;

/**
 * Turns the cells of a log's column into the values of one input or output. What reads the user's
 * text throws an {@link IllegalArgumentException} with a message for the user.
 */
public final class SignalConversion {
  private static final String NUMBER =
      "(?:\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})(?:[eE][+-]?\\d{1,2})?";
  private static final Pattern LINE =
      Pattern.compile("\\*?(-?%1$s)(?:/(%1$s))?([+-]%1$s)?".formatted(NUMBER));

  private final Domain domain;
  private final boolean isInput;
  private final boolean isNumber;
  private final Map<String, Long> words = new HashMap<>();
  private final Optional<Tolerance> tolerance;
  private final long held;
  private BigDecimal factor = BigDecimal.ONE;
  private BigDecimal offset = BigDecimal.ZERO;
  private boolean hasRounded;

  SignalConversion(Port port, boolean isInput, SignalSource source) {
    domain = port.domain();
    this.isInput = isInput;
    isNumber = Tolerances.isNumber(port);
    if (!source.value().isEmpty() && !isInput) {
      throw new IllegalArgumentException("only an input is held at a value");
    } else if (!source.tolerance().isEmpty() && (isInput || !isNumber)) {
      throw new IllegalArgumentException("only an output that holds a number has a tolerance");
    }
    held =
        source.value().isEmpty()
            ? domain.simplest()
            : ValueText.parseWithin(domain, source.value());
    tolerance =
        Optional.of(source.tolerance()).filter(text -> !text.isEmpty()).map(Tolerance::parse);
    List<String> loose = domain.labels().stream().map(RecordedLog::loose).toList();
    for (int i = 0; i < loose.size(); i++) {
      if (Collections.frequency(loose, loose.get(i)) == 1) {
        words.put(loose.get(i), domain.low() + i);
      }
    }
    if (!source.conversion().isEmpty() && isNumber) {
      readLine(source.conversion());
    } else if (!source.conversion().isEmpty()) {
      readWords(source.conversion());
    }
  }

  /** What is wrong with a signal's source, whatever the log holds. */
  public static Optional<String> problemOf(Port port, boolean isInput, SignalSource source) {
    try {
      new SignalConversion(port, isInput, source);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(port.name() + ": " + e.getMessage());
    }
  }

  private void readLine(String text) {
    Matcher line = LINE.matcher(StringUtils.deleteWhitespace(text));
    if (!line.matches() || (line.group(2) != null && new BigDecimal(line.group(2)).signum() == 0)) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a factor and an offset such as 3.6, 1/3.6 or 1.8 + 32");
    }
    factor =
        new BigDecimal(line.group(1))
            .divide(
                new BigDecimal(Objects.requireNonNullElse(line.group(2), "1")),
                MathContext.DECIMAL128);
    offset = new BigDecimal(Objects.requireNonNullElse(line.group(3), "0"));
  }

  private void readWords(String text) {
    for (String pair : Splitter.on(',').trimResults().omitEmptyStrings().split(text)) {
      List<String> sides = Splitter.on(':').limit(2).trimResults().splitToList(pair);
      if (sides.size() < 2) {
        throw new IllegalArgumentException(
            "say what each of the log's values stands for, as in " + example());
      }
      words.put(RecordedLog.loose(sides.get(0)), ValueText.parseWithin(domain, sides.get(1)));
    }
  }

  /** Of a conversion for this signal. */
  public static String exampleFor(Port port) {
    return Tolerances.isNumber(port) ? "3.6" : exampleOf(port.domain());
  }

  private String example() {
    return "'" + exampleOf(domain) + "'";
  }

  private static String exampleOf(Domain domain) {
    return domain.isEnumeration()
        ? "0: "
            + domain.labels().get(0)
            + (domain.labels().size() > 1 ? ", 1: " + domain.labels().get(1) : "")
        : "open: 0, shut: 1";
  }

  long held() {
    return held;
  }

  boolean hasRounded() {
    return hasRounded;
  }

  /** Whether its tolerance depends on how many decimals the log has. */
  boolean takesLogsPrecision() {
    return !isInput && tolerance.isEmpty() && domain.type().isFloat();
  }

  /** A column without fractions is taken to be exact. */
  Tolerance tolerance(int decimals) {
    BigDecimal rounding = decimals <= 0 ? BigDecimal.ZERO : BigDecimal.valueOf(5, decimals + 1);
    return tolerance.orElse(
        new Tolerance(
            rounding.multiply(factor.abs()).round(new MathContext(2, RoundingMode.UP)), false));
  }

  long valueOf(String cell, RecordedLog log) {
    Long word = words.isEmpty() ? null : words.get(RecordedLog.loose(cell));
    if (word != null) {
      return word;
    }
    long value = isNumber ? number(cell, log) : labelled(cell, log);
    if (isInput && !domain.contains(value)) {
      String shown = domain.format(value);
      throw new IllegalArgumentException(
          cell + (shown.equals(cell) ? "" : ", which is " + shown + ",") + " is outside " + domain);
    }
    return value;
  }

  /** A label's number in a log need not be its place in the model's list, so none is guessed. */
  private long labelled(String cell, RecordedLog log) {
    if (domain.labels().contains(cell)) {
      return domain.parse(cell);
    }
    String number;
    try {
      number = log.decimal(cell).map(each -> each.stripTrailingZeros().toPlainString()).orElse("");
    } catch (IllegalArgumentException aWord) {
      number = "";
    }
    if (words.containsKey(number)) {
      return words.get(number);
    } else if (!domain.isEnumeration() && Set.of("0", "1").contains(number)) {
      return Long.parseLong(number);
    }
    throw new IllegalArgumentException(
        "'%s' is not one of %s; say what it stands for with %s, as in %s"
            .formatted(
                cell, domain.isEnumeration() ? domain : "0 | 1", Setting.CONVERT, example()));
  }

  private long number(String cell, RecordedLog log) {
    Type type = domain.type();
    Optional<BigDecimal> read = log.decimal(cell);
    if (read.isEmpty() && type.isFloat()) {
      return type.encode(log.number(cell) * factor.signum());
    }
    BigDecimal exact =
        read.orElseThrow(() -> new IllegalArgumentException("'" + cell + "' is not a whole number"))
            .multiply(factor)
            .add(offset);
    if (type.isFloat()) {
      return type.encode(type == Type.F32 ? exact.floatValue() : exact.doubleValue());
    }
    BigDecimal whole = exact.setScale(0, RoundingMode.HALF_UP);
    hasRounded |= whole.compareTo(exact) != 0;
    if (!type.holds(whole.toBigInteger())) {
      throw new IllegalArgumentException(cell + " is outside " + domain);
    }
    return whole.longValue();
  }
}
