package org.covey.report.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.covey.core.machine.Requirement;
import org.covey.core.source.InputFiles;
import org.covey.core.source.Location;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.exchange.ReqIfOrigin;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.FileErrors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequirementExportTest {
  private static final String AWKWARD = "=1+1 <b>&amp; \"quoted\", _x0041_";

  @TempDir Path root;

  private JudgedRequirement judged(
      String name, String text, Map<String, String> attributes, Location at) {
    return new JudgedRequirement(
        new Requirement(name, text, "always (a < 1 && b)", at, attributes, Optional.empty()),
        "refuted",
        "It is violated in step 3.",
        List.of("t1", "t2"),
        "failed",
        "");
  }

  private JudgedRequirement own(String name, String text) {
    return judged(name, text, Map.of("ASIL", "@C"), FileErrors.start(root.resolve("m.covey")));
  }

  private List<JudgedRequirement> imported(Path file) {
    return RequirementDocument.read(file).requirements().stream()
        .map(each -> judged(each.name(), each.text(), each.attributes(), each.at()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private Path write(String name, List<JudgedRequirement> requirements) {
    Path file = root.resolve(name);
    if (name.endsWith(".csv")) {
      CsvOutput.write(file, RequirementTable.rows(requirements, file));
    } else if (name.endsWith(".xlsx")) {
      RequirementTable.writeXlsx(requirements, file);
    } else {
      assertThat(ReqIfExport.write(requirements, "m", Instant.EPOCH, file)).isEmpty();
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.csv", "r.xlsx", "r.reqif", "r.reqifz"})
  void whatIsExportedIsImportedAsItWas(String name) {
    WrittenRequirement back =
        RequirementDocument.read(write(name, List.of(own("SRS 4.2", AWKWARD))))
            .requirements()
            .get(0);
    assertThat(List.of(back.name(), back.text(), back.formula()))
        .containsExactly("SRS 4.2", AWKWARD, "always (a < 1 && b)");
    assertThat(Maps.filterKeys(back.attributes(), key -> !key.equals(ReqIfOrigin.ATTRIBUTE)))
        .isEqualTo(Map.of("ASIL", "@C"));
  }

  @Test
  void aRowHasTheVerdictAndTheTestsAndNoFormulaForTheSpreadsheet() throws IOException {
    assertThat(Files.readAllLines(write("r.csv", List.of(own("R", "=1+1")))))
        .containsExactly(
            "ID,Text,Formula,ASIL,Covey verdict,Covey reason,Covey tests,Covey standing,Covey remarks",
            "R,'=1+1,always (a < 1 && b),'@C,refuted,It is violated in step 3.,\"t1, t2\",failed,");
  }

  /** A document as another tool would have it, with its own identifiers and formatting. */
  private String foreign() throws IOException {
    return Files.readString(write("seed.reqif", List.of(own("R-1", "It stops\u0001 soon."))))
        .replace("covey-", "tool-")
        .replace("soon", "<xhtml:b>soon</xhtml:b>")
        .replace("refuted", "undecided");
  }

  private static List<String> identifiersIn(String xml) {
    return Pattern.compile("IDENTIFIER=\"([^\"]+)")
        .matcher(xml)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void aRoundTripKeepsTheOriginalAndAddsWhatIsNew() throws IOException {
    String original = foreign();
    List<JudgedRequirement> requirements =
        imported(Files.writeString(root.resolve("spec.reqif"), original));
    requirements.add(own("R-2", "It is new."));
    Path out = write("back.reqif", requirements);
    String xml = Files.readString(out);
    assertThat(xml)
        .contains("<xhtml:b>soon</xhtml:b>", "\"refuted\"", "\"t1, t2\"")
        .doesNotContain("undecided");
    assertThat(identifiersIn(xml))
        .doesNotHaveDuplicates()
        .containsAll(Iterables.skip(identifiersIn(original), 1));
    assertThat(imported(out))
        .extracting(each -> each.stated().name())
        .containsExactly("R-1", "R-2");
  }

  @Test
  void anArchiveKeepsItsAttachments() throws IOException {
    Path archive = root.resolve("spec.reqifz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("Spec.reqif"));
      zip.write(foreign().getBytes(StandardCharsets.UTF_8));
      zip.putNextEntry(new ZipEntry("files/Curve.png"));
      zip.write(7);
    }
    Path out = write("back.reqifz", imported(archive));
    assertThat(InputFiles.unpack(Files.readAllBytes(out)).get("files/curve.png"))
        .containsExactly(7);
    assertThat(List.of(ReqIfExport.isMarked(out), ReqIfExport.isMarked(archive)))
        .containsExactly(true, false);
  }

  @Test
  void warnsOfAnOriginalThatHasChangedOrIsGone() throws IOException {
    Path spec = Files.writeString(root.resolve("spec.reqif"), foreign());
    List<JudgedRequirement> requirements = imported(spec);
    Path out = root.resolve("back.reqif");
    Files.writeString(spec, foreign().replace("soon", "late"));
    assertThat(ReqIfExport.write(requirements, "m", Instant.EPOCH, out))
        .singleElement()
        .asString()
        .contains("R-1 has another text");
    assertThat(Files.readString(out)).contains("the verdict is of another text");
    Files.delete(spec);
    assertThat(ReqIfExport.write(requirements, "m", Instant.EPOCH, out))
        .singleElement()
        .asString()
        .contains("this file is gone");
    assertThat(identifiersIn(Files.readString(out)))
        .contains(requirements.get(0).origin().orElseThrow().identifier());
  }
}
