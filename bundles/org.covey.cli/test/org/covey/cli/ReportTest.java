package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String COUNTER =
      """
      input up: bool
      output count: 0..2
      chart C (enterAtReset) {
        default -> '<script>'
        state '<script>' { -> '<script>' : [up && count < 2] { count++ } }
      }
      """;

  @TempDir Path folder;
  private Path model;
  private Path page;

  @BeforeEach
  void generate() throws IOException {
    model = Files.writeString(folder.resolve("c.covey"), COUNTER);
    page = folder.resolve("c.suite/report.html");
    Covey.expect(
        0, "generate", model, "--engine", "random", "--effort", 2, "--criteria", "transition");
  }

  @Test
  void theStatusFollowsTheReplayAndThePageIsWrittenEitherWay() throws IOException {
    assertThat(Covey.expect(0, "report", model, "--fail-under", 100))
        .contains("Passed", "Wrote " + page);
    assertThat(page).content().contains("&lt;script&gt;").doesNotContain("<script");
    assertThat(Covey.expect(1, "report", model, "--fail-under", 100, "--criteria", "boundary"))
        .contains("Failed: coverage is below 100% for boundary");

    Files.writeString(model, COUNTER.replace("count++", "count = 2"));
    assertThat(Covey.expect(1, "report", model)).contains("is stale", "count is 2, expected 1");
    assertThat(page).content().contains("1 test failed");
  }

  @Test
  void codeWithABindingIsReportedUnderTheModelsNames() {
    Path suite = folder.resolve("watch");
    Covey.expect(
        0,
        "generate",
        Covey.EXAMPLES.resolve("stopwatch.covey"),
        "--engine",
        "random",
        "--effort",
        2,
        "--out",
        suite);
    assertThat(
            Covey.expect(0, "report", Covey.EXAMPLES.resolve("stopwatch.c"), suite, "--out", page))
        .contains("statement");
    assertThat(page)
        .content()
        .contains("Back to back", "stopwatch.binding.json", "shown_cent")
        .doesNotContain("covey_input", "is stale");
  }

  @Test
  void aPageOfTheUsersOwnIsKept() throws IOException {
    Files.writeString(page, "mine");
    assertThat(Covey.expect(2, "report", model)).contains("--force");
    assertThat(page).hasContent("mine");
  }

  @Test
  void aSavedMutationScoreShowsOnlyWhileItsTestsAreTheSame() throws IOException {
    Covey.expect(0, "mutate", model, "--effort", 2);
    Covey.expect(0, "report", model);
    assertThat(page).content().contains("as covey mutate found", "pill survived");

    Files.writeString(folder.resolve("c.suite/t1.csv"), "repeat,up\n7,1\n");
    Covey.expect(0, "report", model);
    assertThat(page).content().contains("of other tests").doesNotContain("as covey mutate found");
  }
}
