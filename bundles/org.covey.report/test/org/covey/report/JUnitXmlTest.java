package org.covey.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.RequirementVerdict;
import org.covey.frontend.file.Json;
import org.covey.suite.Standing;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.TestEntry;
import org.covey.suite.TestVerdict;
import org.covey.suite.TraceEntry;
import org.covey.suite.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class JUnitXmlTest {
  private static final Location CELL = Location.of("t2.csv", 3, 4);

  @TempDir Path folder;

  @Test
  void countsAndNamesTheFailures() throws XPathExpressionException {
    write(
        new TestVerdict(entry("t1"), Optional.empty(), 0, List.of(Problem.warning(CELL, "a note"))),
        new TestVerdict(entry("t2"), Optional.of(Problem.error(CELL, "level is 2")), 0, List.of()));
    assertThat(read("concat(//testsuite/@tests, ' ', //testsuite/@failures)")).isEqualTo("2 1");
    assertThat(read("//testcase[failure]/@name")).isEqualTo("t2");
    assertThat(read("//failure")).isEqualTo("t2.csv:3:4: level is 2");
    assertThat(read("//testcase[@name='t1']/system-err")).endsWith("a note");
    assertThat(read("//property[@name='requirement']/@value")).isEqualTo("REQ-1");
  }

  @Test
  void anyTextStaysTextInAWellFormedFile() throws XPathExpressionException {
    String text = "<a href=\"x\">&amp; ]]> größe 😀 \u0007";
    write(new TestVerdict(entry(text), Optional.of(Problem.error(CELL, text)), 0, List.of()));
    assertThat(read("//testcase/@name")).isEqualTo(text.replace('\u0007', '?'));
    assertThat(read("//failure")).endsWith(text.replace('\u0007', '?'));
  }

  private static TestEntry entry(String name) {
    return Json.parse(Json.line(Map.of("name", name, "file", "t.csv")), TestEntry.class);
  }

  private void write(TestVerdict... cases) {
    TraceEntry tag =
        new TraceEntry(
            "REQ-1",
            "",
            "",
            RequirementVerdict.Result.INFORMAL,
            Trial.INFORMAL,
            Standing.COVERED,
            List.of(),
            false,
            List.of("t1"),
            List.of(),
            List.of(),
            List.of());
    JUnitXml.write(
        folder.resolve("out.xml"),
        Path.of("Lamp"),
        List.of(cases),
        List.of(tag),
        SuiteVerdict.NONE);
  }

  private String read(String path) throws XPathExpressionException {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(path, new InputSource(folder.resolve("out.xml").toUri().toString()));
  }
}
