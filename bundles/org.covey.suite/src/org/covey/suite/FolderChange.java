package org.covey.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.Json;

/**
 * Replaces and deletes several files of a folder, all or none. They are written to a draft folder,
 * whose renaming commits them; whoever next opens the folder finishes a committed change that was
 * cut off.
 */
final class FolderChange implements AutoCloseable {
  private static final String DRAFT = ".covey-draft-";
  private static final String COMMITTED = ".covey-committed";

  /** In a draft, holds an empty file for each that is to go. */
  private static final String DELETED = ".deleted";

  /** A younger draft may be that of a command which still runs. */
  private static final Duration ABANDONED = Duration.ofHours(1);

  private final Path folder;
  private final Path draft;

  FolderChange(Path folder) {
    this.folder = folder;
    draft = folder.resolve(DRAFT + UUID.randomUUID());
    try {
      createFolder(folder);
      removeAbandonedDrafts();
      Files.createDirectory(draft);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }

  /** A link to a folder will do. */
  private static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private void removeAbandonedDrafts() throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFT + "*")) {
      for (Path old : drafts) {
        if (old.toFile().lastModified() < Instant.now().minus(ABANDONED).toEpochMilli()) {
          FileUtils.deleteQuietly(old.toFile());
        }
      }
    }
  }

  /** Stages a file, named relative to the folder. */
  void write(String name, AtomicFiles.Content content) {
    Path file = draft.resolve(name);
    try {
      createFolder(Objects.requireNonNull(file.getParent()));
      try (OutputStream out = Files.newOutputStream(file)) {
        content.writeTo(out);
      }
    } catch (IOException e) {
      throw FileErrors.writing(folder.resolve(name), e);
    } catch (UncheckedIOException e) {
      throw FileErrors.writing(folder.resolve(name), Objects.requireNonNull(e.getCause()));
    }
  }

  void write(String name, Record json) {
    write(name, out -> out.write(Json.document(json).getBytes(UTF_8)));
  }

  /** Stages a test's file, and gives its checksum. */
  String writeTest(String name, AtomicFiles.Content content) {
    write(name, content);
    return TestChecksum.of(draft.resolve(name));
  }

  /** Where a staged file lies until the commit, relative to the folder. */
  String draftOf(String name) {
    return folder.relativize(draft.resolve(name)).toString();
  }

  void delete(String name) {
    write(DELETED + "/" + name, out -> {});
  }

  void commit() {
    finish(folder);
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
    Path deleted = committed.resolve(DELETED);
    try (Stream<Path> files = Files.walk(committed)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.startsWith(deleted)) {
          Files.deleteIfExists(folder.resolve(deleted.relativize(file)));
        } else {
          Path target = folder.resolve(committed.relativize(file));
          createFolder(target.toAbsolutePath().resolveSibling(""));
          Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        }
      }
      PathUtils.deleteDirectory(committed);
    } catch (IOException e) {
      retryOrFail(folder, e);
    } catch (UncheckedIOException e) {
      retryOrFail(folder, Objects.requireNonNull(e.getCause()));
    }
  }

  private static void retryOrFail(Path folder, IOException cause) {
    if (!(cause instanceof NoSuchFileException)) {
      throw FileErrors.writing(folder, cause);
    }
    // Another process, such as the IDE beside its worker, is finishing the same change.
    finish(folder);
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
