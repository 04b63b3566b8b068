package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.ErrorKind;
import org.covey.core.suite.InvariantVerdict;
import org.covey.frontend.file.Json;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each planted line ends in a comment with the kind of its error; all other lines are safe. */
class RunTimeErrorsTest {
  private static final String PLANTED =
      """
      #include <assert.h>
      #include <math.h>
      #include <stdint.h>
      static int table[4] = {1, 2, 3, 4};
      static int armed;
      static int share(int whole, int parts) {
        return whole / parts; // division
      }
      static int at(const int *cells, int i) {
        return cells[i & 3];
      }
      int step(int key, int x) {
        int local;
        int *p = x == 77 ? 0 : &armed;
        if (armed < 2) { armed = key == 3 ? armed + 1 : 0; return 0; }
        switch (key) {
        case 0: return share(x, 7) + share(100, x - 5);
        case 1: return table[x & 7]; // index
        case 2: return *p; // pointer
        case 3: return x * 3000000 > x; // overflow
        case 4: return (int) (x * 1e7); // conversion
        case 5: return 1 >> x; // shift
        case 6: assert(x != 123); return 1; // assertion
        case 7: if (x > 3) local = 1; return local; // unset
        case 8: { int8_t narrow = x; return narrow; } // conversion
        case 9: return sqrt(x - 1.0) > 2; // domain
        case 10: return 1.0 / x > 0.5; // division
        case 11: return x != 5 ? 100 / (x - 5) : at(table, x);
        case 12: return p ? *p << (x & 15) : (int) sqrt(x);
        }
        return 0;
      }
      """;

  /** What gcc's sanitizers say at the last step of a line's trace. They do not know the others. */
  private static final Map<Integer, String> SANITIZED =
      Map.of(
          7,
          "division by zero",
          18,
          "out of bounds",
          19,
          "null pointer",
          20,
          "signed integer overflow",
          21,
          "outside the range",
          22,
          "shift exponent",
          23,
          "Assertion",
          27,
          "division by zero");

  @TempDir Path folder;

  private record Report(
      List<ErrorEntry> errors, List<FindingEntry> findings, List<String> notChecked) {}

  private List<ErrorEntry> check(int status, Path model, String options) {
    List<Object> words = new ArrayList<>(List.of("check", model, "--errors", "--json"));
    words.addAll(Covey.in(folder, options));
    Report report = Json.parse(Covey.expect(status, words.toArray()), Report.class);
    assertThat(report.notChecked()).isEmpty();
    assertThat(report.findings()).hasSameSizeAs(ErrorEntry.findingsOf(report.errors()));
    return report.errors();
  }

  private List<ErrorEntry> checkPlanted(String name, String text, String options)
      throws IOException {
    List<ErrorEntry> errors = check(1, Files.writeString(folder.resolve(name), text), options);
    List<String> lines = text.lines().toList();
    assertThat(errors.stream().filter(each -> each.status() != InvariantVerdict.Result.PROVED))
        .map(each -> each.line() + " " + each.kind() + " " + each.status())
        .containsExactlyElementsOf(
            IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains("// "))
                .mapToObj(
                    i ->
                        (i + 1)
                            + " "
                            + StringUtils.substringAfter(lines.get(i), "// ")
                            + " refuted")
                .toList());
    return errors;
  }

  @Test
  void eachKindIsFoundInCAndGccAgrees() throws IOException {
    List<ErrorEntry> errors =
        checkPlanted(
            "planted.c", PLANTED, "--step step --range key=0..12 --range x=0..1000 --effort 2000");
    assertThat(errors)
        .filteredOn(each -> each.line() == 28 || each.line() == 29)
        .map(ErrorEntry::title)
        .contains(
            "division: 100 / (x - 5)", "pointer: *p", "shift: *p << (x & 15)", "domain: sqrt(x)");
    List<ErrorEntry> refuted = errors.stream().filter(ErrorEntry::isRefuted).toList();
    assertThat(refuted).allMatch(each -> each.reason().startsWith("In step 3, "));

    Bench bench = new Bench(folder);
    bench.write(
        "main.c",
        """
        #include <stdlib.h>
        int step(int key, int x);
        int main(int count, char **words) {
          for (int i = 1; i < count; i += 3)
            for (int n = atoi(words[i]); n > 0; n--) step(atoi(words[i + 1]), atoi(words[i + 2]));
          return 0;
        }
        """);
    Path program =
        bench.gcc(
            "-w",
            "-fsanitize=undefined,float-cast-overflow,float-divide-by-zero",
            "-fno-sanitize-recover=all",
            "planted.c",
            "main.c",
            "-lm");
    for (ErrorEntry error : refuted) {
      List<Object> command = new ArrayList<>(List.of(program));
      error
          .trace()
          .forEach(row -> command.addAll(List.of(row.get("repeat"), row.get("key"), row.get("x"))));
      if (SANITIZED.containsKey(error.line())) {
        assertThat(bench.run(command.toArray()).output())
            .contains("planted.c:" + error.line() + ":", SANITIZED.get(error.line()));
      }
    }
  }

  @Test
  void aValueOfTheLastPassOrOneThatWrapsIsNotTakenForSafe() throws IOException {
    checkPlanted(
        "stale.c",
        """
        int step(int x) {
          for (int i = 0; i < 2 && x == 5; i++) {
            int t;
            if (i == 0) t = 1;
            if (!t) return 0; // unset
          }
          return x % -1; // overflow
        }
        """,
        "--step step --effort 200");
    checkPlanted(
        "wraps.covey",
        """
        input x: uint64 in 18446744073709551614..18446744073709551615
        output block y: -5..5 = x // conversion
        """,
        "--effort 200");
  }

  @Test
  void onlyLoopsThatCanGoOnForEverAreRefuted() throws IOException {
    List<ErrorEntry> errors =
        checkPlanted(
            "loops.c",
            """
            static unsigned global;
            static void undo(unsigned x) { if (x == 9) global--; }
            static unsigned down(unsigned n) { return n == 0 ? 0 : 1 + down(n - 1); }
            unsigned step(int key, unsigned x) {
              unsigned sum = 0;
              if (key == 0) for (unsigned char i = 0; i < x; i++) sum++; // loop
              if (key == 1) for (global = 0; global < 3; global++) undo(x); // loop
              if (key == 2) for (unsigned i = 0; i < 3;) { if (x == 0) continue; i++; } // loop
              if (key == 3) for (unsigned i = 0; i < x; i++) sum++;
              if (key == 4) for (unsigned i = 0; i < 4; i++) sum += down(x & 3);
              return sum;
            }
            """,
            "--step step --range key=0..4 --range x=0..300 --effort 3000");
    assertThat(errors)
        .filteredOn(each -> !each.isRefuted())
        .map(each -> each.line() + " " + each.kind())
        .containsExactly("3 recursion", "6 overflow", "9 loop");
  }

  @Test
  void eachKindIsFoundInAChartAndATable() throws IOException {
    List<ErrorEntry> errors =
        checkPlanted(
            "planted.covey",
            """
            input key: 0..7
            input x: int32 in 0..1000
            output y: int32
            output small: uint8
            output level: 0..20
            const cells: int32[3] = [1, 2, 3]
            chart C {
              default -> Idle
              state Idle { -> Armed : after(3, tick) }
              state Armed {
                during:
                  if (key == 0) { y = 100 / (x - 5) } // division
                  if (key == 1) { y = cells[x] } // index
                  if (key == 2) { y = x * 3000000 } // overflow
                  if (key == 3) { small = x } // conversion
                  if (key == 4) { y = x >> x } // shift
                  if (key == 5 && log(x) > 1) { y = 0 } // domain
                  if (key == 6) { y = cells[x % 3] / (x + 1); small = x / 4 }
              }
            }
            table Tank {
              columns fill, drain
              when key { == 7: fill  != 7: drain }
              then level {
                += 7: fill // range
                0: drain
              }
            }
            """,
            "--effort 2000");
    assertThat(errors)
        .filteredOn(each -> each.line() == 18)
        .map(ErrorEntry::kind)
        .contains(ErrorKind.INDEX, ErrorKind.DIVISION, ErrorKind.OVERFLOW, ErrorKind.CONVERSION);
    assertThat(errors.get(errors.size() - 1).reason())
        .isEqualTo("In step 3, level leaves its range 0..20.");
  }

  @Test
  void aBlockIsNamedThoughItSharesItsFormula() throws IOException {
    String block = "Block {\n BlockType %s\n Name \"%s\"\n %s\n }\n";
    String line = "Line {\n SrcBlock \"%s\"\n SrcPort 1\n DstBlock \"%s\"\n DstPort 1\n }\n";
    StringBuilder system = new StringBuilder();
    for (String name : List.of("safe", "wide", "odd")) {
      String type = name.equals("odd") ? "fixdt(0,12,0)" : "uint32";
      system
          .append(
              block.formatted(
                  "Inport",
                  name,
                  "Port \"" + (List.of("safe", "wide", "odd").indexOf(name) + 1) + "\""))
          .append(
              block.formatted(
                  "DataTypeConversion",
                  name + " cast",
                  "OutDataTypeStr \"" + type + "\"\n SaturateOnIntegerOverflow off"))
          .append(
              block.formatted(
                  "Outport",
                  name + " out",
                  "Port \"" + (List.of("safe", "wide", "odd").indexOf(name) + 1) + "\""))
          .append(line.formatted(name, name + " cast"))
          .append(line.formatted(name + " cast", name + " out"));
    }
    Path model =
        Files.writeString(
            folder.resolve("casts.mdl"),
            "Model {\n Name \"casts\"\n Solver \"FixedStepDiscrete\"\n FixedStep \"1\"\n System {\n"
                + system
                + "}\n}\n");
    List<ErrorEntry> errors =
        check(
            1, model, "--range safe=0..1e9 --range wide=0..1e12 --range odd=0..5000 --effort 500");
    assertThat(errors).map(ErrorEntry::block).containsOnly("safe cast", "wide cast", "odd cast");
    assertThat(errors)
        .filteredOn(each -> each.status() != InvariantVerdict.Result.PROVED)
        .map(each -> each.block() + " " + each.status())
        .containsExactlyInAnyOrder("wide cast refuted", "odd cast refuted");
  }

  @Test
  void theReportListsThemIfAsked() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("share.c"),
            "int step(unsigned char x) {\n  return x == 201 ? 0 : 90 / (x - 201) + x * 9000000;\n}\n");
    Path page = folder.resolve("page.html");
    Covey.expect(0, "generate", model, "--step", "step", "--criteria", "statement", "--effort", 5);
    Covey.expect(0, "report", model, "--out", page);
    assertThat(page).content().doesNotContain("Run-time errors");

    assertThat(Covey.expect(1, "report", model, "--out", page, "--errors"))
        .contains("does not fit in int32");
    assertThat(Covey.expect(1, "check", model, "--errors")).contains(ErrorEntry.UNCHECKED);
    assertThat(page)
        .content()
        .contains(
            "proved</span> division: <code>90 / (x - 201)</code>",
            "refuted</span> overflow: <code>x * 9000000</code>",
            ">overflow: x * 9000000</a>",
            ErrorEntry.UNCHECKED);
  }

  @ParameterizedTest
  @CsvSource({"three_in_a_row, 2", "insulin, 24", "pump_watchdog, 2", "immobiliser, 4", "kiln, 1"})
  void theControllersAreProvedSafe(String name, int operations) {
    assertThat(check(0, Covey.EXAMPLES.resolve("controllers/" + name + ".c"), "--effort 30000"))
        .hasSize(operations)
        .allMatch(each -> each.status() == InvariantVerdict.Result.PROVED && each.proof() != null);
  }
}
