package org.covey.language.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.language.load.Language;
import org.covey.language.syntax.TextToken;
import org.junit.jupiter.api.Test;

class DescriptionsTest {
  private static final String TEXT =
      """
      // Not this.

      // In km/h,
      // from the wheels.
      input speed: 0..200
      chart C { state A { -> A : [abs(speed) > 1] } }
      """;

  private static Optional<String> hover(String word) {
    return Descriptions.hover(Language.parse("m.covey", TEXT), TEXT.lastIndexOf(word) + 1);
  }

  @Test
  void aUseShowsItsDeclarationAndTheCommentAboveIt() {
    assertThat(hover("speed")).contains("input speed: 0..200\nIn km/h,\nfrom the wheels.");
    assertThat(hover(" A :")).contains("state C.A");
  }

  @Test
  void aBuiltInShowsItsHelp() {
    assertThat(hover("abs").orElseThrow()).startsWith("abs(x)\n");
    assertThat(hover("chart")).isEmpty();
  }

  @Test
  void aWordIsAKeywordOnlyWhereItIntroducesSomething() {
    String text = "output block state = on\nstate on parallel { on E: x = 'state' // state\n}";
    List<TextToken> tokens = TextToken.scan(text);
    assertThat(
            IntStream.range(0, tokens.size())
                .filter(i -> Keywords.isKeyword(text, tokens, i))
                .mapToObj(i -> tokens.get(i).text()))
        .containsExactly("output", "block", "state", "parallel", "on");
  }
}
