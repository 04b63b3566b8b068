package org.covey.language.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.syntax.TextToken;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatterTest {
  private static final String TIDY =
      """
      // A model.
      input x (entered): -5..5
      const k: double[2] = [1.5, -2]
      output mode: {idle, busy} = idle   // aligned
      output gear: {
        low,
        high
      } = any

      chart C (enterAtReset) {
        default -> A
        state A {
          entry, exit:
            mode = x > 0 ? idle : busy
            if !in(C.A) && (k[0] < - -1) {
              f(x, 2); x++
            } else {
              // Nothing else to do.
              f(-x, 0)
            }
          -> A : after(2, tick) [x * (x + 1) == 2] { f(1, 1) }
            / f(0, 0)
          // The last word.
        }
        state B {}
        flow g(a: int8) -> b: int8 {
          junction j
        }
        function f(a: int8, b: int8): bool { return (a > b) }
      }

      table T {
        columns 1, 2
        when x {
          < -1: 1
          0..3 || == 5: -
        }
      }
      """;

  private static String format(String text) {
    return TextEdit.apply(text, Formatter.format(Language.parse("m.covey", text)));
  }

  @Test
  void tidyTextNeedsNoEdit() {
    assertThat(format(TIDY)).isEqualTo(TIDY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void restoresIndentationAndSpaces(String newline) {
    String tidy = TIDY.replace("\n", newline);
    Random random = new Random(1);
    StringBuilder messy = new StringBuilder();
    for (String line : TIDY.lines().toList()) {
      String spread =
          line.contains("//")
              ? line.strip()
              : line.strip().replace(" ", "   ").replace(",", " ,").replace("(", " ( ") + " ";
      messy.append("\t".repeat(random.nextInt(3))).append(spread).append(newline);
    }
    assertThat(format(messy.toString())).isEqualTo(tidy);
  }

  @Test
  void changesOnlyTheSpaceOfTheExamplesAndOnlyOnce() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("covey.root"), "examples"))) {
      List<Path> models = files.filter(file -> file.toString().endsWith(".covey")).toList();
      assertThat(models).isNotEmpty();
      for (Path model : models) {
        String text = Files.readString(model);
        String formatted = format(text);
        assertThat(tokens(formatted)).isEqualTo(tokens(text));
        assertThat(formatted).hasLineCount((int) text.lines().count()).isEqualTo(format(formatted));
      }
    }
  }

  private static List<String> tokens(String text) {
    return TextToken.scan(text).stream().map(TextToken::text).toList();
  }

  @Test
  void addsMissingSpaces() {
    assertThat(format("chart C{state A{->A:[a>1]{a=a+1}/b=-a}}//end"))
        .isEqualTo("chart C { state A { -> A : [a > 1] { a = a + 1 } / b = -a } } //end");
  }

  @Test
  void leavesALongCommentAlone() {
    String text = "chart C {\n     /* one\n        two */\n  state A\n}\n";
    assertThat(format(text)).isEqualTo(text);
  }

  @Test
  void refusesASyntaxError() {
    assertThatThrownBy(() -> format("chart C {\n state }"))
        .isInstanceOf(EditRefusal.class)
        .hasMessageContaining("line 2");
  }
}
