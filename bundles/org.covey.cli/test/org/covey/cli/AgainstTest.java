package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A suite on shell commands that behave well and badly. */
class AgainstTest {
  /** The outputs equal the inputs, so a header and {@code cat} are an implementation. */
  private static final String ECHO = "read header; echo copy,real; cat";

  private Bench bench;
  private Path model;
  private Path suite;

  @BeforeEach
  void writeTheModel(@TempDir Path folder) {
    bench = new Bench(folder);
    model =
        bench.write(
            "m.c", "int copy; double real;\nvoid step(int n, double x) { copy = n; real = x; }\n");
    bench.write("m.covey.json", "{\"format\": 1, \"outputs\": [\"copy\", \"real\"]}");
    suite = bench.suite("m.c", "repeat,n,x,copy,real\n2,1,0.3,1,0.3\n1,2,0.5,,0.5\n");
  }

  private String against(int status, String command, Object... more) {
    List<Object> words = new ArrayList<>(List.of("run", model, suite, "--against", command));
    words.addAll(List.of("--directory", bench.folder()));
    words.addAll(List.of(more));
    return Covey.expect(status, words.toArray());
  }

  @Test
  void writesAHeaderAndALineForEachStep() {
    against(0, "tee seen | { " + ECHO + "; }", "--junit", bench.file("junit.xml"));
    assertThat(bench.read("seen")).isEqualTo("n,x\n1,0.3\n1,0.3\n2,0.5\n");
    assertThat(bench.read("junit.xml")).contains("tests=\"1\"", "failures=\"0\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          0 ~ read h; printf 'note, REAL ,copy\\r\\n\\n'; while IFS=, read n x; do echo "a,$x,$n.0"; done ~ 1 test passed
          0 ~ sleep 600 & read h; echo copy,real; cat     ~ 1 test passed
          1 ~ echo copy,real; echo 1,0.3; echo 7,0.3      ~ t1.csv:2:4: t1 failed: step 2: copy is 7, expected 1
          1 ~ echo copy,real; echo 1,0.3                  ~ answered only 1 of 3 steps
          1 ~ echo copy,real; echo why >&2; kill -SEGV $$ ~ as after signal 11
          1 ~ echo why >&2; exit 3                        ~ stderr: why
          1 ~ read h; echo copy,real; cat; exit 4         ~ answered every step, but ended with status 4
          1 ~ read h; echo copy,real; cat; echo 1,1       ~ wrote '1,1' after its answer to the last step
          1 ~ yes hello                                   ~ header 'hello' must name the output 'copy'
          1 ~ echo copy,real; yes 1,0,3                   ~ does not have the header's 2 cells
          1 ~ echo copy,real; yes 1,                      ~ real is '', expected 0.3
          1 ~ echo copy,real; yes | tr -d '\\n'           ~ a line of it never ends
          2 ~ ./not-built                                 ~ cannot start './not-built'
          """)
  void tellsWhatTheCommandDid(int status, String command, String words) {
    assertThat(against(status, command)).contains(words);
  }

  @Test
  void aToleranceAppliesToFloatsUnlessItNamesAnOutput() {
    String near = "printf 'copy,real\\n1,0.4\\n2,0.2\\n9,0.5\\n'";
    assertThat(against(1, near, "--tolerance", "0.09")).contains("0.4, expected 0.3 within 0.09");
    assertThat(against(1, near, "--tolerance", "5")).contains("copy is 2, expected 1");
    against(0, near, "--tolerance", "0.1", "--tolerance", "copy=100%");
    against(0, "printf 'real\\n0.3\\n0.3\\n0.5\\n'", "--unchecked", "copy");
    assertThat(against(2, near, "--tolerance", "cpy=1")).contains("[copy, real]");
    assertThat(against(2, ECHO, "--update")).contains("leave out --update");
  }

  @Test
  void aHangIsKilledWithAllThatItStarted() {
    String hang = "echo copy,real; echo 1,0.3; (sleep 600 & echo $! > orphan); sleep 600";
    assertThat(against(1, hang, "--timeout", "1s"))
        .contains("within the test's 1 s, and was killed");
    if (bench.file("orphan").toFile().length() > 0) {
      String state = bench.run("ps", "-o", "stat=", "-p", bench.read("orphan").strip()).output();
      assertThat(state.strip()).matches("|Z.*");
    }
  }

  @Test
  void aMillionStepsPassWhetherAnsweredAtOnceOrAtTheEnd() {
    bench.suite("m.c", "repeat,n,x,copy,real\n1000000,1,2,1,2\n");
    against(0, ECHO);
    against(0, "read header; cat > all; echo copy,real; cat all");
  }

  @Test
  void labelsAreQuotedAndPresetsComeInTheEnvironment() {
    model =
        bench.write(
            "t.csv",
            """
            T,,keep
            Variables,,
            key,"a, b | c",
            mode,on | off,
            Inputs,,
            key,,
            ,c,x
            Outputs,,
            mode,,
            ,on,x
            """);
    bench.suite("t.csv", "key,mode\n\"a, b\",off\n");
    bench.edit("suite/suite.json", "\"t1.csv\"", "\"t1.csv\", \"initial\": {\"mode\": \"off\"}");
    against(0, "echo \"$COVEY_TEST $COVEY_INITIAL\" > seen; cat >> seen; echo mode; echo OFF");
    assertThat(bench.read("seen")).isEqualTo("t1 {\"mode\": \"off\"}\nkey\n\"a, b\"\n");
  }
}
