package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.covey.api.request.Event;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerClient;
import org.covey.api.worker.WorkerJob;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFolder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client and the worker, each in its own process as in the product. */
class WorkerTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static WorkerClient client;

  @TempDir Path root;

  @BeforeAll
  static void start() {
    client = new WorkerClient(Covey.process("worker"), PATIENCE);
  }

  @AfterAll
  static void stop() {
    client.close();
  }

  private static Request check(String text) {
    return new Request.Check(
        new ModelSource(Path.of("ü.covey"), text),
        ModelOptions.NONE,
        SearchOptions.DEFAULT.withBudget(PATIENCE),
        false,
        false);
  }

  /** Starts a search without end, and waits until it has covered something. */
  private WorkerJob searching() {
    CompletableFuture<Event> underWay = new CompletableFuture<>();
    WorkerJob job =
        client.submit(
            new Request.Generate(
                new ModelSource(root.resolve("lock.covey"), CommandsTest.LOCK),
                ModelOptions.NONE,
                null,
                null,
                new GoalChoice(List.of(Criterion.COLUMN), null),
                null,
                SearchOptions.DEFAULT.withEngine(EngineKind.RANDOM).withBudget(Duration.ofHours(1)),
                BigDecimal.ZERO,
                false),
            event -> {
              if (!(event instanceof Event.Advanced advanced
                  && advanced.progress().covered() == 0)) {
                underWay.complete(event);
              }
            });
    assertThat(underWay).succeedsWithin(PATIENCE).isInstanceOf(Event.Advanced.class);
    return job;
  }

  @Test
  void cancelKeepsWhatWasFoundInTheUnsavedText() {
    WorkerJob job = searching();
    job.cancel();
    assertThat(job.await().output()).contains("Cancelled; wrote 1 test");
    SuiteFolder folder = new SuiteFolder(root.resolve("lock.suite"));
    assertThat(folder.isStale(folder.read(), new ModelSource(root, CommandsTest.LOCK))).isFalse();
    assertThat(folder.readRun().orElseThrow().cancelled()).isTrue();
  }

  @Test
  void problemsComeWithTheirPlaces() {
    Event.Done done = client.submit(check("\ninput x: nothing"), event -> {}).await();
    assertThat(done.status()).isEqualTo(Event.Done.UNUSABLE);
    assertThat(done.problems())
        .extracting(Problem::at)
        .containsExactly(new Location("ü.covey", 2, 10, 10, 7));
  }

  @Test
  void aWorkerThatDiesIsReplaced() {
    WorkerJob job = searching();
    ProcessHandle.current()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("java"))
        .forEach(ProcessHandle::destroyForcibly);
    assertThat(job.await().status()).isEqualTo(Event.Done.CRASHED);
    assertThat(client.submit(check("input x: bool"), event -> {}).await().result())
        .isEqualTo(Result.Checked.NOTHING);
  }

  @Test
  void aWorkerThatIgnoresCancelIsKilled() {
    CompletableFuture<Event> started = new CompletableFuture<>();
    String deaf = "echo noise; echo '{\"Noted\": {\"sentence\": \"a\"}}'; exec sleep 600";
    try (WorkerClient stubborn =
        new WorkerClient(List.of("sh", "-c", deaf), Duration.ofMillis(50))) {
      WorkerJob job = stubborn.submit(check(""), started::complete);
      assertThat(started).succeedsWithin(PATIENCE).isEqualTo(new Event.Noted("a"));
      job.cancel();
      assertThat(job.await().output()).contains("did not stop when asked");
    }
  }

  @Test
  void aSignalToTheCommandLineKeepsWhatWasFound() throws IOException, InterruptedException {
    Path model = Files.writeString(root.resolve("lock.covey"), CommandsTest.LOCK);
    Process covey =
        new ProcessBuilder(
                Covey.process(
                    "generate",
                    model,
                    "--engine",
                    "random",
                    "--criteria",
                    "column",
                    "--budget",
                    "1h"))
            .start();
    try {
      assertThat(
              covey.errorReader().lines().filter(line -> line.contains("1 of 2 goals")).findFirst())
          .isPresent();
      covey.toHandle().destroy();
      assertThat(covey.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
      assertThat(new SuiteFolder(root.resolve("lock.suite")).read().tests()).hasSize(1);
    } finally {
      covey.destroyForcibly();
    }
  }
}
