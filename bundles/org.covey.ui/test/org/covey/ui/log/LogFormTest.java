package org.covey.ui.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.covey.core.machine.Machine;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFolder;
import org.covey.suite.log.LogProposal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFormTest {
  @Test
  void itAsksForWhatIsMissingInTurn(@TempDir Path root) throws IOException {
    Path model =
        Files.writeString(
            root.resolve("m.covey"),
            "input up: bool\ninput load: 0..9\noutput y: int32\ntask T { y = int32(load) }");
    Machine machine = ModelLoader.load(ModelSource.of(model), ModelOptions.NONE).machine();
    Path log = Files.writeString(root.resolve("log.csv"), "time,Up button,y\n0,1,2\n");
    LogForm form =
        new LogForm(
            machine, LogProposal.toReview(log, machine, new SuiteFolder(root)), null, "log");
    assertThat(form.isGuess(0)).isTrue();
    assertThat(form.problem().orElseThrow()).contains("no period");
    form.setPeriod("0,5");
    assertThat(form.problem().orElseThrow()).contains("the input load");
    form.holdTheRest();
    assertThat(form.source(1).value()).isEqualTo("0");
    form.setSource(1, form.source(1).heldAt("10"));
    assertThat(form.problem()).contains("load: 10 is outside 0..9");
    form.setSource(1, form.source(1).heldAt("2"));
    assertThat(form.problem()).isEmpty();
    assertThat(form.mapping().period()).isEqualByComparingTo("0.5");
    assertThat(form.mapping().sourceOf("up").column()).isEqualTo("Up button");
  }
}
