package org.covey.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Makes the archive of parsed and verified classes with which Java starts a command much sooner.
 * The launchers run this in the background when the archive is missing, and name it so that it
 * belongs to one Java and one copy of Covey.
 */
public final class ClassArchive {
  /** Enough for a few versions of Covey and of Java side by side. */
  private static final int FILES_KEPT = 6;

  private final Path archive;
  private final Path folder;

  ClassArchive(Path archive) {
    this.archive = archive.toAbsolutePath();
    folder = Objects.requireNonNull(this.archive.getParent());
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    boolean wait = List.of(arguments).contains("--wait");
    new ClassArchive(Path.of(arguments[0])).make(ClassArchive::dump, wait);
  }

  /** Writes an archive, and tells whether it did. */
  interface Dumper {
    boolean dump(Path draft) throws IOException, InterruptedException;
  }

  /** Unless told to wait, gives way to a process that is making one: the next start asks again. */
  void make(Dumper dumper, boolean wait) throws IOException, InterruptedException {
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      if ((wait ? lock.lock() : lock.tryLock()) == null || Files.exists(archive)) {
        return;
      }
      Path draft = folder.resolve("draft");
      delete(draft.toFile());
      if (dumper.dump(draft) && draft.toFile().setWritable(true)) {
        // Java maps an archive unchecked, so it must be whole before it has its name.
        try (FileChannel written = FileChannel.open(draft, WRITE)) {
          written.force(true);
        }
        Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
      } else {
        delete(draft.toFile());
        // Keeps the launchers from trying at every start with a Java that cannot do it.
        Files.writeString(Path.of(archive + ".failed"), "");
      }
      deleteOldest();
    }
  }

  private static boolean dump(Path draft) throws IOException, InterruptedException {
    Path scratch = Files.createDirectories(draft.resolveSibling("scratch"));
    try {
      return java(
              scratch,
              "-XX:DumpLoadedClassList=classes.txt",
              "-Djava.io.tmpdir=" + scratch,
              Rehearsal.class.getName())
          && java(
              scratch,
              "-Xshare:dump",
              "-XX:SharedClassListFile=classes.txt",
              "-XX:SharedArchiveFile=" + draft);
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static boolean java(Path directory, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }

  private void deleteOldest() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      files
          .map(Path::toFile)
          .filter(file -> file.getName().matches(".*\\.(jsa|jsa\\.failed|draft)"))
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(FILES_KEPT)
          .forEach(ClassArchive::delete);
    }
  }

  /** Java leaves its archives read-only. One that Windows has in use stays for the next time. */
  private static void delete(File file) {
    file.setWritable(true);
    file.delete();
  }
}
