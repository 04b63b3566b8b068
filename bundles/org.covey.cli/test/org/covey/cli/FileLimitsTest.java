package org.covey.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileLimitsTest {
  @TempDir Path folder;

  private String refusalOf(String name, Map<String, byte[]> parts) throws IOException {
    return Covey.expect(2, "check", Files.write(folder.resolve(name), Damage.zip(parts)));
  }

  private Path model() throws IOException {
    return Files.writeString(folder.resolve("m.covey"), "input x: 0..9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.slx", "m.xlsx"})
  void anArchiveSaysWhichLimitItPasses(String name) throws IOException {
    Map<String, byte[]> many =
        IntStream.rangeClosed(0, 10_000)
            .boxed()
            .collect(Collectors.toMap(i -> "p" + i, i -> new byte[0]));
    assertThat(refusalOf(name, many)).contains(name + ":1:1: ", "more than 10000 entries");
    assertThat(refusalOf(name, Map.of("a.xml", "<b/>".repeat(4_000_001).getBytes(UTF_8))))
        .contains("more than 4000000 XML tags");
    assertThat(
            refusalOf(name, Map.of("a.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>".getBytes(UTF_8))))
        .contains("no document type or entities");
  }

  @Test
  void aHeaderMayBeNoLargerThanAModel() throws IOException {
    Path header = folder.resolve("large.h");
    try (RandomAccessFile file = new RandomAccessFile(header.toFile(), "rw")) {
      file.setLength((64 << 20) + 1);
    }
    assertThat(
            Covey.expect(
                2, "check", Files.writeString(folder.resolve("m.c"), "#include \"large.h\"")))
        .contains("large.h:1:1: ", "more than 64 MB");
    assertThat(Covey.expect(2, "check", Files.move(header, folder.resolve("large.covey"))))
        .contains("large.covey:1:1: ", "more than 64 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"suite.json", "run.json"})
  void damagedJsonIsRefusedAtItsLine(String name) throws IOException {
    Path model = model();
    Covey.expect(0, "generate", model, "--engine", "random", "--effort", 1);
    for (String value : new String[] {"[".repeat(100_000), "1x"}) {
      Files.writeString(
          folder.resolve("m.suite").resolve(name),
          "{\"format\": 1,\n\"seconds\": %s, \"period\": %<s}".formatted(value));
      assertThat(Covey.expect(2, "generate", model)).contains(name + ":2:");
    }
  }

  @Test
  void aNumberWithoutEndIsRefusedAtItsCell() throws IOException {
    Path test = Files.writeString(folder.resolve("t.csv"), "x\n" + "1".repeat(1_000_000));
    assertThat(Covey.expect(2, "simulate", model(), "--inputs", test))
        .contains("t.csv:2:1: x: a number has at most 1100 characters");
  }
}
