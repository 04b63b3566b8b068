import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.osgi.container.Module;
import org.eclipse.osgi.launch.Equinox;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** A product's bundles as Equinox resolves them for a platform, without starting any. */
final class Wiring implements AutoCloseable {
  private static final String LIST =
      "configuration/org.eclipse.equinox.simpleconfigurator/bundles.info";

  private final Equinox framework;
  private final Map<Bundle, Plugin> plugins = new LinkedHashMap<>();

  Wiring(Path product, Platform platform, Path scratch) throws IOException, BundleException {
    Map<String, String> properties = new HashMap<>(platform.frameworkProperties());
    properties.put("org.osgi.framework.storage", scratch.toString());
    framework = new Equinox(properties);
    framework.init();
    for (String line : Files.readAllLines(product.resolve(LIST))) {
      if (!line.startsWith("#")) {
        String[] fields = line.split(",");
        Plugin plugin = new Plugin(fields[0], fields[1], product.resolve(fields[2]));
        plugins.put(install(plugin), plugin);
      }
    }
    framework.adapt(FrameworkWiring.class).resolveBundles(null);
  }

  private Bundle install(Plugin plugin) throws BundleException {
    return plugin.name().equals(framework.getSymbolicName())
        ? framework.getBundleContext().getBundle()
        : framework.getBundleContext().installBundle("reference:file:" + plugin.path());
  }

  List<Plugin> plugins() {
    return List.copyOf(plugins.values());
  }

  Plugin plugin(String name) {
    return plugins.get(bundle(name));
  }

  private Bundle bundle(String name) {
    return plugins.keySet().stream()
        .filter(bundle -> bundle.getSymbolicName().equals(name))
        .findFirst()
        .orElseThrow(() -> new Refusal("the product lacks " + name));
  }

  void requireAllResolved() {
    for (Bundle bundle : plugins.keySet()) {
      if (bundle.getState() == Bundle.INSTALLED) {
        Module module = bundle.adapt(Module.class);
        throw new Refusal(
            "a bundle does not resolve: "
                + module
                    .getContainer()
                    .resolve(List.of(module), true)
                    .getResolutionReportMessage(module.getCurrentRevision()));
      }
    }
  }

  /** A bundle, all that it cannot do without, and their fragments, nearest first. */
  List<Plugin> closureOf(String name) {
    List<Bundle> found = new ArrayList<>(List.of(bundle(name)));
    for (int next = 0; next < found.size(); next++) {
      BundleWiring wiring = found.get(next).adapt(BundleWiring.class);
      List<Bundle> neighbours = new ArrayList<>();
      for (BundleWire wire : wiring.getRequiredWires(null)) {
        if (isMandatory(wire)) {
          neighbours.add(wire.getProvider().getBundle());
        }
      }
      for (BundleWire wire : wiring.getProvidedWires(BundleRevision.HOST_NAMESPACE)) {
        neighbours.add(wire.getRequirer().getBundle());
      }
      neighbours.stream().distinct().filter(bundle -> !found.contains(bundle)).forEach(found::add);
    }
    return found.stream().map(plugins::get).toList();
  }

  private static boolean isMandatory(BundleWire wire) {
    return wire.getRequirement()
        .getDirectives()
        .getOrDefault("resolution", "mandatory")
        .equals("mandatory");
  }

  @Override
  public void close() throws BundleException, InterruptedException {
    framework.stop();
    framework.waitForStop(0);
  }
}
