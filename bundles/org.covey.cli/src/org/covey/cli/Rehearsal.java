package org.covey.cli;

import java.nio.file.Path;
import java.util.List;

/**
 * Runs the common commands on the examples, in a scratch folder, for Java to list the classes that
 * they load.
 */
final class Rehearsal {
  private static final List<String> MODELS =
      List.of(
          "stopwatch.covey",
          "lateral.covey",
          "tables/vertical.csv",
          "controllers/three_in_a_row.c",
          "stair_light.mdl");

  private Rehearsal() {}

  public static void main(String[] arguments) {
    Path examples = Path.of(System.getProperty("java.class.path")).resolveSibling("examples");
    for (String model : MODELS) {
      covey("check", examples.resolve(model).toString());
    }
    String chart = examples.resolve("transmission.covey").toString();
    covey("generate", chart, "--effort", "200", "--out", "suite");
    covey("run", chart, "suite");
    covey("--help");
    System.exit(0);
  }

  private static void covey(String... arguments) {
    new Terminal().run(arguments);
  }
}
