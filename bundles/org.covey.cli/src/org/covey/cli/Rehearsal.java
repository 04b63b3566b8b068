package org.covey.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the common commands on the examples, so that Java can list the classes that they load. */
final class Rehearsal {
  private static final List<String> MODELS =
      List.of(
          "stopwatch.covey",
          "lateral.covey",
          "tables/vertical.csv",
          "controllers/three_in_a_row.c",
          "stair_light.mdl");

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path examples = Path.of(System.getProperty("java.class.path")).resolveSibling("examples");
    Path scratch = Files.createTempDirectory("covey");
    for (String model : MODELS) {
      covey("check", examples.resolve(model).toString());
    }
    String chart = examples.resolve("transmission.covey").toString();
    String suite = scratch.resolve("suite").toString();
    covey("generate", chart, "--effort", "200", "--out", suite);
    covey("run", chart, suite);
    covey("--help");
    MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    System.exit(0);
  }

  private static void covey(String... arguments) {
    new Terminal().run(arguments);
  }
}
