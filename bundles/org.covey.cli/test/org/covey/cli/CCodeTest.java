package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Limits;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model's C compiles without a warning, and does what the interpreter does. */
class CCodeTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  /** Names that C and the generated code have a use for, and text that would end a comment. */
  static final String AWKWARD =
      """
      input 'int': int8
      input 'a b': bool
      input a_b: bool
      input '*/ #error ??/': {'NULL', 'é', 'e', '/* \\\\'}
      input event EOF
      output self: {'NULL', 'é', 'e', '/* \\\\'}
      output fault: 0..9
      output INT32_MAX: double
      output '速度': int32
      output INT32_H: int32
      const MAX = -3
      function floor_(sin: double, add_i32: int32): double { return floor(sin) + (add_i32 + 1) }
      function init(note_fault: int32): int32 { return 100 / note_fault }
      chart step {
        default -> OK
        state OK @REQ-1 { -> MIN : EOF ['*/ #error ??/' != self /* ??/
          */] { self = '*/ #error ??/' print("%d%% \\"??/\\" %.2f\\n", 'int', 'int') } }
        state MIN { entry: INT32_MAX = floor_(INT32_MAX, INT32_H) INT32_H += MAX -> '*/' : ['a b' && !a_b] }
        state '*/' { entry: '速度' = init('int') fault++ -> OK }
      }
      """;

  /** The ways in which a step can fail to end, and a chart that starts from a free value. */
  static final String RUNAWAY =
      """
      input n: 190..210
      input spin: 0..99
      output total: int32
      output from: 1..9 = any
      function down(k: int32): int32 { if k == 0 { return 0 } return 1 + down(k - 1) }
      chart C (enterAtReset) {
        state A {
          entry: total = int32(from) from = 1
          during: total += down(int32(n)) while spin == 50 { total++ }
        }
      }
      """;

  @TempDir Path folder;

  static List<Path> examples() throws IOException {
    List<Path> models = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Covey.EXAMPLES)) {
      files
          .filter(file -> file.toString().matches(".*\\.(covey|mdl)"))
          .sorted()
          .forEach(models::add);
    }
    models.add(Covey.EXAMPLES.resolve("tables/vertical.csv"));
    // The sanitizers take longer over its 600 KB of code than over all the others.
    if (SEEDS > 1) {
      models.add(Covey.EXAMPLES.resolve("tables/wide.csv"));
    }

    return models;
  }

  private String export(int status, Object model, Object... more) {
    List<Object> words =
        new ArrayList<>(List.of("export", model, "--format", "c-code", "--out", folder));
    words.addAll(List.of(more));
    return Covey.expect(status, words.toArray());
  }

  @Test
  void everyExampleAgreesWithTheInterpreter() throws IOException {
    new CompiledModels(new Bench(folder))
        .check(examples().stream().map(file -> ModelRuns.of(file, 300)).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopwatch.covey", "cruise/cruise.covey", "car/car.covey"})
  void theModelsSuitePassesUnderTheSanitizers(String example) {
    Bench bench = new Bench(folder);
    Path model = Covey.EXAMPLES.resolve(example);
    String name = ModelSource.of(model).baseName();
    Path suite = bench.file("suite");
    // The cruise control breaks two of its requirements, which gives status 1.
    assertThat(Covey.run("generate", model, "--effort", 100, "--out", suite).status())
        .isLessThan(2);
    export(0, model);
    Path harness = bench.file("harness.c");
    Covey.expect(0, "export", bench.file(name + ".c"), suite, "--format", "c", "--out", harness);

    bench.gcc(CompiledModels.SANITIZERS, "-fno-sanitize-recover=all", harness);
    Bench.Ended ended = bench.run("env", "ASAN_OPTIONS=detect_leaks=0", "./program");
    assertThat(ended.status()).as(ended.output()).isZero();
    assertThat(ended.output()).containsPattern("[1-9]\\d* tests? passed");
  }

  @Test
  void randomAndAwkwardModelsAgreeWithTheInterpreterWhateverTheWidthOfInt() {
    Bench bench = new Bench(folder);
    List<Path> files =
        new ArrayList<>(
            List.of(bench.write("int32.covey", AWKWARD), bench.write("runaway.covey", RUNAWAY)));
    for (int seed = 0; seed < SEEDS; seed++) {
      files.add(bench.write("sums" + seed + ".covey", RandomModelText.arithmetic(seed, 40)));
    }
    int withNarrowInt = files.size();
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
      files.add(bench.write("chart" + seed + ".covey", RandomModelText.chart(seed)));
    }
    List<String> columns = IntStream.range(0, 50).mapToObj(i -> "c" + i).toList();
    String rows =
        columns.stream()
            .map(name -> name.substring(1) + ": " + name)
            .collect(Collectors.joining("\n"));
    files.add(
        bench.write(
            "wide.covey",
            "input x: 0..60 output y: 0..49 table T { columns %s when x { %s } then y { %2$s } }"
                .formatted(String.join(", ", columns), rows)));
    List<ModelRuns> models = files.stream().map(file -> ModelRuns.of(file, 200)).toList();
    assertThat(models.get(1).calls())
        .extracting(ModelRuns.Call::fault)
        .contains("", Limits.ENDLESS, Limits.TOO_DEEP);

    CompiledModels compiled = new CompiledModels(bench);
    compiled.check(models);
    for (int i = 2; i < withNarrowInt; i++) {
      compiled.checkWith16BitInt(models.get(i), i);
    }
  }

  @Test
  void theCodeIsInTheModelsWords() {
    export(0, Covey.EXAMPLES.resolve("lift.covey"));

    Bench bench = new Bench(folder);
    assertThat(bench.read("lift.h"))
        .contains(
            "uint16_t load; /* 0..1000 */",
            "lift_motor motor;",
            "    LIFT_Overloaded,\n",
            "uint8_t steps_in_Lift_Closing;",
            "lift_status lift_step(lift_instance *self);")
        .doesNotContain("previous", "sacks");
    assertThat(bench.read("lift.c"))
        .doesNotContain("goto")
        .contains(
            "#define LIFT_LIMIT 900",
            """
                case LIFT_Loading:
                    run_Loading(self);
            """,
            """
            /* Runs state Lift.Loading. @REQ-1 */
            static inline void run_Loading(lift_instance *self)
            {
                if (self->load > LIFT_LIMIT) {
                    /* Loading -> Overloaded : [load > LIMIT] @REQ-2 */
                    exit_Loading(self);
                    enter_Overloaded(self);
                } else if ((self->up || self->down) && !self->blocked) {
            """);
  }

  @Test
  void theSuiteRunsOnTheCodeUntilThatReportsAFault() {
    Bench bench = new Bench(folder);
    export(0, bench.write("runaway.covey", RUNAWAY));
    Path suite = bench.suite("runaway.covey", "n,spin,total,from\n190,0,197,1\n199,0,396,1\n");
    bench.edit("suite/suite.json", "\"name\"", "\"initial\": {\"from\": 7}, \"name\"");
    Path code = bench.file("runaway.c");

    assertThat(Covey.expect(0, "run", code, suite)).contains("1 test passed");
    assertThat(bench.harness(code, suite).output()).contains("1 test passed");

    bench.edit("runaway.c", "RUNAWAY_MAX_DEPTH 200", "RUNAWAY_MAX_DEPTH 199");
    assertThat(Covey.expect(1, "run", code, suite)).contains("the code reports a fault");
    assertThat(bench.harness(code, suite).output()).contains("step 2: the code reports a fault");
  }

  @Test
  void nothingOfTheUsersIsLost() {
    Bench bench = new Bench(folder);
    Path model = bench.write("lamp.covey", "input on: bool output block lit = on");
    bench.write("lamp.h", "/* mine */");

    assertThat(export(2, model)).contains("lamp.h", "Covey did not write this file");
    assertThat(bench.file("lamp.c")).doesNotExist();
    export(0, model, "--force");
    assertThat(bench.read("lamp.h.bak")).isEqualTo("/* mine */");
    assertThat(export(0, model)).doesNotContain("warning");

    bench.edit("lamp.c", "self->on", "!self->on");
    bench.edit("lamp.binding.json", "self.lit", "!self.lit");
    assertThat(export(0, model)).contains("lamp.c.bak", "lamp.binding.json.bak");
    assertThat(bench.read("lamp.c.bak")).contains("!self->on");
    assertThat(bench.read("lamp.binding.json")).doesNotContain("!self.lit");
  }

  @Test
  void theSameModelGivesTheSameCode() {
    Bench bench = new Bench(folder);
    Path model = bench.write("again.covey", RandomModelText.chart(1));
    export(0, model);
    String first = bench.read("again.c") + bench.read("again.h");
    export(0, model);
    assertThat(bench.read("again.c") + bench.read("again.h")).isEqualTo(first);
  }

  @Test
  void aControllerIsCAlready() {
    assertThat(export(2, Covey.EXAMPLES.resolve("controllers/tank.c")))
        .contains("this is C already");
  }
}
