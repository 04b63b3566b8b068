package org.covey.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.report.Evidence;
import org.covey.suite.ReportPhrases;

/**
 * Writes the evidence as one page that needs no other file and no script. The Mustache templates
 * beside this class hold all the markup, and escape every value but the charts' SVG, whose writer
 * escapes its text.
 */
public final class HtmlReport {
  private HtmlReport() {}

  /** The page fails a criterion that has less than this share of its goals covered. */
  public static void write(Path file, Evidence evidence, BigDecimal leastPercent) {
    ReportPage page = ReportPage.of(evidence, leastPercent);
    AtomicFiles.write(
        file,
        out -> {
          Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          try (Reader text = template("page")) {
            Mustache.compiler()
                .emptyStringIsFalse(true)
                .strictSections(true)
                .withFormatter(HtmlReport::format)
                .withLoader(HtmlReport::template)
                .compile(text)
                .execute(page, writer);
          } catch (MustacheException e) {
            // A full disk or a test's file that has gone is no fault of the template.
            throwIfCausedBy(e, IOException.class);
            throwIfCausedBy(e, InputException.class);
            throw e;
          }
          writer.flush();
        });
  }

  private static <T extends Exception> void throwIfCausedBy(Exception e, Class<T> type) throws T {
    T cause = ExceptionUtils.throwableOfType(e, type);
    if (cause != null) {
      throw cause;
    }
  }

  private static Reader template(String name) {
    return new InputStreamReader(
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name + ".mustache"), name),
        UTF_8);
  }

  /** A long is a count for a reader, and a double is a percentage in a style. */
  private static String format(Object value) {
    if (value instanceof Long count) {
      return ReportPhrases.number(count);
    }
    return value instanceof Double share
        ? String.format(Locale.ROOT, "%.2f%%", share)
        : value.toString();
  }
}
