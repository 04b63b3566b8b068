package org.covey.ui.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.c.harness.CSettings;
import org.covey.core.source.Problem;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.target.binding.BindingFile;
import org.covey.target.binding.BindingForm;
import org.covey.target.binding.BindingForm.Field;
import org.covey.target.binding.BindingForm.Row;
import org.covey.target.binding.BindingReview;
import org.covey.target.binding.CodeFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingFormTest {
  private static final String MODEL =
      """
      input level: 0..100
      input mode: {slow, fast}
      output block high: bool = level > 50 && mode == fast
      """;
  private static final String CODE =
      """
      enum pace { PACE_SLOW, PACE_FAST } pace;
      int relay;
      void tick(int halves, int limit) { relay = halves > limit && pace == PACE_FAST; }
      """;
  private static final String BINDING =
      """
      {
        "format": 1,
        "comment": "agreed with \\"the bench\\"",
        "init": "",
        "step": "tick",
        "fault": "relay > 1",
        "inputs": {
          "mode": {"c": "pace", "values": {
            "slow": "PACE_SLOW",
            "fast": "PACE_FAST"
          }},
          "level": {"c": "halves", "factor": "1/2"}
        },
        "outputs": {
          "high": "relay"
        },
        "constants": {
          "limit": "100"
        }
      }
      """;

  @TempDir Path folder;

  private BindingForm form(String binding) throws IOException {
    Path code = Files.writeString(folder.resolve("tank.c"), CODE);
    Files.writeString(BindingFile.beside(code), binding);
    return BindingForm.of(
        ModelLoader.load(new ModelSource(folder.resolve("tank.covey"), MODEL), ModelOptions.NONE)
            .machine(),
        new CodeFile(ModelSource.of(code), CSettings.NONE));
  }

  @Test
  void savingKeepsEveryMember() throws IOException {
    BindingForm form = form(BINDING);
    assertThat(form.review().get().errors()).isZero();
    form.save();
    assertThat(form.file()).hasContent(BINDING);
  }

  @Test
  void eachProblemIsAtItsRowOrField() throws IOException {
    BindingForm form =
        form(BINDING.replace("\"PACE_FAST\"", "\"PACE_QUICK\"").replace("\"high\"", "\"tall\""));
    List<Row> rows = form.rows();
    assertThat(rows)
        .extracting(Row::name)
        .containsExactly("mode", "level", "tall", "high", "limit");
    BindingReview review = form.review().get();
    assertThat(rows)
        .filteredOn(row -> !review.problemsOf(row).isEmpty())
        .extracting(Row::name)
        .containsExactly("mode", "tall", "high");
    assertThat(review.constantsLike("fast", "pace")).containsExactly("PACE_FAST", "PACE_SLOW");
    assertThat(review.variablesLike("high")).contains("relay", "halves");

    form.set(Field.STEP, "tock");
    assertThat(form.review().get().problemsOf(Field.STEP))
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains("tock");
  }

  @Test
  void aLabelThatTheModelHasRenamedCanBeReplaced() throws IOException {
    BindingForm form =
        form(BINDING.replace("\"fast\"", "\"quick\"").replace("\"slow\"", "\"SLOW\""));
    Row mode = form.rows().get(0);
    List<String> labels = mode.labelsFor(form.entry(mode).orElseThrow());
    assertThat(labels).containsExactly("SLOW", "quick", "fast");
    assertThat(labels).filteredOn(mode::needs).containsExactly("SLOW", "fast");
  }

  @Test
  void aCommentThatSavingWouldLoseIsRefused() {
    assertThatThrownBy(() -> form(BINDING.replaceFirst("\"agreed.*", "{\"by\": \"the bench\"},")))
        .hasMessageContaining("single value");
  }
}
