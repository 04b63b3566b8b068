import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Checks a product that Tycho has built, lists its licences and tunes it for a quick start.
 *
 * <p>Arguments: the product, its os, ws and arch, the folder of licences, and a scratch folder.
 */
final class Finish {
  private Finish() {}

  public static void main(String[] arguments) throws Exception {
    try {
      finish(
          Path.of(arguments[0]).toAbsolutePath(),
          new Platform(arguments[1], arguments[2], arguments[3]),
          Path.of(arguments[4]),
          Path.of(arguments[5]));
    } catch (Refusal refusal) {
      System.err.println(arguments[0] + ": " + refusal.getMessage());
      System.exit(1);
    }
  }

  private static void finish(Path product, Platform platform, Path licences, Path scratch)
      throws Exception {
    try (Wiring wiring = new Wiring(product, platform, scratch)) {
      wiring.requireAllResolved();
      // SWT resolves without its fragment, and then has no classes.
      wiring.plugin(platform.swtFragment());
      new Licences(licences, product).write(wiring.plugins());

      List<Plugin> commandLine = wiring.closureOf("org.covey.cli");
      Jars.writeLauncher(product.resolve("covey.jar"), "org.covey.cli.Main", commandLine);
      for (Plugin plugin : commandLine) {
        Jars.unsign(plugin.path());
      }
      Jars.unsign(wiring.plugin("org.eclipse.equinox.launcher").path());
      Jars.keepNatives(wiring.plugin("com.microsoft.z3").path(), platform);
      // Covey uses only CDT's parser, and Equinox warns of the extensions that it leaves unread.
      Jars.remove(wiring.plugin("org.eclipse.cdt.core").path(), "plugin.xml");

      // Names the folder in ~/.eclipse that Equinox uses when the product is read-only.
      String version = wiring.plugin("org.covey.cli").version().replaceFirst("\\.[^.]*$", "");
      Files.writeString(
          product.resolve(".eclipseproduct"), "name=Covey\nid=covey\nversion=" + version + "\n");
    }
  }
}
