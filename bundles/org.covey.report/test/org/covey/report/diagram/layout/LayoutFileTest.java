package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LayoutFileTest {
  private static final String TEXT =
      """
      covey layout 1

      [model]
      x = 0,0 70x40

      [chart 'My chart']
      'a = b' = -10,20 100x50 collapsed
      'a = b' -> B #2 = 1,2 3,4 5,6 label 7,8 9x10 bent
      B = 200,20 70x40
      """;

  @Test
  void writesWhatItRead() {
    assertThat(LayoutFile.write(LayoutFile.read("m.layout", TEXT))).isEqualTo(TEXT);
  }

  @Test
  void readsItAsOtherEditorsSaveIt() {
    assertThat(LayoutFile.read("m.layout", "\uFEFF\n" + TEXT.replace("\n", " \r\n")))
        .isEqualTo(LayoutFile.read("m.layout", TEXT));
  }

  @Test
  void namesTheLineThatItCannotRead() {
    assertThatThrownBy(() -> LayoutFile.read("m.layout", TEXT + "<<<<<<< HEAD\n"))
        .hasMessageStartingWith("m.layout:10:1: expected");
    assertThatThrownBy(() -> LayoutFile.read("m.layout", "covey layout 2\n"))
        .hasMessageContaining("newer");
  }
}
