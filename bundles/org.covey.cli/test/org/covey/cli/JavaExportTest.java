package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Compiles what is exported, and runs it under JUnit. */
class JavaExportTest {
  private static final String AWKWARD =
      """
      const gains: single[3] = [0.5, 1.25, -2]
      input 'class */ \\\\u000a "%d"': {'0', 'é', 'e', 'new'}
      input armed (toggle): bool
      input page (toggle): {'0', 'é', 'e', 'new'}
      input target (entered): -9..9
      input a: int8
      input b: uint16
      input c: uint32
      input x: -300.0..300.0
      output inputs: {'0', 'é', 'e', 'new'} = any
      output small: int8
      output wide: uint32
      output level: -1000.5..1000.5
      output scaled: single
      output sum: int32 in -999..999
      output history: uint8[2]
      function total(n: int32): int32 { var t: int32 = 0 for i in 1..n { t += i } return t }
      block lagged = delay(x)
      table String {
        columns 1, 'one */', other
        when armed { true: 1 false: 'one */' }
        when 'class */ \\\\u000a "%d"' { 'é' || 'new': 1, 'one */' }
        then inputs { page: 1 'class */ \\\\u000a "%d"': other }
        then small { a * a - int8(x): 1, other ~a >> 2: 'one */' }
        then wide { c * c + uint32(b << 3): 1, other uint32(x * 1e8) / 7: 'one */' }
        then level { max(min(x, target), -5.5) + round(lagged): 1, 'one */', other }
        then scaled { gains[b % 3] * single(sin(x)): other }
        call { Sub: other }
      }
      table Sub {
        columns low, high
        when target { < 0: low }
        then sum { total(int32(abs(target))): low -(-1): high }
        then history { [history[1], uint8(b)]: low, high }
      }
      """;

  @TempDir Path root;

  private Path export(Path model, String... generateOptions) {
    Path suite = root.resolve("suite");
    List<String> generate =
        new ArrayList<>(Covey.words("generate", model, "--out", suite, "--effort", 50));
    generate.addAll(List.of(generateOptions));
    Covey.expect(0, generate.toArray());
    return exportSuite(model, suite);
  }

  private Path exportSuite(Path model, Path suite) {
    assertThat(
            Covey.expect(
                0, "export", model, suite, "--format", "java", "--package", "a.b", "--out", root))
        .doesNotContain("none is written");
    return root.resolve("a/b");
  }

  private TestExecutionSummary compileAndRun(Path sources, String testClass) throws Exception {
    Path classes = Files.createTempDirectory(root, "classes");
    List<String> arguments =
        new ArrayList<>(
            Covey.words(
                "-proc:none",
                "-encoding",
                "ascii",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes));
    arguments.addAll(Covey.words((Object[]) sources.toFile().listFiles()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, arguments.toArray(String[]::new)))
        .as("%s", errors)
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(loader.loadClass("a.b." + testClass)))
                  .build(),
              listener);
      return listener.getSummary();
    }
  }

  @Test
  void aCellsToleranceReachesTheTestClass() throws Exception {
    Bench bench = new Bench(root);
    Path model =
        bench.write(
            "m.covey",
            "input x: 0..9\noutput n: uint8\noutput y: single\ntask Copy { n = uint8(x); y = single(x) / 4 }");
    String head = "repeat,x,n,y\n";
    Path suite =
        bench.suite(
            "m.covey",
            head + "3,0..2,1 ± 1,0.25 ± 100%\n1,4,4,",
            head + "1,3,1 ± 1,",
            head + "1,3,,0.5 ± 0.2");
    Covey.run("export", model, suite, "--format", "java", "--package", "a.b", "--out", root);
    TestExecutionSummary summary = compileAndRun(root.resolve("a/b"), "MTest");
    assertThat(summary.getTestsSucceededCount()).isOne();
    assertThat(summary.getTestsFailedCount()).isEqualTo(2);
  }

  private static void assertPasses(TestExecutionSummary summary) {
    assertThat(summary.getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(summary.getTestsSucceededCount()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "examples/lateral.covey, Lateral, Error - 360, Error - 359",
    "../shared/tables/lateral.csv, Lateral, Error + 360, Error + 359",
    "../shared/tables/vertical.csv, Vertical, pitchCommand = 6, pitchCommand = 5",
    "../shared/tables/wide.csv, Wide, command = 3, command = 4"
  })
  void aTablesPrototypePassesUntilAFaultIsPlanted(
      String file, String name, String right, String wrong) throws Exception {
    Path model = Covey.EXAMPLES.resolveSibling(file);
    assumeTrue(Files.exists(model));
    Path sources = export(model, "--criteria", "column");
    assertPasses(compileAndRun(sources, name + "Test"));
    Path prototype = sources.resolve(name + "Prototype.java");
    Files.writeString(prototype, Files.readString(prototype).replace(right, wrong));
    assertThat(compileAndRun(sources, name + "Test").getFailures())
        .isNotEmpty()
        .allMatch(failure -> failure.getException().getMessage().startsWith("step "));
  }

  @Test
  void awkwardNamesAndEveryKindOfArithmeticAgreeWithTheInterpreter() throws Exception {
    Path file = Files.writeString(root.resolve("awkward one.covey"), AWKWARD);
    LoadedModel model = ModelLoader.load(ModelSource.of(file), ModelOptions.NONE);
    Random random = new Random(1);
    List<Hold> holds =
        Stream.generate(
                () ->
                    new Hold(
                        model.machine().inputs().stream()
                            .mapToLong(port -> any(port.domain(), random))
                            .toArray(),
                        1))
            .limit(1500)
            .toList();
    SuiteFolder folder = new SuiteFolder(root.resolve("suite"));
    assertThat(
            TestListing.add(folder, model, "say \"hi\"", new Stimulus(List.of(2L), holds))
                .tests()
                .get(0)
                .steps())
        .isEqualTo(1500);
    assertPasses(compileAndRun(exportSuite(file, folder.path()), "AwkwardOneTest"));
  }

  private static long any(Domain domain, Random random) {
    Type type = domain.type();
    return type.isFloat()
        ? type.encode(random.nextDouble(type.decode(domain.low()), type.decode(domain.high())))
        : random.nextLong(domain.low(), domain.high() + 1);
  }

  @Test
  void aChartsSuiteRunsOnTheUsersImplementation() throws Exception {
    Path model =
        Files.writeString(
            root.resolve("blink.covey"),
            """
            input event press
            output lit: bool
            chart Blink {
              default -> Dark
              state Dark { entry: lit = false -> Bright: press }
              state Bright { entry: lit = true -> Dark: press }
            }
            """);
    Path sources = export(model, "--criteria", "transition");
    String mine =
        """
        package a.b;
        public class MineTest extends BlinkTest implements Blink {
          int presses;
          protected Blink newImplementation() { return this; }
          public void reset(Initial initial) { presses = 0; }
          public Outputs step(Inputs in) {
            presses += in.press ? 1 : 0;
            Outputs out = new Outputs();
            out.lit = presses % 2 == PARITY && presses > 0;
            return out;
          }
        }
        """;
    Files.writeString(sources.resolve("MineTest.java"), mine.replace("PARITY", "0"));
    assertPasses(compileAndRun(sources, "MineTest"));
    Files.writeString(sources.resolve("MineTest.java"), mine.replace("PARITY", "1"));
    assertThat(compileAndRun(sources, "MineTest").getFailures()).isNotEmpty();
  }

  @Test
  void aChartsPrototypeAgreesWithTheInterpreter() throws Exception {
    Bench bench = new Bench(root);
    List<Path> files =
        new ArrayList<>(
            List.of(
                bench.write("awkward.covey", CCodeTest.AWKWARD),
                bench.write("runaway.covey", CCodeTest.RUNAWAY)));
    Stream.of("transmission.covey", "controllers/tank_loop.covey")
        .map(Covey.EXAMPLES::resolve)
        .forEach(files::add);
    for (int seed = 0; seed < 3 * Integer.getInteger("covey.seeds", 1); seed++) {
      files.add(
          bench.write(
              "chart" + seed + ".covey",
              RandomModelText.chart(seed)
                  .replaceAll("(?<!_)uint64", "uint32")
                  .replace("18446744073709551615", "4294967295")));
    }
    new CompiledPrototypes(root)
        .check(files.stream().map(file -> ModelRuns.of(file, 200)).toList());
  }

  @Test
  void aStepThatIsTooLongForOneMethodIsDivided() throws Exception {
    String text = "input i: 0..8999 local a: double[9000] task T { a = 1.5 } output block y = a[i]";
    new CompiledPrototypes(root)
        .check(List.of(ModelRuns.of(new Bench(root).write("long.covey", text), 5)));
  }

  @Test
  void whereThereIsNoPrototypeAWarningSaysWhy() {
    Path wide = new Bench(root).write("wide.covey", "input a: uint64 output block b = a + a");
    assertThat(Covey.expect(0, "export", wide, "--format", "java", "--out", root))
        .contains("cannot have uint64, so none is written");
    assertThat(root.resolve("WidePrototype.java")).doesNotExist();
  }

  @Test
  void aUsersOwnClassIsNotReplaced() throws IOException {
    Path mine = Files.writeString(root.resolve("Lateral.java"), "class Lateral {}");
    assertThat(
            Covey.expect(
                2,
                "export",
                Covey.EXAMPLES.resolve("lateral.covey"),
                "--format",
                "java",
                "--out",
                root))
        .contains("Covey did not write this file");
    assertThat(mine).hasContent("class Lateral {}");
  }
}
