package org.covey.frontend.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.task.BoundedProcess;
import org.covey.core.task.CancellationToken;

/** The versions of a file that git has, read with the user's own {@code git}. */
public record GitHistory(Path file) {
  private static final int MOST_LISTED = 200;
  private static final long MOST_BYTES = 200L << 20;
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Pattern COMMIT =
      Pattern.compile("\\x01(\\p{XDigit}+) (\\S+) ([^\\x00]*)\\x00\\n([^\\x00]+)\\x00");
  private static final Pattern SIZE = Pattern.compile("(?m)^\\d+ blob \\p{XDigit}+ +(\\d+)\\t");

  /**
   * A commit that changed the file.
   *
   * @param path the file's from the repository's top, as it was then
   */
  public record Commit(String hash, String date, String subject, String path) {}

  /** The latest first, also from before the file was renamed. */
  public List<Commit> commits() {
    String log =
        git(
            folder(),
            "log",
            "-z",
            "--follow",
            "--diff-filter=d",
            "--name-only",
            "--abbrev=8",
            "--max-count=" + MOST_LISTED,
            "--pretty=tformat:%x01%h %as %s",
            "--",
            String.valueOf(file.getFileName()));
    return COMMIT
        .matcher(log)
        .results()
        .map(each -> new Commit(each.group(1), each.group(2), each.group(3), each.group(4)))
        .toList();
  }

  /**
   * Writes the commit's files into an empty folder, since a model may read any of them, and returns
   * this one. Of a very large repository, only this file's folder is written.
   */
  public Path restore(Commit commit, Path into) {
    Path top = Path.of(git(folder(), "rev-parse", "--show-toplevel").strip());
    long bytes =
        SIZE.matcher(git(top, "ls-tree", "-r", "--long", commit.hash()))
            .results()
            .mapToLong(each -> Long.parseLong(each.group(1)))
            .sum();
    String part = bytes > MOST_BYTES ? "./" + FilenameUtils.getPath(commit.path()) : ".";
    git(top, "--work-tree=" + into.toAbsolutePath(), "restore", "-s", commit.hash(), "--", part);
    return into.resolve(commit.path());
  }

  private Path folder() {
    return Objects.requireNonNull(file.toAbsolutePath().getParent());
  }

  private String git(Path folder, String... arguments) {
    List<String> command =
        Stream.concat(Stream.of("git", "--literal-pathspecs"), Stream.of(arguments)).toList();
    try {
      Path output = Files.createTempFile("covey", ".git");
      try {
        OptionalInt status =
            new BoundedProcess(folder, CancellationToken.NEVER)
                .run(command, ProcessBuilder.Redirect.to(output.toFile()), PATIENCE);
        String text = new String(Files.readAllBytes(output), UTF_8);
        if (status.orElse(1) != 0) {
          throw FileErrors.of(
              file, status.isEmpty() ? "git took more than a minute" : "git says: " + text.strip());
        }
        return text;
      } finally {
        Files.delete(output);
      }
    } catch (IOException e) {
      throw FileErrors.of(file, "git cannot be run: " + e.getMessage());
    }
  }
}
