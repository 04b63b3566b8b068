package org.covey.report;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.OwnFiles;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.TestEntry;
import org.covey.suite.TestVerdict;
import org.covey.suite.TraceEntry;
import org.covey.suite.Trial;

/** A run's results in the JUnit XML that CI servers read. It has no times, so it diffs cleanly. */
public final class JUnitXml {
  /** XML 1.0 has no way to write these, and a parser refuses the whole file for one. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[\\p{Cntrl}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n\\r]]");

  private static final String FAILURE = "failure";
  private static final String SKIPPED = "skipped";

  private final XMLStreamWriter xml;
  private final SetMultimap<String, String> traced = LinkedHashMultimap.create();

  private JUnitXml(XMLStreamWriter xml, List<TraceEntry> requirements) {
    this.xml = xml;
    requirements.forEach(each -> each.tests().forEach(test -> traced.put(test, each.name())));
  }

  /**
   * What is judged and is no test. A CI server sees only test cases, so it is written as one.
   *
   * @param element {@code failure}, {@code skipped}, or empty if it passed
   */
  private record Check(String name, String element, String message, String detail) {}

  private static List<Check> checks(
      SuiteVerdict verdict, List<TraceEntry> requirements, Path subject) {
    List<Check> checks = new ArrayList<>();
    List<FindingEntry> defects = new ArrayList<>(verdict.defects());
    for (TraceEntry each :
        requirements.stream().filter(each -> each.trial() != Trial.INFORMAL).toList()) {
      String name = "requirement " + each.name();
      Optional<FindingEntry> violation =
          defects.stream()
              .filter(defect -> RequirementEntry.isRefutedBy(defect, each.name()))
              .findFirst();
      violation.ifPresent(defects::remove);
      checks.add(
          violation
              .map(defect -> failure(name, defect, subject))
              .orElseGet(() -> unviolated(name, each.trial())));
    }
    for (FindingEntry defect : defects) {
      Location at = defect.at(subject);

      String name =
          at.block().isEmpty()
              ? "%s at %s:%s:%s"
                  .formatted(
                      defect.kind(), Path.of(at.file()).getFileName(), at.line(), at.column())
              : defect.kind() + " at " + at.block();
      checks.add(failure(name, defect, subject));
    }
    if (!verdict.shortfalls().isEmpty()) {
      String message = String.join("; ", verdict.shortfalls());
      checks.add(new Check("coverage", FAILURE, message, message));
    }
    return checks;
  }

  private static Check failure(String name, FindingEntry defect, Path subject) {
    List<String> lines = new ArrayList<>(List.of(defect.at(subject) + ": " + defect.message()));
    if (!defect.initial().isEmpty()) {
      lines.add("from " + ReportPhrases.values(defect.initial()));
    }
    defect.trace().forEach(row -> lines.add(ReportPhrases.hold(row)));
    return new Check(name, FAILURE, defect.message(), String.join("\n", lines));
  }

  private static Check unviolated(String name, Trial trial) {
    return trial == Trial.MET
        ? new Check(name, "", "", "")
        : new Check(
            name,
            SKIPPED,
            trial == Trial.UNJUDGED ? "it is not judged here" : "no test triggers it",
            "");
  }

  /** The subject is the model or the code that was run. */
  public static void write(
      Path file,
      Path subject,
      List<TestVerdict> verdicts,
      List<TraceEntry> requirements,
      SuiteVerdict whole) {
    List<Check> checks = checks(whole, requirements, subject);
    AtomicFiles.write(
        file,
        out -> {
          try {
            new JUnitXml(
                    XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8"),
                    requirements)
                .document(
                    String.valueOf(subject.getFileName()), verdicts, checks, whole.findings());
          } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
          }
        });
  }

  private void document(
      String suiteName, List<TestVerdict> verdicts, List<Check> checks, List<FindingEntry> findings)
      throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    indent(0);
    xml.writeComment(" " + OwnFiles.MARK + " ");
    openWithCounts(0, "testsuites", suiteName, verdicts, checks);
    openWithCounts(1, "testsuite", suiteName, verdicts, checks);
    for (TestVerdict test : verdicts) {
      testCase(suiteName, test);
    }
    for (Check check : checks) {
      open(2, "testcase");
      attribute("name", check.name());
      attribute("classname", suiteName);
      if (!check.element().isEmpty()) {
        open(3, check.element());
        attribute("message", check.message());
        closeWith(check.detail());
      }
      close(2);
    }
    String standIns =
        findings.stream()
            .filter(each -> each.kind().equals(FindingEntry.STAND_IN))
            .map(FindingEntry::message)
            .collect(Collectors.joining("\n"));
    if (!standIns.isEmpty()) {
      open(2, "system-out");
      closeWith(standIns);
    }
    close(1);
    close(0);
    indent(0);
    xml.close();
  }

  private void openWithCounts(
      int depth, String element, String name, List<TestVerdict> verdicts, List<Check> checks)
      throws XMLStreamException {
    open(depth, element);
    attribute("name", name);
    attribute("tests", verdicts.size() + checks.size());
    attribute(
        "failures",
        verdicts.stream().filter(test -> test.failure().isPresent()).count()
            + checks.stream().filter(each -> each.element().equals(FAILURE)).count());
    attribute("errors", 0);
    long skipped = checks.stream().filter(each -> each.element().equals(SKIPPED)).count();
    if (skipped > 0) {
      attribute("skipped", skipped);
    }
  }

  private void testCase(String suiteName, TestVerdict test) throws XMLStreamException {
    TestEntry entry = test.entry();
    open(2, "testcase");
    attribute("name", entry.name());
    attribute("classname", suiteName);
    open(3, "properties");
    property("file", entry.file());
    property("steps", entry.steps());
    if (!entry.purpose().isEmpty()) {
      property("purpose", entry.purpose());
    }
    for (String requirement : traced.get(entry.name())) {
      property("requirement", requirement);
    }
    close(3);
    if (test.failure().isPresent()) {
      open(3, FAILURE);
      attribute("message", test.failure().get().message());
      closeWith(test.failure().get().toString());
    }
    if (!test.warnings().isEmpty()) {
      open(3, "system-err");
      closeWith(test.warnings().stream().map(Problem::toString).collect(Collectors.joining("\n")));
    }
    close(2);
  }

  private void property(String name, Object value) throws XMLStreamException {
    indent(4);
    xml.writeEmptyElement("property");
    attribute("name", name);
    attribute("value", value);
  }

  private void open(int depth, String element) throws XMLStreamException {
    indent(depth);
    xml.writeStartElement(element);
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  private void closeWith(String text) throws XMLStreamException {
    xml.writeCharacters(legal(text));
    xml.writeEndElement();
  }

  private void close(int depth) throws XMLStreamException {
    indent(depth);
    xml.writeEndElement();
  }

  private void indent(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
  }

  private static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll("?");
  }
}
