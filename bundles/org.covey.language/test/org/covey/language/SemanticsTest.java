package org.covey.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * One small model for each rule. A line {@code //> 3x inputs => observed} runs steps, then expects
 * what they print and the last one's outputs.
 */
class SemanticsTest {
  private static final Pattern STEP = Pattern.compile("(?m)^//> (?:(\\d+)x )?(.*?)=>(.*)$");

  static List<Named<String>> rules() throws IOException {
    return Samples.in("semantics");
  }

  @ParameterizedTest
  @MethodSource("rules")
  void holds(String text) {
    Runs run = new Runs(text);
    List<MatchResult> steps = STEP.matcher(text).results().toList();
    assertThat(steps).isNotEmpty();
    for (MatchResult step : steps) {
      run.step(step.group(2), step.group(1) == null ? 1 : Integer.parseInt(step.group(1)));
      assertThat(run.observed())
          .as("%s%n%s", text.lines().findFirst(), step.group())
          .isEqualTo(step.group(3).strip());
    }
  }
}
