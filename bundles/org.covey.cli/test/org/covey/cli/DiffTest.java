package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comparing two models, of one kind or of two. */
class DiffTest {
  private static final Path STOPWATCH = Covey.EXAMPLES.resolve("stopwatch.covey");

  private static final String REGROUPED =
      """
      period 0.01
      input event GO
      input event SPLIT
      input event TICK
      output minutes: int32
      output seconds: int32
      output hundredths: int32
      chart Watch (enterAtReset) {
        local c: int32
        local s: int32
        local m: int32
        default -> Live
        state Live {
          default -> Idle
          state Idle {
            on SPLIT: m = 0; s = 0; c = 0; display()
            -> Going : GO
          }
          state Going {
            on TICK: count(); display()
            -> Idle : GO
            -> Held : SPLIT
          }
        }
        state Frozen {
          state Held {
            on TICK: count()
            -> HeldIdle : GO
            -> Going : SPLIT
          }
          state HeldIdle {
            -> Held : GO
            -> Idle : SPLIT
          }
        }
        function count() {
          c++
          if (c == 100) { c = 0; s++; if (s == 60) { s = 0; m++ } }
        }
        function display() { minutes = m; seconds = s; hundredths = c }
      }
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String diff(int status, Path old, Path now, Object... more) {
    return Covey.expect(
        status,
        Stream.concat(Stream.of("diff", old, now, "--effort", 3000), Stream.of(more)).toArray());
  }

  private String diff(int status, String old, String now, Object... more) throws IOException {
    return diff(status, file("old.covey", old), file("new.covey", now), more);
  }

  @Test
  void aRenamedAndRegroupedChartIsProvedAlike() throws IOException {
    assertThat(diff(0, STOPWATCH, file("watch.covey", REGROUPED)))
        .contains(
            "removed state: Stopwatch.Counting",
            "added state: Watch.Frozen",
            "'START' to be 'GO'",
            "They behave alike. Proved by");
  }

  @Test
  void aChangeBehindALongTimerGetsItsShortestTrace() throws IOException {
    Path late = file("late.covey", Files.readString(STOPWATCH).replace("secs == 60", "secs == 61"));
    assertThat(diff(1, STOPWATCH, late, "--out", folder.resolve("trace")))
        .contains(
            "changed transition: second -> counted",
            "In step 6,000, shown_min is 1 in the old and 0 in the new");
    String rows =
        Covey.expect(0, "simulate", late, "--inputs", folder.resolve("trace/new.inputs.csv"));
    assertThat(rows.strip()).endsWith(",0,60,0");
  }

  @Test
  void aChartIsProvedEqualToItsGeneratedCode() {
    Covey.expect(0, "export", STOPWATCH, "--format", "c-code", "--out", folder);
    assertThat(diff(0, STOPWATCH, folder.resolve("stopwatch.c"))).contains("They behave alike.");
  }

  @Test
  void assumptionsThatExcludeEachOtherProveNothing() throws IOException {
    String model = "input x: 0..9\noutput block y = %d\nassume a: %s";
    assertThat(diff(1, model.formatted(1, "x < 5"), model.formatted(2, "x >= 5")))
        .contains("undecided: no run of two steps");
  }

  @Test
  void aFaultInAnAssumptionCounts() throws IOException {
    String model = "input x: 0..9\noutput block y = x\n";
    String faulty = model + "assume a: 100 / (x - 7) > -50";
    assertThat(diff(1, faulty, model)).contains("only the old faults", "x = 7");
    assertThat(diff(0, faulty, faulty)).contains("They behave alike.");
  }

  @Test
  void fieldsOfDifferentStructsAreNotPairedInSilence() throws IOException {
    String model = "struct Rocker { up: bool }\ninput %s: Rocker\noutput block y = %<s.up";
    assertThat(diff(0, model.formatted("driver"), model.formatted("own")))
        .contains("'driver.up' to be 'own.up'");
  }

  @Test
  void labelsArePairedByNameWhateverTheirOrder() throws IOException {
    String model =
        "input key: {%s}\noutput lamp: {%s}\ntask t { if (key == up) { lamp = lit } else { lamp = dark } }";
    String old = model.formatted("up, down, none", "dark, lit");
    assertThat(diff(0, old, model.formatted("down, up", "lit, dark")))
        .contains("'key' is compared for the values that both take: up | down");
    assertThat(diff(1, old, old.replace("key == up", "key != down")))
        .contains("lamp is dark in the old and lit in the new", "key = none");
  }

  @Test
  void aFaultOfOneAloneIsADifference() throws IOException {
    String old =
        "input x: int32 in 0..9\noutput y: int32\nlocal z: int32\ntask t { y = x; z = 10 / (x - 20) }";
    assertThat(diff(1, old, old.replace("20", "7")))
        .contains("In step 1, only the new faults", "x = 7");
    diff(0, old.replace("20", "7"), old.replace("20", "7").replace("10 /", "11 /"));
  }

  @Test
  void onlyInputsThatBothAllowAreCompared() throws IOException {
    String old = "input x: int32 in 0..9\noutput y: bool\ntask t { y = x > 3 }\n";
    String wider = old.replace("x > 3", "x > 4");
    diff(1, old, wider);
    assertThat(diff(0, old, wider + "assume notFour: x != 4")).contains("assuming 'notFour'");
  }

  @Test
  void anOutputOfOneAloneMustBeLeftOutByName() throws IOException {
    String old = "input x: bool\noutput y: bool\ntask t { y = x }\n";
    String more = old + "output z: bool";
    assertThat(diff(1, old, more)).contains("Only the new model has the output 'z'", "--unchecked");
    diff(0, old, more, "--unchecked", "z");
    assertThat(diff(2, old, more, "--unchecked", "w")).contains("'w' is no output");
    assertThat(diff(1, old, more, "--renamed", "y=z", "--json"))
        .contains("\"status\": \"different\"");
  }

  @Test
  void numbersOfOtherTypesAreComparedByValue() throws IOException {
    String model = "input x: uint8\noutput y: %s\ntask t { y = %s }";
    diff(0, model.formatted("int32", "x"), model.formatted("double", "x"));
    assertThat(diff(1, model.formatted("int32", "x"), model.formatted("int8", "int8(x)")))
        .contains("in the old and -");
    String near = model.formatted("double", "x + 0.25");
    diff(1, model.formatted("double", "x"), near, "--tolerance", "0.2");
    diff(0, model.formatted("double", "x"), near, "--tolerance", "0.25");
  }

  @Test
  void aModelIsComparedWithCodeThroughItsBinding() throws IOException {
    Path model =
        file(
            "fan.covey",
            "input heat: double in -40..87.5\noutput running: bool\ntask t { if (heat > 30) { running = true } else if (heat < 25) { running = false } }");
    String code =
        "static int off = 1;\nint step(unsigned char raw) { if (raw > 140) off = 0; if (raw < 130) off = 1; return off; }\n";
    file(
        "fan.binding.json",
        """
        {"format": 1, "step": "step", "inputs": {"heat": {"c": "raw", "factor": 0.5, "offset": -40}},
         "outputs": {"running": {"c": "result", "values": {"0": 1, "1": 0}}}}
        """);
    diff(0, model, file("fan.c", code));
    assertThat(diff(1, file("fan.c", code.replace("< 130", "<= 130")), model))
        .contains("In step 2, running is 0 (result is 1) in the old and 1 in the new", "heat = 25");
  }

  @Test
  void twoVersionsOfAControllerAreComparedStatementByStatement() throws IOException {
    String code = "static int n;\nint step(int up) {\n  if (up && n < 5) n++;\n  return n;\n}\n";
    Path old = file("old.c", code);
    diff(0, old, file("new.c", code.replace("n < 5", "n != 5")));
    assertThat(diff(1, old, file("new.c", code.replace("n < 5", "n <= 5"))))
        .contains("new.c:3:3: changed statement", "In step 6, result is 5");
  }
}
