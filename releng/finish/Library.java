import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A line of libraries.txt. */
record Library(
    List<String> bundles, String name, String licence, String source, List<String> texts) {

  static List<Library> readAll(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" *\\| *", -1))
        .map(cells -> new Library(words(cells[0]), cells[1], cells[2], cells[3], words(cells[4])))
        .toList();
  }

  private static List<String> words(String cell) {
    return Stream.of(cell.split(" ")).filter(word -> !word.isEmpty()).toList();
  }

  boolean includes(Plugin plugin) {
    return bundles.stream()
        .anyMatch(pattern -> plugin.name().matches(pattern.replace(".", "\\.").replace("*", ".*")));
  }
}
