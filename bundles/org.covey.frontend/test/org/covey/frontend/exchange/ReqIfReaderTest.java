package org.covey.frontend.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.covey.core.source.WrittenRequirement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReqIfReaderTest {
  @TempDir Path root;

  /** Without the times and datatypes, which say nothing of a requirement. */
  private static String document(String module, String prefix, String objects, String places) {
    return """
    <REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:h="http://www.w3.org/1999/xhtml">
    <CORE-CONTENT><REQ-IF-CONTENT>
    <DATATYPES><DATATYPE-DEFINITION-ENUMERATION IDENTIFIER="levels"><SPECIFIED-VALUES>
      <ENUM-VALUE IDENTIFIER="qm" LONG-NAME="QM"/><ENUM-VALUE IDENTIFIER="c" LONG-NAME="C"/>
    </SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION></DATATYPES>
    <SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="type"><SPEC-ATTRIBUTES>
      <ATTRIBUTE-DEFINITION-INTEGER IDENTIFIER="id" LONG-NAME="ReqIF.ForeignID"/>
      <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="text" LONG-NAME="ReqIF.Text"/>
      <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="chapter" LONG-NAME="ReqIF.ChapterName"/>
      <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="prefix" LONG-NAME="ReqIF.Prefix"/>
      <ATTRIBUTE-DEFINITION-BOOLEAN IDENTIFIER="gone" LONG-NAME="ReqIF.ForeignDeleted"/>
      <ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="asil" LONG-NAME="ASIL"><DEFAULT-VALUE>%s</DEFAULT-VALUE>
      </ATTRIBUTE-DEFINITION-ENUMERATION>
    </SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE></SPEC-TYPES>
    <SPEC-OBJECTS>%s</SPEC-OBJECTS>
    <SPECIFICATIONS><SPECIFICATION IDENTIFIER="module" LONG-NAME="%s"><VALUES>%s</VALUES>
      <CHILDREN>%s</CHILDREN></SPECIFICATION></SPECIFICATIONS>
    </REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>
    """
        .formatted(level("qm"), objects, module, formatted("prefix", prefix), places);
  }

  private static String value(String kind, String definition, String attribute, String content) {
    return "<ATTRIBUTE-VALUE-%1$s %3$s><DEFINITION><ATTRIBUTE-DEFINITION-%1$s-REF>%2$s</ATTRIBUTE-DEFINITION-%1$s-REF></DEFINITION>%4$s</ATTRIBUTE-VALUE-%1$s>"
        .formatted(kind, definition, attribute, content);
  }

  private static String formatted(String definition, String xhtml) {
    return value("XHTML", definition, "", "<THE-VALUE><h:div>" + xhtml + "</h:div></THE-VALUE>");
  }

  private static String level(String label) {
    return value(
        "ENUMERATION",
        "asil",
        "",
        "<VALUES><ENUM-VALUE-REF>" + label + "</ENUM-VALUE-REF></VALUES>");
  }

  private static String object(String identifier, int number, String values) {
    return "\n<SPEC-OBJECT IDENTIFIER='%s'><TYPE><SPEC-OBJECT-TYPE-REF>type</SPEC-OBJECT-TYPE-REF></TYPE><VALUES>%s</VALUES></SPEC-OBJECT>"
        .formatted(identifier, value("INTEGER", "id", "THE-VALUE='" + number + "'", "") + values);
  }

  private static String place(String object, String children) {
    return "<SPEC-HIERARCHY IDENTIFIER='at-%1$s'><OBJECT><SPEC-OBJECT-REF>%1$s</SPEC-OBJECT-REF></OBJECT><CHILDREN>%2$s</CHILDREN></SPEC-HIERARCHY>"
        .formatted(object, children);
  }

  private RequirementDocument read(String xml) throws IOException {
    return RequirementDocument.read(Files.writeString(root.resolve("s.reqif"), xml));
  }

  @Test
  void followsTheHierarchyWithItsHeadingsPrefixAndDefaults() throws IOException {
    String objects =
        object("child", 3, formatted("text", "It stops soon."))
            + object("head", 1, formatted("chapter", "Brakes"))
            + object("top", 2, formatted("text", "It stops.") + level("c"))
            + object(
                "old",
                4,
                formatted("text", "No more.") + value("BOOLEAN", "gone", "THE-VALUE='true'", ""))
            + object("loose", 5, formatted("text", "It is in no module."));
    String places =
        place("head", place("top", place("child", "")) + place("old", "") + place("lost", ""));
    RequirementDocument document = read(document("SRS", "BRK-", objects, places));
    assertThat(document.requirements())
        .extracting(WrittenRequirement::name)
        .containsExactly("BRK-2", "BRK-3", "5");
    assertThat(document.requirements().get(0).attributes()).containsEntry("ASIL", "C");
    WrittenRequirement child = document.requirements().get(1);
    assertThat(child.attributes())
        .containsExactly(
            entry("ASIL", "QM"),
            entry("Section", "Brakes"),
            entry("Parent", "BRK-2"),
            entry("ReqIF", "s.reqif#child"));
    assertThat(child.at().line()).isEqualTo(16);
    assertThat(document.warnings()).singleElement().asString().contains("'lost' is listed here");
  }

  @Test
  void formattedTextKeepsItsMeaning() throws IOException {
    String xhtml =
        "<h:p>Be<h:b>low</h:b> 10<h:sup>3</h:sup> &amp; <h:del>never</h:del><h:span style='text-decoration: line-through'>not</h:span></h:p>"
            + "<h:ol><h:li>a</h:li><h:li>b<h:br/>c</h:li></h:ol><h:table><h:tr><h:td>1</h:td><h:td>2</h:td></h:tr></h:table>"
            + "<h:object data='files/curve.png'>unreadable</h:object>";
    assertThat(
            read(document("SRS", "", object("o", 1, formatted("text", xhtml)), ""))
                .requirements()
                .get(0)
                .text())
        .isEqualTo("Below 10^3 & (1) a (2) b c [1 | 2] [curve.png]");
  }

  @Test
  void modulesThatCountAlikeAreToldApartByTheirNames() throws IOException {
    Path file = root.resolve("s.reqifz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String module : List.of("HW", "SW")) {
        zip.putNextEntry(new ZipEntry("export/" + module + ".reqif"));
        zip.write(
            document(module, "", object(module, 1, formatted("text", "x")), place(module, ""))
                .getBytes(UTF_8));
      }
    }
    assertThat(RequirementDocument.read(file).requirements())
        .extracting(WrittenRequirement::name)
        .containsExactly("HW-1", "SW-1");
  }

  @Test
  void readsNoEntityAndNothingThatIsBroken() throws IOException {
    Path other = Files.writeString(root.resolve("other.txt"), "private");
    String good = document("SRS", "", object("o", 1, formatted("text", "&e;")), "");
    assertThatThrownBy(
            () -> read("<!DOCTYPE REQ-IF [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>\n" + good))
        .hasMessageContaining("s.reqif:1:")
        .hasMessageContaining("remove the DOCTYPE");
    assertThatThrownBy(() -> read(good)).hasMessageContaining("s.reqif:16:");
    assertThatThrownBy(() -> read(good.replace("&e;", "<h:b>".repeat(9999))))
        .hasMessageContaining("nests deeper than 500");
    assertThatThrownBy(() -> read(good.replace("&e;", "x").replace("\"text\"", "\"t\"")))
        .hasMessageContaining("s.reqif:16:1: this refers to the attribute 'text'");
    assertThatThrownBy(() -> read("<RIF/>")).hasMessageContaining("it starts with <RIF>");
    assertThatThrownBy(
            () -> RequirementDocument.read(Files.writeString(root.resolve("s.reqifz"), good)))
        .hasMessageContaining("no zip archive");
  }
}
