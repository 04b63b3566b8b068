package org.covey.ui.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.language.source.Source;
import org.junit.jupiter.api.Test;

class RecentParsesTest {
  private final RecentParses parses = new RecentParses("m.covey");

  private Source kept(String text) {
    Source source = parses.parse(text);
    parses.keep(source);
    return source;
  }

  @Test
  void undoFindsItsTextParsed() {
    Source first = kept("input a: bool");
    assertThat(kept("input b: bool").text()).isEqualTo("input b: bool");
    assertThat(parses.parse("input a: bool")).isSameAs(first);
  }

  @Test
  void aTextThatImportsIsParsedAgain() {
    Source first = kept("import \"other.covey\"");
    assertThat(parses.parse(first.text())).isNotSameAs(first);
  }
}
