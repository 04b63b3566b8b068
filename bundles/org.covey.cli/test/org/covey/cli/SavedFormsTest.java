package org.covey.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other computers save them, and Covey on other computers, give the same results. */
class SavedFormsTest {
  private static final String CONTROLLER =
      """
      /* Größe in °C, für 5 € */
      #define TWICE(a) \\
        (2 * (a)) // µ
      int step(unsigned char größe) { return größe > 3 ? TWICE(größe) : -1; }
      """;

  @TempDir Path folder;

  private String simulated(String name, String text, Charset charset) throws IOException {
    Path file = Files.createDirectories(folder.resolve("my models")).resolve(name);
    return Covey.run("simulate", Files.writeString(file, text, charset), "--steps", 3).output();
  }

  @ParameterizedTest
  @ValueSource(strings = {"climate.covey", "tables/vertical.csv", "stair_light.mdl"})
  void lineEndsAndAByteOrderMarkChangeNothing(String example) throws IOException {
    Path file = Covey.EXAMPLES.resolve(example);
    String saved = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");
    assertThat(simulated(file.getFileName().toString(), saved, UTF_8))
        .isEqualTo(Covey.expect(0, "simulate", file, "--steps", 3));
  }

  @Test
  void theCommentsOfAControllerMayBeInAnyCodePage() throws IOException {
    assertThat(simulated("m.c", "\uFEFF" + CONTROLLER.replace("\n", "\r\n"), UTF_8))
        .startsWith("größe,result\n0,-1\n");
    assertThat(
            simulated("m.c", CONTROLLER.replace("größe", "size"), Charset.forName("windows-1252")))
        .startsWith("size,result\n0,-1\n");
  }

  @Test
  void anAccentMayBeStoredInEitherWay() throws IOException {
    String text = "input hu\u0308lle: 1..2 output 'gru\u0308n': int8 task T { grün = 'hülle' }";
    assertThat(simulated("m.covey", text, UTF_8)).startsWith("hülle,grün\n1,1\n");
  }

  @Test
  void theCodeOfAControllerMustBeUtf8() throws IOException {
    assertThat(simulated("m.c", "int step(int i) { return sizeof \"°C\"; }", ISO_8859_1))
        .contains("m.c:1:33: ", "save the file as UTF-8");
    assertThat(simulated("m.c", "int step(int größe) { return größe; }", ISO_8859_1))
        .contains("m.c:1:", "save the file as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
  void theLocaleChangesNothingThatCoveyWrites(String tag) throws IOException {
    Locale usual = Locale.getDefault();
    try {
      Locale.setDefault(Locale.US);
      Map<String, String> expected = everythingWritten(folder.resolve("a"));
      Locale.setDefault(Locale.forLanguageTag(tag));
      assertThat(everythingWritten(folder.resolve("b"))).containsExactlyEntriesOf(expected);
    } finally {
      Locale.setDefault(usual);
    }
  }

  private static Map<String, String> everythingWritten(Path into) throws IOException {
    Map<String, String> written = new TreeMap<>();
    Files.createDirectory(into);
    Path table =
        Files.writeString(
            into.resolve("m.csv"),
            """
            LIMIT;;HIGH;LOW
            VARIABLES
            INFLOW;0,0..2000,5
            LEVEL;-5000,0..5000,0;0
            INPUTS
            INFLOW;> 1200,25;X
            ;< 1000;;X
            OUTPUTS
            LEVEL;INFLOW * 1,5;X
            ;-0,5;;X
            """);
    Path light = Covey.EXAMPLES.resolve("stair_light.mdl");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of(
                "generate",
                table,
                "--engine",
                "RANDOM",
                "--criteria",
                "COLUMN,CONDITION",
                "--effort",
                1),
            List.of("run", table),
            List.of("simulate", table, "--steps", 2, "--feedback"),
            List.of("export", table, "--format", "java", "--out", into.resolve("java")),
            List.of("export", table, "--format", "csv", "--out", into.resolve("again.csv")),
            List.of("import", light, "--out", into.resolve("light.covey")))) {
      written.put(
          "output " + written.size(),
          Covey.expect(0, command.toArray()).replace(into.toString(), ""));
    }
    try (Stream<Path> files = Files.walk(into)) {
      for (Path file :
          files.filter(f -> Files.isRegularFile(f) && !f.endsWith("run.json")).toList()) {
        written.put(into.relativize(file).toString(), Files.readString(file));
      }
    }
    return written;
  }
}
