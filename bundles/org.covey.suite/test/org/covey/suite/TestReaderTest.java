package org.covey.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;
import org.covey.core.suite.Hold;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestReaderTest {
  @TempDir Path root;

  private List<Hold> read(byte[] csv) throws IOException {
    try (TestReader reader =
        TestReader.ofInputs(
            Files.write(root.resolve("t.csv"), csv), Lamp.load(root, Lamp.TEXT).machine())) {
      return reader.holds();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat,button,volts\n2,none,0.5\n1,push on,12",
        "\uFEFFrepeat,button,volts\r\n2,none,0.5\r\n1,push on,12\r\n",
        "repeat;button;volts\n2;none;0,5\n1;push on;12,0\n",
        "repeat\tbutton\tvolts\n2\tnone\t0.5\n\tpush on\t1.2E1\n",
        "Lamp test, first draft\n\n Volts , BUTTON ,Repeat,note\n,,,\n .5 , None ,2.0,x\n12,push\u00A0on,1\n",
        "\"button\",\"volts\",\nnone,0.5,\nnone,0.5,\n\"push on\",\"12\",\n"
      })
  void everyFormGivesTheSameInputs(String csv) throws IOException {
    assertThat(read(csv.getBytes(UTF_8))).containsExactly(Lamp.idle(2), Lamp.push(1));
  }

  @Test
  void otherNumbersInTheFileTellWhatAPointMeans() throws IOException {
    List<Hold> holds = read("button;volts\nnone;12.000\nnone;0.5\n".getBytes(UTF_8));
    assertThat(Type.F64.decode(holds.get(0).inputs()[1])).isEqualTo(12);
  }

  @Test
  void unicodeTextFromASpreadsheetIsRead() throws IOException {
    assertThat(read("button\tvolts\nnone\t0.5\n".getBytes(StandardCharsets.UTF_16)))
        .containsExactly(Lamp.idle(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          button,volts/none,25 | t.csv:2:2: volts: 25 is outside 0..24
          button,volts/push,1 | t.csv:2:1: button: 'push' is not one of
          button,volts/none, | t.csv:2:2: volts: the cell is empty
          button,volts/none,0,5 | t.csv:2:3: this cell has no column
          button;volts/none;1.000 | t.csv:2:2: volts: '1.000' could be a fraction or thousands
          repeat,button,volts/0,none,1 | t.csv:2:1: repeat: 0 is outside
          button/none | t.csv:1:1: add a column for the input 'volts'
          button,volts,volts/none,1,2 | t.csv:1:3: column 'volts' appears twice
          none,1 | t.csv:1:1: no row names the columns
          button,volts/é,1 | t.csv:2:1: this is not UTF-8
          """)
  void anErrorNamesItsCell(String csv, String message) {
    assertThatThrownBy(() -> read(csv.replace('/', '\n').getBytes(StandardCharsets.ISO_8859_1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
