package org.covey.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.covey.frontend.file.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteMoveTest {
  @TempDir Path root;
  private Path lamp;
  private SuiteFolder folder;

  @BeforeEach
  void writeASuite() throws IOException {
    lamp = root.resolve("lamp.covey");
    folder = SuiteFolder.besides(lamp);
    Lamp.write(folder, Lamp.load(root, Lamp.TEXT), false, Lamp.run(Lamp.push(2)));
  }

  private void moveAndExpect(String model, String suite) throws IOException {
    Path is = Files.move(lamp, root.resolve(model));
    new SuiteMove(lamp, is).make();
    SuiteFolder moved = new SuiteFolder(root.resolve(suite));
    assertThat(moved.modelPath(moved.read())).isEqualTo(is);
    assertThat(moved.isStale(moved.read())).isFalse();
    assertThat(moved.path().resolve("t1.csv")).exists();
    assertThat(folder.path()).doesNotExist();
  }

  @Test
  void theSuiteFollowsItsModel() throws IOException {
    Files.createDirectory(root.resolve("hall"));
    moveAndExpect("hall/light.covey", "hall/light.suite");
  }

  @Test
  void aFolderThatIsTakenIsNotReplaced() throws IOException {
    Files.createDirectory(root.resolve("light.suite"));
    moveAndExpect("light.covey", "light.covey.suite");
  }

  @Test
  void aSuiteThatWasRenamedFirstFindsItsModelAgain() throws IOException {
    Files.move(folder.path(), root.resolve("light.suite"));
    moveAndExpect("light.covey", "light.suite");
  }

  @Test
  void anEditedTestOfTheFirstReleaseStaysTheUsers() throws IOException {
    SuiteFile suite = folder.read();
    TestEntry test = suite.tests().get(0).withChecksum("");
    Files.writeString(folder.suiteFile(), Json.document(suite.withTests(List.of(test))));
    assertThat(folder.read().tests().get(0).generated()).isTrue();
    Files.setLastModifiedTime(folder.suiteFile(), FileTime.fromMillis(0));
    moveAndExpect("light.covey", "light.suite");
    assertThat(new SuiteFolder(root.resolve("light.suite")).read().tests().get(0).generated())
        .isFalse();
  }

  @Test
  void theSuiteOfAnotherModelOfTheSameNameStays() {
    assertThat(new SuiteMove(root.resolve("lamp.c"), root.resolve("light.c")).make()).isEmpty();
    assertThat(folder.modelPath(folder.read())).isEqualTo(lamp);
  }
}
