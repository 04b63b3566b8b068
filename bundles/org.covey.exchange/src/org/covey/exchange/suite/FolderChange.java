package org.covey.exchange.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.covey.exchange.file.AtomicFiles;
import org.covey.exchange.file.FileErrors;
import org.covey.exchange.file.Json;

/**
 * Replaces several files of a folder, all or none. They are written to a draft folder, whose
 * renaming commits them; whoever next opens the folder finishes a committed change that was cut
 * off.
 */
final class FolderChange implements AutoCloseable {
  private static final String COMMITTED = ".covey-committed";

  private final Path folder;
  private final Path draft;

  FolderChange(Path folder) {
    this.folder = folder;
    draft = folder.resolve(".covey-draft-" + UUID.randomUUID());
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.createDirectory(draft);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }

  /** Stages a file, named relative to the folder. */
  void write(String name, AtomicFiles.Content content) {
    AtomicFiles.write(draft.resolve(name), content);
  }

  void write(String name, Record json) {
    AtomicFiles.write(draft.resolve(name), Json.document(json));
  }

  void commit() {
    try {
      Files.move(draft, folder.resolve(COMMITTED), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
    finish(folder);
  }

  static void finish(Path folder) {
    Path committed = folder.resolve(COMMITTED);
    if (!Files.isDirectory(committed)) {
      return;
    }
    try (Stream<Path> files = Files.walk(committed)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.move(
            file, folder.resolve(committed.relativize(file)), StandardCopyOption.ATOMIC_MOVE);
      }
      PathUtils.deleteDirectory(committed);
    } catch (NoSuchFileException e) {
      // Another process, such as the IDE beside its worker, is finishing the same change.
      finish(folder);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }

  @Override
  public void close() {
    try {
      if (Files.exists(draft)) {
        PathUtils.deleteDirectory(draft);
      }
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }
}
