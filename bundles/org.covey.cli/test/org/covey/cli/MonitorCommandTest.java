package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorCommandTest {
  @TempDir Path folder;

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void aViolationIsAFindingWithItsStep() throws IOException {
    String rules =
        write(
            "r.requirements",
            "requirement R1: upon a the S shall within 15 ms satisfy b\nrequirement R2 \"Cheap.\"\n");
    String log = write("a.csv", "stamp,a,b\n0,0,0\n10,1,0\n20,1,0\n30,1,1\n");
    String[] command = {
      "monitor", log, "--requirements", rules, "--time", "stamp", "--time-unit", "ms"
    };
    assertThat(Covey.expect(1, (Object[]) command))
        .contains(
            "4 steps in 0.03 s", "R1  violated in line 4 (time 20); triggered in line 3 (time 10)");
    assertThat(Covey.expect(1, (Object[]) ArrayUtils.add(command, "--json")))
        .containsIgnoringWhitespaces("\"name\": \"R1\", \"status\": \"violated\", \"step\": 3,")
        .doesNotContain("R2");
    assertThat(Covey.expect(2, "monitor", log, "--requirements", rules, "--time", "when"))
        .contains("--time names 'when'");
  }
}
