package org.covey.language.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.covey.language.model.GroupKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellTextTest {
  private static final List<String> NAMES =
      List.of(
          "target",
          "target error",
          "capture and hold",
          "pilot's knob",
          "when",
          "a",
          "b",
          "a - b",
          "Up",
          "UP");

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          WHEN; ≥ −179 and ≤ 179; >= -179 && <= 179
          WHEN; = 3 OR <> 4; == 3 || != 4
          WHEN; Capture and  Hold | when; 'capture and hold' || 'when'
          WHEN; > (a | 1); > (a | 1)
          WHEN; < target error - target; < 'target error' - target
          WHEN; < target errors; < target errors
          WHEN; TRUE; true
          WHEN; UP; UP
          WHEN; up; up
          THEN; - = 360; -= 360
          THEN; = pilot's knob; 'pilot\\'s knob'
          THEN; a = 1 ? 1.5e-3 : 'target error'; a == 1 ? 1.5e-3 : 'target error'
          """)
  void readsCellsAsPeopleTypeThem(GroupKind kind, String cell, String source) {
    assertThat(new CellText(kind, NAMES).toSource(cell)).isEqualTo(source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          += 'target error' * 2; += target error * 2
          'pilot\\'s knob'; pilot's knob
          'when'; when
          'a - b'; a - b
          a - b; 'a' - 'b'
          'not declared' + 1; 'not declared' + 1
          a > 0 ? true : false; a > 0 ? true : false
          """)
  void dropsOnlyTheQuotesThatAreNotNeeded(String source, String cell) {
    assertThat(new CellText(GroupKind.THEN, NAMES).toCell(source)).isEqualTo(cell);
  }
}
