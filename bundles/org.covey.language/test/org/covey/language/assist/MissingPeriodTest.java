package org.covey.language.assist;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.core.source.Problem;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingPeriodTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "chart C { default -> A state A { -> A : after(1, sec) } }",
        "input a: double\noutput block b = integral(a)"
      })
  void settingThePeriodMendsWhatItIsOfferedFor(String text) {
    Source source = Language.parse("m.covey", text);
    assertThat(Language.lower(source).problems()).anyMatch(MissingPeriod::isCauseOf);
    Source mended = DeclarationEdits.setPeriod(source, MissingPeriod.SECONDS).result();
    assertThat(Language.lower(mended).problems()).noneMatch(Problem::isError);
  }
}
