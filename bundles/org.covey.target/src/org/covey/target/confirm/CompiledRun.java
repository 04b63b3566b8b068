package org.covey.target.confirm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.covey.c.harness.CSettings;
import org.covey.c.parse.CSources;
import org.covey.c.parse.HostCompiler;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.task.BoundedProcess;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.Confirmation;
import org.covey.suite.Confirmation.Disagreement;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.Tolerance;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Implementation;
import org.covey.target.harness.HarnessExport;
import org.covey.target.harness.HarnessFlavour;

/** One build and run of a suite's harness, in a folder that is deleted afterwards. */
public final class CompiledRun {
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(5);

  /** With a second more for each {@link #STEPS_PER_SECOND}. */
  private static final Duration RUN_LIMIT = Duration.ofSeconds(30);

  private static final long STEPS_PER_SECOND = 100_000;
  private static final int LONGEST_REASON = 400;
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern INEXACT_CALL =
      Pattern.compile(
          "\\b(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|hypot|cbrt)f?(?=\\s*\\()");

  /** A few of the smallest steps between two floats. */
  private static final Tolerance LAST_BITS = Tolerance.parse("0.0001%");

  private static final Pattern FAILURE = Pattern.compile("(?s).* failed: step (\\d+): (.*)");
  private static final Pattern ASSUMPTION =
      Pattern.compile("error: [^\\n]*(Covey assumed that [^\"\\n]+)");

  private final Implementation code;
  private final List<TestEntry> tests;
  private final Path work;
  private final Path program;
  private final BoundedProcess processes;

  private CompiledRun(
      Implementation code, List<TestEntry> tests, Path work, CancellationToken cancellation) {
    this.code = code;
    this.tests = tests;
    this.work = work;
    program = work.resolve("harness.exe");
    processes = new BoundedProcess(work, cancellation);
  }

  /** Whatever keeps it from being done is given as the reason, and not thrown. */
  public static Confirmation confirm(
      LoadedModel model,
      CSettings settings,
      SuiteFolder folder,
      List<TestEntry> tests,
      CancellationToken cancellation) {
    Implementation code = Implementation.of(model, settings, Tolerances.NONE);
    if (tests.isEmpty() || code.outputs().isEmpty()) {
      return Confirmation.notDone("there is no test, or no output to compare");
    }
    try {
      Path work = Files.createTempDirectory("covey-confirm").toRealPath();
      try {
        return new CompiledRun(code, tests, work, cancellation).confirm(folder);
      } finally {
        FileUtils.deleteQuietly(work.toFile());
      }
    } catch (InputException e) {
      Problem first = e.problems().get(0);
      Location at = first.at();
      String place =
          at.line() <= 1 ? "" : Path.of(at.file()).getFileName() + ":" + at.line() + ": ";
      return Confirmation.notDone(place + first.message());
    } catch (IOException e) {
      return Confirmation.notDone("the harness cannot be built or started: " + e.getMessage());
    } catch (CancellationException e) {
      return Confirmation.notDone("it was cancelled");
    }
  }

  private Confirmation confirm(SuiteFolder folder) throws IOException {
    ModelSource source = code.code().source();
    List<String> texts = texts(source);
    HostCompiler compiler =
        HostCompiler.find(code.settings().toolchain(), source.path(), matches(WORD, texts));
    Confirmation exact = buildAndRun(compiler, code, folder);
    Set<String> inexact = matches(INEXACT_CALL, texts);
    if (inexact.isEmpty() || exact.disagreements().stream().allMatch(each -> each.step() == 0)) {
      return exact;
    }
    Tolerances tolerances = new Tolerances(LAST_BITS, Map.of());
    Confirmation near =
        buildAndRun(compiler, Implementation.of(code.code(), code.settings(), tolerances), folder);
    return near.isConfirmed()
        ? near.except(
            "floats agree within %s, as libraries differ in the last bits of %s"
                .formatted(LAST_BITS, String.join(", ", inexact)))
        : near.wasPrevented() ? exact : near;
  }

  private Confirmation buildAndRun(
      HostCompiler compiler, Implementation compared, SuiteFolder folder) throws IOException {
    String flags = String.join(" ", compiler.imitation());
    HarnessExport harness =
        new HarnessExport(compared, folder, tests, work.resolve("harness.c"), HarnessFlavour.PLAIN);
    harness.write();
    Path log = work.resolve("compiler.txt");
    OptionalInt status =
        processes.run(command(compiler, harness), Redirect.to(log.toFile()), BUILD_LIMIT);
    if (status.isEmpty()) {
      return Confirmation.notDone(
          compiler.name() + " did not end within " + BUILD_LIMIT.toMinutes() + " minutes");
    } else if (status.getAsInt() == 0) {
      return Confirmation.by(compiler.name(), flags, runTests());
    }
    String said = new String(Files.readAllBytes(log), UTF_8);
    List<Disagreement> layout =
        ASSUMPTION
            .matcher(said)
            .results()
            .map(match -> new Disagreement("", 0, "the layout differs: " + match.group(1)))
            .distinct()
            .toList();
    return layout.isEmpty()
        ? Confirmation.notDone(whyNotBuilt(compiler, said))
        : Confirmation.by(compiler.name(), flags, layout);
  }

  private List<String> texts(ModelSource source) {
    Stream<String> others =
        code.code().others().keySet().stream()
            .map(source.path()::resolveSibling)
            .filter(Files::isRegularFile)
            .map(CSources::read);
    return Stream.concat(Stream.of(source.lenientText()), others).toList();
  }

  private static Set<String> matches(Pattern pattern, List<String> texts) {
    return texts.stream()
        .flatMap(text -> pattern.matcher(text).results())
        .map(MatchResult::group)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Every path is a full one, so that none can be taken for a flag. */
  private List<String> command(HostCompiler compiler, HarnessExport harness) throws IOException {
    Path reporter = work.resolve("reporter.c");
    Files.write(
        reporter,
        IOUtils.toByteArray(Objects.requireNonNull(CompiledRun.class.getResource("reporter.c"))));
    List<String> command = new ArrayList<>(compiler.command());
    command.addAll(List.of("-w", "-DCOVEY_OWN_PUT", "-DCOVEY_OWN_MAIN"));
    command.addAll(harness.compilerFlags(Path::toAbsolutePath));
    harness.compiledFiles().forEach(file -> command.add(file.toString()));
    command.addAll(List.of(reporter.toString(), "-lm", "-o", program.toString()));
    return command;
  }

  private String whyNotBuilt(HostCompiler compiler, String said) {
    if (compiler.imitation().contains("-m32")
        && said.matches("(?s).*(bits/[\\w-]+\\.h|stubs-32\\.h|crt1\\.o|-lgcc).*")) {
      return compiler.name()
          + " lacks the 32-bit library that the target's sizes need; on Debian and Ubuntu, install"
          + " gcc-multilib";
    }
    String line =
        said.lines()
            .filter(each -> each.matches(".*([eE]rror: |undefined|multiple definition).*"))
            .findFirst()
            .orElse(said.lines().findFirst().orElse("it gives no reason"));
    // The suite's file is shared, and should name no folder of this computer.
    String plain = line.replaceAll("^(?:\\S*ld: )?[^:]*[/\\\\]", "");
    return compiler.name()
        + " cannot build the harness: "
        + StringUtils.abbreviate(plain, LONGEST_REASON);
  }

  /** A test that ends the program fails, and those after it get a new one. */
  private List<Disagreement> runTests() throws IOException {
    long steps = tests.stream().mapToLong(TestEntry::steps).sum();
    Duration limit = RUN_LIMIT.plusSeconds(steps / STEPS_PER_SECOND);
    Path report = work.resolve("report.txt");
    List<Disagreement> found = new ArrayList<>();
    int next = 0;
    while (next < tests.size()) {
      Files.write(report, new byte[0]);
      List<String> command = List.of(program.toString(), report.toString(), String.valueOf(next));
      OptionalInt status = processes.run(command, Redirect.DISCARD, limit);
      String[] lines = new String(Files.readAllBytes(report), UTF_8).split("\0", -1);
      boolean isTold = false;
      for (int i = 0; i < lines.length - 1 && next < tests.size(); i++) {
        String test = tests.get(next++).name();
        Matcher failure = FAILURE.matcher(lines[i]);
        isTold = failure.matches();
        if (isTold) {
          found.add(new Disagreement(test, Long.parseLong(failure.group(1)), failure.group(2)));
        }
      }
      if (next < tests.size() && !(isTold && status.orElse(1) == 1)) {
        String how = status.isEmpty() ? "does not end" : "ends with status " + status.getAsInt();
        found.add(new Disagreement(tests.get(next++).name(), 0, "the program " + how));
      }
      if (status.isEmpty()) {
        break;
      }
    }
    return found;
  }
}
