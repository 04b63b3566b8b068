package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.covey.core.source.InputException;
import org.junit.jupiter.api.Test;

class DamagedLayoutTest {
  private static String saved(String text) {
    return LayoutFile.write(LayoutFile.read("m.layout", text));
  }

  @Test
  void isRefusedAtALineOrReadSoThatItSavesAgain() throws IOException {
    String whole =
        Files.readString(Path.of(System.getProperty("covey.root"), "examples", "stopwatch.layout"));
    Random random = new Random(1);
    int read = 0;
    for (int i = 0; i < 300; i++) {
      int at = random.nextInt(whole.length() - 8);
      int from = random.nextInt(whole.length() - 8);
      String damaged =
          whole.substring(0, at)
              + whole.substring(from, from + random.nextInt(8))
              + whole.substring(at + random.nextInt(8));
      String once;
      try {
        once = saved(damaged);
      } catch (InputException refusal) {
        assertThat(refusal.problems().get(0).at().line()).as(damaged).isPositive();
        continue;
      }
      assertThat(saved(once)).as(damaged).isEqualTo(once);
      read++;
    }
    assertThat(read).isGreaterThan(30);
  }
}
