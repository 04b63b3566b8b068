package org.covey.frontend.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.source.InputException;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.CsvOutput;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequirementImportTest {
  private static final String FORMALISED =
      """
      define fast = speed > 9
      // Agreed with Safety.
      requirement A "It stops." (ASIL = "B", Owner = "me"): always (fast =>
          brake)
      requirement B "It is quiet." (ASIL = "QM")
      requirement OWN "It is ours."
      tag On @A
      """;

  @TempDir Path root;

  private RequirementImport of(String csv, String text, boolean takesFormulas) throws IOException {
    return RequirementImport.of(
        RequirementDocument.read(Files.writeString(root.resolve("r.csv"), csv)),
        Language.parse(root.resolve("m.requirements").toString(), text),
        takesFormulas);
  }

  @Test
  void importingAgainUpdatesTextsAndKeepsWhatWasWrittenSince() throws IOException {
    String csv = "ID,Text,ASIL\nA,It stops at once.,C\nB,It is quiet.,QM\nC,It is new.,\n";
    RequirementImport made = of(csv, FORMALISED, false);
    String updated = TextEdit.apply(FORMALISED, made.edits());
    assertThat(updated)
        .isEqualTo(
            FORMALISED.replace("stops.", "stops at once.").replace("\"B\"", "\"C\"")
                + "\nrequirement C \"It is new.\"\n");
    assertThat(made.summary())
        .containsExactly(
            "r.csv has 3 requirements.",
            "With a new text: A.",
            "With other columns changed: A.",
            "New: C.",
            "Kept, though not in r.csv: OWN.");
    assertThat(of(csv, updated, false).edits()).isEmpty();
  }

  @Test
  void anotherFormulaReplacesOursOnlyIfAsked() throws IOException {
    String csv = "ID,Formula\nA,always brake\nB,always !horn\n";
    RequirementImport kept = of(csv, FORMALISED, false);
    assertThat(TextEdit.apply(FORMALISED, kept.edits()))
        .isEqualTo(FORMALISED.replace("\"QM\")", "\"QM\"): always !horn"));
    assertThat(kept.warnings())
        .singleElement()
        .asString()
        .contains("r.csv:2:2", "A has another formula");
    assertThat(TextEdit.apply(FORMALISED, of(csv, FORMALISED, true).edits()))
        .contains("\"me\"): always brake\nrequirement B");
  }

  @Test
  void aCommentInACellMakesNoOtherFormula() throws IOException {
    String csv = "ID,Formula\nA,always brake // why\n";
    RequirementImport again = of(csv, TextEdit.apply("", of(csv, "", false).edits()), false);
    assertThat(again.warnings()).isEmpty();
    assertThat(again.edits()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x /* y", "x // y", "x assume none: false", "x \" y", "x } y {", "' y", "&& y"})
  void noCellBecomesAnythingButItsOwnRequirement(String cell) throws IOException {
    String csv =
        CsvOutput.commaSeparated(
            List.of(
                List.of("ID", "Text", "Formula", cell + "?"),
                List.of(cell, cell, cell, cell),
                List.of("Z", "*/ last", "", "")));
    Source result;
    try {
      result = Language.parse("m.requirements", TextEdit.apply("", of(csv, "", false).edits()));
    } catch (InputException refused) {
      assertThat(refused).hasMessageContaining("r.csv:2:3: in the formula of");
      return;
    }
    assertThat(result.syntaxProblems()).isEmpty();
    assertThat(result.model().getMembers()).hasSize(2);
    assertThat(RequirementText.in(result))
        .extracting(WrittenRequirement::text)
        .containsExactly(cell, "*/ last");
  }
}
