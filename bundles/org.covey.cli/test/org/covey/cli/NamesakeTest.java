package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesakeTest {
  @TempDir Path folder;

  @Test
  void aChartsSuiteOutlivesGeneratingForCodeOfTheSameName() throws IOException {
    Path chart =
        Files.writeString(
            folder.resolve("lamp.covey"),
            "input lit: bool chart C { default -> A state A { -> B : [lit] } state B }");
    Path code = Files.writeString(folder.resolve("lamp.c"), "int step(int x) { return x > 3; }");
    Covey.expect(0, "generate", chart, "--effort", 100);
    String before = Files.readString(folder.resolve("lamp.suite/suite.json"));

    assertThat(Covey.expect(0, "generate", code, "--effort", 100)).contains("lamp.c.suite");

    assertThat(folder.resolve("lamp.suite/suite.json")).hasContent(before);
    assertThat(Covey.expect(0, "run", code)).contains("statement");
    assertThat(Covey.expect(0, "run", chart)).contains("transition");
  }
}
