package org.covey.ui.problems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ModelSurveyTest {
  private static final String SOUND = "input a: bool\noutput block b: bool = a\n";

  private final ModelSurvey survey = new ModelSurvey();
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
    changed(name);
  }

  private void changed(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      survey.list(files.filter(ModelLoader::reads).collect(Collectors.toSet()));
    }
    survey.changed(Set.of(folder.resolve(name)));
  }

  /** The names of the files that it looks at. */
  private List<String> catchUp(Path... open) {
    List<String> checked = new ArrayList<>();
    for (Optional<Path> next = survey.next(List.of(open));
        next.isPresent();
        next = survey.next(List.of(open))) {
      survey.check(next.get(), CancellationToken.NEVER);
      checked.add(next.get().toFile().getName());
    }
    return checked;
  }

  private List<String> broken(Path... open) {
    catchUp(open);
    return survey.problems(List.of(open)).keySet().stream()
        .map(file -> file.toFile().getName())
        .toList();
  }

  @Test
  void aProblemGoesWhenItsFileIsMendedOrDeleted() throws IOException {
    write("a.covey", "output x: nothing");
    write("b.covey", "output y: nothing");
    assertThat(broken()).containsExactly("a.covey", "b.covey");
    assertThat(broken(folder.resolve("a.covey"))).containsExactly("b.covey");
    write("a.covey", SOUND);
    assertThat(broken()).containsExactly("b.covey");
    Files.delete(folder.resolve("b.covey"));
    changed("b.covey");
    assertThat(broken()).isEmpty();
  }

  @Test
  void dataFirmwareAndLibrariesAreNoModelsUnlessTheirSettingsSaySo() throws IOException {
    write("log.csv", "time,speed\n0,1\n");
    write("uart.c", "#include \"chip.h\"\nint send(int a) { return a; }\n");
    write(
        "parts.mdl",
        "Library {\n Name \"parts\"\n System {\n Block {\n BlockType Odd\n Name \"o\"\n }\n }\n}\n");
    write("damaged.mdl", "Model {");
    assertThat(broken()).containsExactly("damaged.mdl");
    write("uart.covey.json", "{\"format\": 1, \"step\": \"send\"}");
    assertThat(broken()).containsExactly("damaged.mdl", "uart.c");
    write("chip.h", "");
    assertThat(broken()).containsExactly("damaged.mdl");
  }

  @Test
  void onlyWhatReadsAChangedFileIsCheckedAgain() throws IOException {
    write("types.covey", "const TOP = 3\n");
    write("user.covey", "import \"types.covey\"\ninput a: 0..TOP\noutput block b: bool = a > 1\n");
    write("other.covey", SOUND);
    assertThat(broken()).isEmpty();
    write("types.covey", "const PEAK = 3\n");
    assertThat(catchUp()).containsExactly("types.covey", "user.covey");
    assertThat(broken()).containsExactly("user.covey");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCompilerThatTheSettingsNameRunsOnlyOnceTheModelIsOpened(@TempDir Path tools)
      throws IOException {
    Path ran = tools.resolve("ran");
    Path compiler =
        Files.writeString(tools.resolve("gcc"), "#!/bin/sh\ntouch '" + ran + "'\nexit 1\n");
    assertThat(compiler.toFile().setExecutable(true)).isTrue();
    write("pump.c", "int on;\nvoid tick(int level) { on = level > 3; }\n");
    write(
        "pump.covey.json",
        "{\"format\": 1, \"step\": \"tick\", \"compiler\": \"" + compiler + "\"}");
    assertThat(broken()).isEmpty();
    assertThat(ran).doesNotExist();
    assertThatThrownBy(
            () -> ModelLoader.load(ModelSource.of(folder.resolve("pump.c")), ModelOptions.NONE))
        .hasMessageContaining("failed");
    assertThat(ran).exists();
  }

  @Test
  void aBigFileIsLeftUntilItIsOpened() throws IOException {
    write("big.covey", "output x: nothing" + " ".repeat(5 << 20));
    assertThat(broken()).isEmpty();
  }
}
