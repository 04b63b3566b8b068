package org.covey.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.covey.core.source.InputFiles;

/** Makes a few random changes to a file, most of which leave it nearly valid. */
final class Damage {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern NUMBER = Pattern.compile("\\b\\d+(\\.\\d+)?\\b");
  private static final Pattern LINE = Pattern.compile(".+\\R?");
  private static final Pattern VALUE =
      Pattern.compile("(?<=>)[^<>\\s][^<>]*(?=<)|\"[^\"\\n]*\"|\\[[^\\[\\n]*]|\\{[^{\\n]*}");
  private static final List<Pattern> PIECES = List.of(TOKEN, WORD, WORD, NUMBER, LINE, VALUE);
  private static final List<String> NUMBERS =
      List.of(
          "0 -1 1 0.5 -0.0 255 65536 2147483647 2147483648 -2147483648 9223372036854775807 18446744073709551616 1e308 1e-320 1e999 0x 1. NaN inf"
              .split(" "));
  private static final List<String> ODDITIES =
      List.of(
          "null",
          "\"\"",
          "[]",
          "{}",
          "[null]",
          "true",
          "\"",
          "'",
          "\\",
          "%s",
          "$1",
          "\0",
          "\n",
          "\r",
          "\u00e9",
          "\u00d9\u00a3",
          "..",
          "/",
          "(",
          ",",
          ";");

  private final Random random;
  private final StringBuilder story = new StringBuilder();

  Damage(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  byte[] of(byte[] file) throws IOException {
    boolean isArchive = file.length > 2 && file[0] == 'P' && file[1] == 'K';
    return isArchive && random.nextInt(20) > 0 ? ofArchive(file) : ofText(file);
  }

  /** Larger parts are likelier, among those that hold the model. */
  private byte[] ofArchive(byte[] archive) throws IOException {
    Map<String, byte[]> parts = InputFiles.unpack(archive);
    List<String> names =
        parts.keySet().stream()
            .filter(
                name ->
                    name.matches(
                        ".*(sheet|strings|workbook|diagram|system|stateflow)[^.]*\\.(xml|mat)"))
            .toList();
    String first = pick(names);
    String second = pick(names);
    String chosen = parts.get(first).length > parts.get(second).length ? first : second;
    parts.put(chosen, ofText(parts.get(chosen)));
    return zip(parts);
  }

  static byte[] zip(Map<String, byte[]> parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private byte[] ofText(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    do {
      text = changed(text);
    } while (random.nextInt(3) == 0);
    return text.getBytes(ISO_8859_1);
  }

  private String changed(String text) {
    Pattern kind = pick(PIECES);
    List<MatchResult> pieces = kind.matcher(text).results().toList();
    if (pieces.isEmpty()) {
      return text;
    }
    MatchResult piece = pick(pieces);
    int how = random.nextInt(20);
    String other =
        switch (how) {
          case 0, 1, 2 -> "";
          case 3, 4 -> pick(ODDITIES);
          case 5 -> piece.group() + pick(ODDITIES);
          case 6, 7 -> piece.group() + pick(pieces).group();
          case 8 -> pick(NUMBERS);
          default -> kind.equals(NUMBER) ? pick(NUMBERS) : pick(pieces).group();
        };
    boolean cutShort = how == 0 && random.nextBoolean();
    story.append(
        " at %d, <%s> became <%s>%s;"
            .formatted(piece.start(), piece.group(), other, cutShort ? " and the end" : ""));
    return text.substring(0, piece.start()) + other + (cutShort ? "" : text.substring(piece.end()));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public String toString() {
    return story.toString();
  }
}
