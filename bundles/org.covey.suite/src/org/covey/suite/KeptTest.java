package org.covey.suite;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.core.suite.TestCase;

/** A test that goes into a new suite with its file as it is, but for renamed and new columns. */
public record KeptTest(SuiteFolder folder, TestEntry entry, TestCase test) {
  public Path file() {
    return folder.fileOf(entry);
  }

  /** Equal for copies of one test, whatever they are called. */
  List<Object> identity(Machine machine) {
    return List.of(
        TestChecksum.of(file(), new TestRevision(folder, entry, machine)::writeTo),
        test.stimulus().presets(),
        entry.generated() ? "" : entry.purpose(),
        entry.links());
  }
}
