package org.covey.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Small models that carry their expectations as comments. A line {@code //// name} starts each. */
final class Samples {
  static final Path ROOT = Path.of(System.getProperty("covey.root"));

  private Samples() {}

  static List<Named<String>> in(String folder) throws IOException {
    List<Named<String>> samples = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(ROOT.resolve("bundles/org.covey.language/test/" + folder))) {
      for (Path file : files.sorted().toList()) {
        Stream.of(Files.readString(file).split("(?m)^//// "))
            .skip(1)
            .forEach(
                part ->
                    samples.add(
                        Named.of(
                            file.getFileName() + ": " + part.lines().findFirst().orElseThrow(),
                            "// " + part)));
      }
    }
    return samples;
  }
}
