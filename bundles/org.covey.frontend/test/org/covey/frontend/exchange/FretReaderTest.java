package org.covey.frontend.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.source.WrittenRequirement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FretReaderTest {
  private static final String WITH_VARIABLES =
      """
      {"requirements": [
        {"reqid": "P-1", "project": "P", "rationale": "It keeps\\nthe level.", "parent_reqid": "P-0",
         "fulltext": "unless in filling mode the pump shall always satisfy rising => level_2 < TOP"},
        {"reqid": "P-2", "project": "P", "rationale": "It counts.", "fulltext": "pump shall always satisfy TOP > count + tank"},
        {"reqid": "P-3", "project": "P", "rationale": "Why", "fulltext": "\\"It is quiet.\\""},
        {"reqid": "V-1", "project": "P", "fulltext": "valve shall never satisfy x > TOP"}],
       "variables": [
        {"project": "P", "component_name": "pump", "variable_name": "filling", "idType": "Input", "modeldoc_id": "Fill On"},
        {"project": "P", "component_name": "pump", "variable_name": "level_2", "idType": "Output",
         "modeldoc_id": "level", "modeldoc_vectorIndex": 2},
        {"project": "P", "component_name": "pump", "variable_name": "last", "idType": "Internal", "assignment": "0.0 -> pre level_2"},
        {"project": "P", "component_name": "pump", "variable_name": "rising", "idType": "Internal",
         "assignment": "not stop and (if last <> 0.0 then level_2 > last else false -> pre go)"},
        {"project": "P", "component_name": "pump", "variable_name": "count", "idType": "Internal", "assignment": "0 -> pre count + 1"},
        {"project": "P", "component_name": "pump", "variable_name": "tank", "idType": "Internal", "assignment": "7 div 2"},
        {"project": "P", "component_name": "pump", "variable_name": "TOP", "idType": "Internal", "assignment": "9.5"},
        {"project": "P", "component_name": "valve", "variable_name": "TOP", "idType": "Internal", "assignment": "3"}]}
      """;

  @TempDir Path root;

  private RequirementDocument read(String json, String... components) throws IOException {
    return RequirementDocument.read(
        Files.writeString(root.resolve("f.json"), json), List.of(components));
  }

  /** The precedences are those of FRET's grammar. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Upon !a = 1 & b | c The M shall Within 2 seconds satisfy d.; upon !(a == 1) && b || c the M shall within 2 seconds satisfy d",
        "M shall satisfy -x ^ 2 * 3 - (y - z) > y mod 4; M shall satisfy -pow(x, 2) * 3 - (y - z) > mod(y, 4)",
        "M shall satisfy a -> b => c <-> d; M shall satisfy ((a => b) => c) == d",
        "if a, M shall after 3 ticks satisfy if b then c xor d; if a, M shall after 3 ticks satisfy b => c != d",
        "when not in mode m shall the M until a | b satisfy ~c; when not in m mode shall the M until a || b satisfy !c",
        "after m mode when a is false M shall satisfy preBool(TRUE, b & c); after m when a is false M shall satisfy preBool(true, b && c)",
        "M shall satisfy at the previous occurrence of a, b = 1; M shall satisfy prevOcc(a, b == 1)"
      })
  void writesASentenceWithTheLanguagesExpressions(String fretish, String expected)
      throws IOException {
    WrittenRequirement read =
        read("[{\"reqid\": \"R\", \"fulltext\": \"" + fretish + "\"}]").requirements().get(0);
    assertThat(read.formula()).isEqualTo(expected);
    assertThat(read.text()).isEqualTo(fretish);
  }

  @Test
  void variablesBecomeSignalsAndDefinitions() throws IOException {
    RequirementDocument document = read(WITH_VARIABLES);
    WrittenRequirement first = document.requirements().get(0);
    assertThat(first.text()).isEqualTo("It keeps the level.");
    assertThat(first.formula())
        .isEqualTo("except while 'Fill On' the pump shall always satisfy rising => level[1] < TOP");
    assertThat(first.attributes())
        .containsExactly(entry("Component", "pump"), entry("Parent", "P-0"));
    assertThat(document.requirements().get(3).formula()).endsWith("x > TOP_valve");
    assertThat(document.definitions())
        .containsExactly(
            entry("last", "previous(level[1], initial: 0.0)"),
            entry(
                "rising",
                "!stop && select(last != 0.0, level[1] > last, previous(go, initial: false))"),
            entry("TOP", "9.5"),
            entry("TOP_valve", "3"));
  }

  @Test
  void whatHasNoFormHereKeepsItsTextAndIsNamed() throws IOException {
    RequirementDocument document = read(WITH_VARIABLES);
    assertThat(document.requirements().subList(1, 3)).allMatch(each -> each.formula().isEmpty());
    assertThat(document.requirements().get(1).attributes())
        .containsEntry("In FRET", "pump shall always satisfy TOP > count + tank");
    assertThat(document.requirements().get(2).text()).isEqualTo("It is quiet.");
    assertThat(document.warnings())
        .singleElement()
        .asString()
        .endsWith(
            "f.json:4:1: warning: P-2 has only its text, and is not checked: in the variable 'tank', the operator 'div' is not supported");
  }

  @Test
  void aVariableMayUseItsOwnPast() throws IOException {
    assertThat(read(WITH_VARIABLES.replace(" + tank", "")).definitions())
        .containsEntry("count", "select(previous(false, initial: true), 0, preInt(0, count) + 1)");
  }

  @Test
  void oneComponentCanBeChosen() throws IOException {
    RequirementDocument document = read(WITH_VARIABLES, "valve");
    assertThat(document.requirements()).extracting(WrittenRequirement::name).containsExactly("V-1");
    assertThat(document.definitions()).containsExactly(entry("TOP", "3"));
    assertThatThrownBy(() -> read(WITH_VARIABLES, "tank"))
        .hasMessageContaining("there are pump, valve");
  }

  @Test
  void refusesOtherJson() {
    assertThatThrownBy(() -> read("{\"format\": 1}")).hasMessageContaining("no export of FRET");
    assertThatThrownBy(() -> read("[\n{\"reqid\": ]")).hasMessageContaining("f.json:2:");
  }
}
