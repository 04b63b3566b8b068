package org.covey.c.parse;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Setting;
import org.covey.core.task.ProcessBan;

/**
 * A compiler with its flags. Settings come with a project, and opening a file must not run that
 * project's code; so there is no shell, and the program and its flags must be of known kinds.
 */
record CompilerCommand(List<String> words) {
  private static final int SECONDS = 30;
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
  private static final Pattern PROGRAM =
      Pattern.compile("(?i)([\\w.-]*(gcc|clang)|([\\w.-]+-)?cc)(-[\\d.]+)?(\\.exe)?");
  private static final Pattern FLAG =
      Pattern.compile(
          "-(m(?!llvm)[\\w=.,+-]+|std=\\w+|ansi|O\\w*|[DU]\\w.*|-target=[\\w.-]+|W[\\w=-]*|w|g\\w*"
              + "|f(no-)?((un)?signed-char|short-enums|freestanding|hosted|wrapv|builtin|common"
              + "|strict-aliasing|(function|data)-sections|fp-contract=off|pic|PIC|pie|PIE))");

  /** What it wrote to both streams. */
  record Reply(boolean succeeded, String text) {}

  static CompilerCommand of(String command, Path file, Location at) {
    List<String> words =
        new ArrayList<>(
            WORD.matcher(command)
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toList());
    for (String flag : words.subList(1, words.size())) {
      if (!FLAG.matcher(flag).matches()) {
        throw new InputException(
            at,
            Setting.COMPILER
                + " cannot pass on "
                + flag
                + "; give only what chooses the processor and the language, such as -mcpu, -std"
                + " or -fshort-enums");
      }
    }
    try {
      words.set(0, program(Path.of(words.get(0)), file, at).toString());
    } catch (InvalidPathException | IOException e) {
      throw new InputException(at, "cannot find the compiler " + words.get(0));
    }
    return new CompilerCommand(List.copyOf(words));
  }

  private static Path program(Path given, Path file, Location at) throws IOException {
    if (!PROGRAM.matcher(String.valueOf(given.getFileName())).matches()) {
      throw new InputException(
          at,
          given
              + " is not named as gcc and clang are, and Covey can ask no other compiler; use "
              + Setting.TARGET);
    }
    if (given.getParent() == null) {
      String folders = Objects.requireNonNullElse(System.getenv("PATH"), "");
      return Arrays.stream(folders.split(File.pathSeparator))
          .map(Path::of)
          .filter(Path::isAbsolute)
          .flatMap(folder -> Stream.of(folder.resolve(given), folder.resolve(given + ".exe")))
          .filter(Files::isExecutable)
          .findFirst()
          .orElseThrow(
              () -> new InputException(at, "the compiler " + given + " is not on the PATH"));
    }
    if (!given.isAbsolute() || given.toRealPath().startsWith(project(file))) {
      throw new InputException(
          at,
          "the compiler "
              + given
              + " needs a full path outside the project; or put its folder on the PATH, and give"
              + " its name alone");
    }
    return given;
  }

  /** The outermost repository around the file, or else its folder. */
  private static Path project(Path file) throws IOException {
    Path project = file.toAbsolutePath().resolveSibling("").toRealPath();
    for (Path folder = project; folder != null; folder = folder.getParent()) {
      project = Files.exists(folder.resolve(".git")) ? folder : project;
    }
    return project;
  }

  /** Gives it the C text. */
  Reply run(String text, Location at, String... flags) {
    ProcessBan.check();
    try {
      Path input = Files.createTempFile("covey", ".c");
      Path output = Files.createTempFile("covey", ".txt");
      try {
        Files.writeString(input, text);
        List<String> all = new ArrayList<>(words);
        all.addAll(List.of(flags));
        all.add(input.toString());
        ProcessBuilder builder =
            new ProcessBuilder(all).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().put("LC_ALL", "C");
        int status = finish(builder.start(), at);
        return new Reply(
            status == 0, new String(Files.readAllBytes(output), StandardCharsets.UTF_8));
      } finally {
        Files.deleteIfExists(input);
        Files.deleteIfExists(output);
      }
    } catch (IOException e) {
      throw new InputException(at, "cannot run " + words.get(0) + ": " + e.getMessage());
    }
  }

  private int finish(Process process, Location at) {
    try {
      if (process.waitFor(SECONDS, TimeUnit.SECONDS)) {
        return process.exitValue();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    throw new InputException(at, words.get(0) + " did not answer within " + SECONDS + " s");
  }
}
