import java.util.Map;

/** A platform, in Eclipse's words. */
record Platform(String os, String ws, String arch) {
  String swtFragment() {
    return String.join(".", "org.eclipse.swt", ws, os, arch);
  }

  /** Where Z3's jar keeps the native libraries for this platform. */
  String z3Folder() {
    String system = Map.of("linux", "linux", "macosx", "osx", "win32", "windows").get(os);
    return "com/microsoft/z3/" + system + "/" + (arch.equals("x86_64") ? "amd64" : arch);
  }

  /** Makes Equinox resolve as it would there. */
  Map<String, String> frameworkProperties() {
    return Map.of(
        "osgi.os", os,
        "osgi.ws", ws,
        "osgi.arch", arch,
        "org.osgi.framework.os.name", os,
        "org.osgi.framework.processor", arch.replace('_', '-'));
  }
}
