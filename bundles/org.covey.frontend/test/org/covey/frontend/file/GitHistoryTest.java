package org.covey.frontend.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitHistoryTest {
  @TempDir Path repository;
  @TempDir Path elsewhere;

  private void git(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.invalid",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    assertThat(
            new ProcessBuilder(command)
                .directory(repository.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();
  }

  @Test
  void aVersionComesWithTheFilesThatItHadThenAndLeavesTheCheckoutAlone()
      throws IOException, InterruptedException {
    Path source = Files.createDirectories(repository.resolve("src"));
    Files.writeString(source.resolve("old pump.c"), "int step(void) { return LIMIT; }\n");
    Files.writeString(repository.resolve("limit.h"), "1");
    git("init");
    git("add", ".");
    git("commit", "-m", "First");
    Path model = Files.move(source.resolve("old pump.c"), source.resolve("pump [2].c"));
    Files.writeString(repository.resolve("limit.h"), "2");
    git("add", ".");
    git("commit", "-m", "Rename it");

    GitHistory history = new GitHistory(model);
    List<GitHistory.Commit> commits = history.commits();
    assertThat(commits)
        .extracting(GitHistory.Commit::subject)
        .containsExactly("Rename it", "First");
    assertThat(history.restore(commits.get(1), elsewhere))
        .isEqualTo(elsewhere.resolve("src/old pump.c"))
        .exists();
    assertThat(elsewhere.resolve("limit.h")).hasContent("1");
    assertThat(repository.resolve("limit.h")).hasContent("2");
    git("diff", "--quiet", "--cached");
  }

  @Test
  void aFileOutsideARepositoryIsRefusedInGitsWords() {
    assertThatThrownBy(new GitHistory(elsewhere.resolve("a.covey"))::commits)
        .hasMessageContaining("not a git repository");
  }
}
