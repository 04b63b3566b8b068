import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;

/** Writes THIRD-PARTY.txt and licences/ from the bundles that a product holds. */
final class Licences {
  private static final Pattern LEGAL_FILE =
      Pattern.compile(
          "(?i)(META-INF/)?(licen[sc]e|notice|copying)[^/]*|about\\.html|(about_files|license)/.*");
  private static final String INTRODUCTION =
      """
      Third-party software in Covey

      Covey contains the libraries below, each under its own licence. The folder licences/ has the
      licence texts, and under each bundle's name the licence and notice files of its jar.

      The libraries are separate files in plugins/, and their classes are unchanged. Some jars have
      gained an OSGi manifest or lost their signature; Z3's has lost the native libraries of other
      platforms, and CDT's its plugin.xml.
      """;

  private final Path sources;
  private final Path product;
  private final StringBuilder list = new StringBuilder(INTRODUCTION);

  Licences(Path sources, Path product) {
    this.sources = sources;
    this.product = product;
  }

  void write(List<Plugin> plugins) throws IOException {
    List<Library> libraries = Library.readAll(sources.resolve("libraries.txt"));
    for (Plugin plugin : plugins) {
      if (!plugin.isCoveys() && libraries.stream().noneMatch(known -> known.includes(plugin))) {
        throw new Refusal(plugin.name() + " has no licence in releng/licences/libraries.txt");
      }
    }
    for (Library library : libraries) {
      List<Plugin> shipped = plugins.stream().filter(library::includes).toList();
      if (!shipped.isEmpty()) {
        add(library, shipped);
      }
    }
    Files.writeString(product.resolve("THIRD-PARTY.txt"), list);
  }

  private void add(Library library, List<Plugin> plugins) throws IOException {
    list.append('\n').append(library.name()).append('\n');
    line("Licence", library.licence());
    line("Source", library.source());
    for (String text : library.texts()) {
      copy(sources.resolve("texts/" + text + ".txt"), text + ".txt");
      line("Text", "licences/" + text + ".txt");
    }
    for (Plugin plugin : plugins) {
      List<String> own = copyLegalFiles(plugin);
      if (library.texts().isEmpty()
          && own.stream().noneMatch(name -> name.matches("(?i).*licen[sc]e.*"))) {
        throw new Refusal(plugin.name() + " holds no licence text, and libraries.txt names none");
      }
      String notices = own.isEmpty() ? "" : ", see licences/" + plugin.name() + "/";
      line("Bundle", plugin.name() + " " + plugin.version() + notices);
    }
  }

  private void line(String label, String value) {
    list.append("  %-8s %s\n".formatted(label + ":", value));
  }

  private List<String> copyLegalFiles(Plugin plugin) throws IOException {
    if (Files.isDirectory(plugin.path())) {
      return copyLegalFiles(plugin.path(), plugin.name());
    }
    try (FileSystem zip = FileSystems.newFileSystem(plugin.path())) {
      return copyLegalFiles(zip.getPath("/"), plugin.name());
    }
  }

  private List<String> copyLegalFiles(Path root, String bundle) throws IOException {
    List<String> names =
        Jars.filesIn(root).stream()
            .map(file -> root.relativize(file).toString())
            .filter(LEGAL_FILE.asMatchPredicate())
            .toList();
    for (String name : names) {
      copy(root.resolve(name), bundle + "/" + name);
    }
    return names;
  }

  private void copy(Path file, String name) throws IOException {
    Path copy = product.resolve("licences").resolve(name);
    Files.createDirectories(copy.getParent());
    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
  }
}
