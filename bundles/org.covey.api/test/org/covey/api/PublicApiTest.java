package org.covey.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses nothing but the public package, as a user's build would. */
class PublicApiTest {
  private static final Path ROOT = Path.of(System.getProperty("covey.root"));
  private static final Path EXAMPLES = ROOT.resolve("examples");
  private static final String LOCK =
      """
      input key: int32 in 0..2000000000
      output open: bool
      chart Lock {
        state Shut { -> Open : [key > 5] }
        state Open { entry: open = true }
        default -> Shut
      }
      """;

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "power_window.covey, transition",
    "lateral.covey, column",
    "controllers/three_in_a_row.c, statement"
  })
  void generatesReplaysAndReports(String file, String criterion) {
    Path model = EXAMPLES.resolve(file);
    Path suite = scratch.resolve("suite");
    Path page = scratch.resolve("page.html");
    Covey covey = new Covey();

    SuiteResult made =
        covey.generate(GenerateRequest.of(model, suite).withCriteria(criterion).withEffort(300));

    assertThat(made.passed()).isTrue();
    assertThat(made.tests()).isPositive();
    assertThat(made.coverage()).containsOnlyKeys(criterion);
    assertThat(made.coverage().get(criterion).covered()).isPositive();
    assertThat(made.coverage().get(criterion).undecided()).isZero();
    assertThat(covey.replay(new ReplayRequest(model, suite))).isEqualTo(made);
    assertThat(covey.report(new ReportRequest(model, suite, page))).isEqualTo(made);
    assertThat(page).content().contains("Passed", model.getFileName().toString());
  }

  @Test
  void aChangedTextIsMarkedUntilItIsReviewed() throws IOException {
    String text = LOCK + "tag Open @L-1\nrequirement L-1 \"A key opens it.\"\n";
    Path model = Files.writeString(scratch.resolve("lock.covey"), text);
    ReplayRequest suite = new ReplayRequest(model, scratch.resolve("suite"));
    Covey covey = new Covey();
    covey.generate(GenerateRequest.of(model, suite.suite()).withCriteria("state").withEffort(20));

    Files.writeString(model, text.replace("A key", "Only a key"));
    assertThat(covey.trace(suite))
        .containsExactly(
            new RequirementTrace(
                "L-1",
                "Only a key opens it.",
                "",
                "informal",
                "unreviewed",
                true,
                List.of("t1"),
                List.of("state:Lock.Open")));
    assertThat(covey.review(suite, List.of())).containsExactly("L-1");
    assertThat(covey.trace(suite).get(0).standing()).isEqualTo("covered");
  }

  @Test
  void aSimulinkParameterIsRecordedForTheReplay() throws IOException {
    Path model =
        Files.writeString(
            scratch.resolve("limit.mdl"),
            """
            Model {
              Name "limit"
              Solver "FixedStepDiscrete"
              FixedStep "1"
              System {
                Block {
                  BlockType Constant
                  Name "c"
                  Value "limit"
                }
                Block {
                  BlockType Outport
                  Name "y"
                }
                Line {
                  SrcBlock "c"
                  SrcPort 1
                  DstBlock "y"
                  DstPort 1
                }
              }
            }
            """);
    GenerateRequest request = GenerateRequest.of(model, scratch.resolve("suite")).withEffort(10);
    assertThatThrownBy(() -> new Covey().generate(request)).hasMessageContaining("'limit'");

    new Covey().generate(request.withParameter("limit", "7"));

    assertThat(new Covey().replay(new ReplayRequest(model, request.suite())).failures())
        .containsExactly("there are no tests");
  }

  @Test
  void runTimeErrorsAreProvedOrComeWithATrace() throws IOException {
    Path model =
        Files.writeString(
            scratch.resolve("share.covey"),
            "input n: 0..9\nblock a: int64 = 90 / (n + 1)\noutput block b: int64 = a / (n - 4)");
    List<RunTimeError> divisions =
        new Covey()
            .errors(ErrorsRequest.of(model).withEffort(100)).stream()
                .filter(each -> each.kind().equals("division"))
                .toList();
    assertThat(divisions)
        .map(each -> each.line() + " " + each.status())
        .containsExactly("2 proved", "3 refuted");
    assertThat(divisions.get(1).trace()).singleElement().asString().contains("n=4");
  }

  @Test
  void aFailedTestIsNamedWithItsPlace() throws IOException {
    Path model = Files.writeString(scratch.resolve("lock.covey"), LOCK);
    Path suite = scratch.resolve("suite");
    new Covey().generate(GenerateRequest.of(model, suite).withEffort(50));
    Files.writeString(model, LOCK.replace("open = true", "open = false"));

    SuiteResult result = new Covey().replay(new ReplayRequest(model, suite));

    assertThat(result.passed()).isFalse();
    assertThat(result.failures()).first().asString().contains(".csv:", "failed", "open");
  }

  @Test
  void anInvariantThatATestBreaksFailsAReplayAndAReportAlike() throws IOException {
    Path model = Files.writeString(scratch.resolve("lock.covey"), LOCK);
    Path suite = scratch.resolve("suite");
    new Covey().generate(GenerateRequest.of(model, suite).withEffort(50));
    Files.writeString(model, LOCK + "\ninvariant shut: !open");

    SuiteResult result = new Covey().replay(new ReplayRequest(model, suite));

    assertThat(result.passed()).isFalse();
    assertThat(result.failures()).singleElement().asString().contains("'shut' is refuted");
    assertThat(new Covey().report(new ReportRequest(model, suite, scratch.resolve("a"))))
        .isEqualTo(result);
  }

  @Test
  void aReportThatDoesNotPassSaysWhy() throws IOException {
    Path model = Files.writeString(scratch.resolve("bare.covey"), "input x: bool\noutput y: bool");
    Path suite = scratch.resolve("suite");
    new Covey().generate(GenerateRequest.of(model, suite).withEffort(1));

    SuiteResult result = new Covey().report(new ReportRequest(model, suite, scratch.resolve("a")));

    assertThat(result.passed()).isFalse();
    assertThat(result.failures()).contains("there are no tests");
  }

  @Test
  void theLargestLimitsAreAsGoodAsNone() throws IOException {
    Path model = Files.writeString(scratch.resolve("lock.covey"), LOCK);
    GenerateRequest usual = GenerateRequest.of(model, scratch.resolve("s")).withCriteria("state");

    for (GenerateRequest request :
        List.of(
            usual.withBudget(ChronoUnit.FOREVER.getDuration()), usual.withEffort(Long.MAX_VALUE))) {
      assertThat(new Covey().generate(request).coverage())
          .containsEntry("state", new GoalCounts(2, 0, 0, 0));
    }
  }

  @Test
  void aModelIsWrittenAsCode() throws IOException {
    CodeRequest request =
        new CodeRequest(
            Files.writeString(scratch.resolve("lock.covey"), LOCK), scratch.resolve("code"));

    assertThat(new Covey().exportC(request))
        .allMatch(Files::isRegularFile)
        .map(file -> scratch.relativize(file).toString())
        .containsExactly("code/lock.c", "code/lock.h", "code/lock.binding.json");
    assertThat(new Covey().exportJava(request, "a.b"))
        .contains(scratch.resolve("code/a/b/LockPrototype.java"));
  }

  @Test
  void unusableInputIsRefusedWithItsPlace() throws IOException {
    Path model = Files.writeString(scratch.resolve("bad.covey"), "\ninput x: nothing");
    GenerateRequest request = GenerateRequest.of(model, scratch.resolve("suite"));

    assertThatThrownBy(() -> new Covey().generate(request))
        .isInstanceOf(CoveyException.class)
        .hasMessageContaining("bad.covey:2:10");
    assertThatThrownBy(() -> new Covey().generate(request.withCriteria("branch")))
        .isInstanceOf(CoveyException.class)
        .hasMessageContainingAll("'branch'", "mcdc");
  }

  @Test
  void aListenerFollowsASearchAndCanCancelIt() throws IOException {
    // No search or proof can finish: the goal lies behind a float that takes years to grow.
    Path model =
        Files.writeString(
            scratch.resolve("slow.covey"),
            LOCK.replace(
                    "state Shut {",
                    "local x: double\nstate Shut { during: x = x + 0.001 * sin(x) + 0.002\n")
                .replace("key > 5", "x > 1e12"));
    AtomicBoolean cancelled = new AtomicBoolean();
    List<Integer> totals = new CopyOnWriteArrayList<>();
    ProgressListener listener =
        new ProgressListener() {
          @Override
          public void progressed(int decided, int goals) {
            totals.add(goals);
            cancelled.set(decided > 0);
          }
        };
    GenerateRequest request =
        GenerateRequest.of(model, scratch.resolve("suite")).withCriteria("state");

    SuiteResult result =
        new Covey(listener, cancelled::get).generate(request.withBudget(Duration.ofHours(1)));

    assertThat(totals).containsOnly(2);
    assertThat(result.coverage()).containsEntry("state", new GoalCounts(1, 0, 0, 1));
  }

  @Test
  void theManualsExampleCompilesAndRuns() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/java-api.md"));
    Path source = Files.writeString(scratch.resolve("Nightly.java"), page.split("```(java)?")[1]);
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    Path suite = scratch.resolve("suite");
    String[] arguments = {EXAMPLES.resolve("power_window.covey").toString(), suite.toString()};
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {scratch.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Nightly")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    }

    assertThat(suite.resolve("report.html")).content().contains("Passed");
  }

  @Test
  void noSignatureNamesAPackageThatIsNotPublic() throws Exception {
    List<String> signatures = new ArrayList<>();
    try (Stream<Path> files = Files.list(ROOT.resolve("bundles/org.covey.api/src/org/covey/api"))) {
      for (String file : files.map(each -> each.getFileName().toString()).toList()) {
        if (file.matches("[A-Z]\\w*\\.java")) {
          Class<?> type = Class.forName("org.covey.api." + file.replace(".java", ""));
          if (Modifier.isPublic(type.getModifiers())) {
            Stream.<Executable[]>of(type.getMethods(), type.getConstructors())
                .flatMap(Stream::of)
                .forEach(member -> signatures.add(member.toGenericString()));
          }
        }
      }
    }
    assertThat(signatures)
        .anyMatch(each -> each.contains("Covey.generate"))
        .noneMatch(each -> each.matches(".*org\\.covey\\.(?!api\\.[A-Z]).*"));
  }
}
