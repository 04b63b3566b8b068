package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
  @TempDir Path folder;

  private Path make(String content, boolean succeeds) throws Exception {
    Path archive = folder.resolve("new.jsa");
    new ClassArchive(archive)
        .make(
            draft -> {
              Files.writeString(draft, content);
              assertThat(archive).doesNotExist();
              return succeeds;
            },
            false);
    return archive;
  }

  @Test
  void anArchiveGetsItsNameOnlyWhenWholeAndIsMadeOnce() throws Exception {
    assertThat(make("first", true)).hasContent("first");
    assertThat(make("second", true)).hasContent("first");
  }

  @Test
  void aFailureLeavesAMarkAndNoPartOfAnArchive() throws Exception {
    make("half", false);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lock", "new.jsa.failed");
  }

  @Test
  void onlyTheOldestArchivesAreDeleted() throws Exception {
    Path other = Files.setLastModifiedTime(Files.createFile(folder.resolve("notes")), day(0));
    for (int day = 1; day <= 9; day++) {
      Files.setLastModifiedTime(Files.createFile(folder.resolve(day + ".jsa")), day(day));
    }
    assertThat(make("new", true)).exists();
    assertThat(other).exists();
    assertThat(folder.resolve("4.jsa")).doesNotExist();
    assertThat(folder.resolve("5.jsa")).exists();
  }

  private static FileTime day(int number) {
    return FileTime.fromMillis(number * 86_400_000L);
  }
}
