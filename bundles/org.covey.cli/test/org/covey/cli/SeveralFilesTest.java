package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example of four windows, from the command line. */
class SeveralFilesTest {
  @TempDir Path folder;

  @Test
  void everyInstanceIsCoveredAndAChangeToTheComponentShowsInAll() throws IOException {
    FileUtils.copyDirectory(Covey.EXAMPLES.resolve("car").toFile(), folder.toFile());
    Path car = folder.resolve("car.covey");
    Files.writeString(car, Files.readString(car).replaceFirst("invariant .*", ""));
    assertThat(Covey.expect(0, "generate", car, "--effort", 5000, "--fail-under", 100))
        .contains(
            "instance   rearLeft: 77/77 covered", "window.covey, in any instance: 77/77 covered");
    Path page = folder.resolve("car.html");
    Covey.expect(0, "report", car, "--out", page);
    assertThat(Files.readString(page))
        .contains("<th>frontRight</th>", "The chart Window of window.covey, in any instance");

    Path window = folder.resolve("window.covey");
    Files.writeString(window, Files.readString(window).replace("[pinched]", "[!pinched]"));
    assertThat(Covey.expect(1, "run", car))
        .contains("window.covey:33:5", "changed transition: Closing -> Reversing");
  }
}
