package org.covey.core.task;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** Runs programs in a folder, with no shell and no input, for a limited time. */
public record BoundedProcess(Path folder, CancellationToken cancellation) {
  private static final long POLL_MILLIS = 50;

  /** The exit status, or empty if the time ran out. */
  public OptionalInt run(List<String> command, ProcessBuilder.Redirect output, Duration limit)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    Process process = builder.redirectErrorStream(true).redirectOutput(output).start();
    try {
      process.getOutputStream().close();
      CancellationToken end = cancellation.orAfter(limit);
      while (!end.isCancelled()) {
        if (process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          return OptionalInt.of(process.exitValue());
        }
      }
      if (cancellation.isCancelled()) {
        throw new CancellationException();
      }
      // Asked first, so that it can say where it was.
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroy();
      process.waitFor(1, TimeUnit.SECONDS);
      return OptionalInt.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }
}
