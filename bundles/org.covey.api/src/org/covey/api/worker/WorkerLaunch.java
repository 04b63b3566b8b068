package org.covey.api.worker;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The command that starts a worker, with the options that the launchers give the command line. */
final class WorkerLaunch {
  /** Where the launcher keeps the class archive that fits the worker's class path. */
  private static final String ARCHIVE_PROPERTY = "covey.worker.archive";

  private static final int DELETE_ATTEMPTS = 20;
  private static final Duration DELETE_PAUSE = Duration.ofMillis(100);

  private WorkerLaunch() {}

  static List<String> command(String classPath, List<String> javaOptions) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:+UseSerialGC", "-Xlog:disable", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(javaOptions);
    File archive = new File(System.getProperty(ARCHIVE_PROPERTY, ""));
    if (archive.isFile()) {
      command.add("-XX:SharedArchiveFile=" + archive);
    }
    scratchFolder().ifPresent(folder -> command.add("-Djava.io.tmpdir=" + folder));
    Stream.of(System.getenv().getOrDefault("COVEY_OPTS", "").split("\\s+"))
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", classPath, "org.covey.cli.Main", "worker"));
    return command;
  }

  /** Z3 unpacks 35 MB of libraries, which a worker that is killed cannot delete. */
  private static Optional<Path> scratchFolder() {
    try {
      Path folder = Files.createTempDirectory("covey-worker");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder.toFile())));
      return Optional.of(folder);
    } catch (IOException e) {
      // The worker reports the unusable temporary folder if it comes to need it.
      return Optional.empty();
    }
  }

  /** Windows holds on to a library until the process that loaded it is quite gone. */
  private static void delete(File folder) {
    for (int attempt = 1; attempt < DELETE_ATTEMPTS && !deleteTree(folder); attempt++) {
      LockSupport.parkNanos(DELETE_PAUSE.toNanos());
    }
  }

  /** Equinox has stopped by now, so no library's classes can be loaded to do this. */
  private static boolean deleteTree(File file) {
    if (!Files.isSymbolicLink(file.toPath())) {
      Stream.ofNullable(file.listFiles()).flatMap(Stream::of).forEach(WorkerLaunch::deleteTree);
    }
    return file.delete() || !file.exists();
  }
}
