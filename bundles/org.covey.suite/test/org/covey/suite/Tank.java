package org.covey.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.covey.core.machine.Domain;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;

/** A model with a period, a sum and two enumerations that share a label, and one test for it. */
final class Tank {
  static final String TEXT =
      """
      period 0.1
      input flow: -10..10
      input gain: -100.0..100.0
      input valve: {open, shut}
      output level: int32 = 0
      output shown: double = 0
      output alarm: {shut, quiet, open} = quiet
      requirement R1 "The alarm opens when the tank is full."
      chart Tank {
        default -> Low
        state Low {
          entry: level += flow; shown = 2 * gain
          during: level += flow; shown = 2 * gain
          -> High : [level >= 100]
        }
        state High {
          entry: alarm = open
          during: level += flow; shown = 2 * gain
        }
      }
      """;

  final LoadedModel model;
  final SuiteFolder folder;

  Tank(Path root) throws IOException {
    model = Lamp.load(root, TEXT);
    folder = new SuiteFolder(root.resolve("suite"));
    TestListing.create(folder, model, "mine");
  }

  Path file() {
    return folder.path().resolve("mine.csv");
  }

  TestEntry test() {
    return folder.read().tests().get(0);
  }

  TestSheet sheet(String csv) throws IOException {
    Files.writeString(file(), csv);
    return TestSheet.read(folder, test(), model.machine());
  }

  SheetRun run(TestSheet sheet) {
    return SheetRun.of(sheet, model.machine(), CancellationToken.NEVER);
  }

  /** One input in each step. */
  List<String> values(Stimulus stimulus, int input) {
    Domain domain = model.machine().inputs().get(input).domain();
    return stimulus.holds().stream()
        .flatMap(
            hold ->
                Collections.nCopies((int) hold.repeat(), domain.format(hold.inputs()[input]))
                    .stream())
        .toList();
  }

  String textOf(TestSheet sheet) throws IOException {
    TestListing.save(folder, model, "mine", sheet);
    return Files.readString(file());
  }
}
