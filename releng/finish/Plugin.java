import java.nio.file.Path;

/** A bundle of the product: a jar or a folder in plugins/. */
record Plugin(String name, String version, Path path) {
  boolean isCoveys() {
    return name.startsWith("org.covey.");
  }
}
