import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to jars that make Covey start sooner. No class is touched. */
final class Jars {
  private Jars() {}

  /** Java checks a signed jar at every start, and leaves its classes out of a class archive. */
  static void unsign(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      List<Path> signatures =
          filesIn(zip.getPath("META-INF")).stream()
              .filter(file -> file.toString().matches("META-INF/[^/]*\\.(SF|RSA|DSA|EC)"))
              .toList();
      for (Path signature : signatures) {
        Files.delete(signature);
      }
      if (!signatures.isEmpty()) {
        dropDigests(zip.getPath("META-INF/MANIFEST.MF"));
      }
    }
  }

  private static void dropDigests(Path file) throws IOException {
    Manifest manifest;
    try (InputStream in = Files.newInputStream(file)) {
      manifest = new Manifest(in);
    }
    manifest.getEntries().clear();
    try (OutputStream out = Files.newOutputStream(file)) {
      manifest.write(out);
    }
  }

  /** Keeps one platform's libraries, uncompressed: every process that needs Z3 copies them out. */
  static void keepNatives(Path z3, Platform platform) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(z3, Map.of("noCompression", true))) {
      Path wanted = zip.getPath(platform.z3Folder());
      if (!Files.exists(wanted.resolve("turnkey.xml"))) {
        throw new Refusal("Z3 has no libraries for " + platform);
      }
      List<Path> natives =
          filesIn(zip.getPath("com/microsoft/z3")).stream()
              .filter(file -> Files.exists(file.resolveSibling("turnkey.xml")))
              .toList();
      for (Path file : natives) {
        if (file.startsWith(wanted)) {
          byte[] content = Files.readAllBytes(file);
          Files.delete(file);
          Files.write(file, content);
        } else {
          Files.delete(file);
        }
      }
    }
  }

  static void remove(Path jar, String entry) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      Files.deleteIfExists(zip.getPath(entry));
    }
  }

  /** Writes a jar that holds only a main class's name and its class path. */
  static void writeLauncher(Path jar, String mainClass, List<Plugin> classPath) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, mainClass);
    attributes.put(
        Attributes.Name.CLASS_PATH,
        classPath.stream()
            .map(plugin -> "plugins/" + plugin.path().getFileName())
            .collect(Collectors.joining(" ")));
    // Newer Javas warn when Z3 loads its libraries, unless this allows it.
    attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
