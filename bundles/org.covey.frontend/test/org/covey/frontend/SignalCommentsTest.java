package org.covey.frontend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.covey.frontend.file.ModelSource;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignalCommentsTest {
  private static final String MODEL =
      """
      Model {
        Name "m"
        Solver "FixedStepDiscrete"
        FixedStep "1"
        System {
          Block { BlockType Inport
            Name "In1"
            PortDimensions "2" }
          Block { BlockType Gain
            Name "g" }
          Block { BlockType Outport
            Name "Out1" }
          Line { Name "wheel $1"
            SrcBlock "In1"
            SrcPort 1
            DstBlock "g"
            DstPort 1 }
          Line { Name "drag"
            SrcBlock "g"
            SrcPort 1
            DstBlock "Out1"
            DstPort 1 }
        }
      }
      """
          .replace("{ ", "{\n")
          .replace(" }", "\n}");

  @TempDir Path folder;

  private Map<String, String> labels(String text) {
    return ModelLoader.load(new ModelSource(folder.resolve("m.covey"), text), ModelOptions.NONE)
        .labels();
  }

  @Test
  void anImportedModelHasTheLabelsOfItsOriginal() throws IOException {
    ModelSource original = ModelSource.of(Files.writeString(folder.resolve("m.mdl"), MODEL));
    Path out = folder.resolve("m.covey");
    assertThat(
            labels(
                FrontEnd.of(original)
                    .imported(original, ModelOptions.NONE, out)
                    .getOrDefault(out, "")))
        .isEqualTo(ModelLoader.load(original, ModelOptions.NONE).labels())
        .isEqualTo(
            Map.of(
                "In1[0]",
                "wheel $1[0]",
                "In1[1]",
                "wheel $1[1]",
                "Out1[0]",
                "drag[0]",
                "Out1[1]",
                "drag[1]"));
  }

  @Test
  void noPortLooksLikeAnother() {
    assertThat(
            labels(
                """
        input In1: bool // signal: speed
        input 'In1.old': bool
        input In2: bool // signal: mode
        input In3: bool // signal: speed
        output block mode: bool = In1 && In2 && In3 && 'In1.old'
        """))
        .isEqualTo(Map.of("In1", "speed (In1)", "In2", "mode (In2)", "In3", "speed (In3)"));
  }

  @Test
  void aDeletedPortLeavesItsLabelToNoOther() {
    Source source =
        Language.parse(
            "m.covey", "input a: bool\ninput In2: bool // signal: speed\ninput b: bool\n");
    String left =
        DeclarationEdits.delete(source, List.of(source.model().getMembers().get(1)))
            .result()
            .text();
    assertThat(left).doesNotContain("In2");
    assertThat(SignalComments.labelsIn(left)).isEmpty();
  }
}
