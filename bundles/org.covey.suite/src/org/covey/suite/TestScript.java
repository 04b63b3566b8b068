package org.covey.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.FileErrors;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rows of a test as an implementation is to run them. A last step that ends in a fault
 * is left out, since nothing says what an implementation should do there.
 */
public final class TestScript implements AutoCloseable {
  private final Path file;
  private final TestEntry test;
  private final TestReader reader;
  private TestReader.@Nullable Row ahead;
  private TestReader.@Nullable Row current;
  private boolean started;
  private final Set<Problem> waits = new LinkedHashSet<>();

  public TestScript(SuiteFolder folder, TestEntry test, Machine model) {
    this.test = test;
    file = folder.fileOf(test);
    reader = folder.open(test, model);
  }

  /** Null at the end. */
  public TestReader.@Nullable Row nextRow() {
    TestReader.Row row = started ? ahead : read();
    started = true;
    ahead = row == null ? null : read();
    if (row != null && ahead == null && !test.fault().isEmpty()) {
      long repeat = row.hold().repeat();
      row = repeat == 1 ? null : row.repeated(repeat - 1);
    }
    current = row == null ? current : row;
    return row;
  }

  /** An implementation gets the steps that the model takes, so a wait must end on the model. */
  private TestReader.@Nullable Row read() {
    TestReader.Row row = reader.next();
    Optional<Problem> unmet = reader.unmet();
    if (unmet.isPresent()) {
      throw new InputException(
          unmet.get().at(),
          unmet.get().message() + " on the model, so the test has no length; mend it");
    } else if (row != null && reader.written().length().waits() && !reader.written().checksAny()) {
      waits.add(
          Problem.warning(
              Location.of(file.toString(), row.cells().line(), 1),
              "this row lasts as long as it does on the model, and checks nothing of an implementation; give it expected values"));
    }
    return row;
  }

  /** The row that was read last, or the file's start. */
  public Location at() {
    return Location.of(file.toString(), current == null ? 1 : current.cells().line(), 1);
  }

  /** That row's cell for one of the model's outputs. */
  public Location at(int output) {
    return reader.at(Objects.requireNonNull(current), output);
  }

  /** What the test holds that will not be checked. */
  public List<Problem> warnings() {
    List<Problem> warnings = new ArrayList<>(reader.warnings());
    warnings.addAll(waits);
    if (!test.fault().isEmpty()) {
      warnings.add(
          FileErrors.warning(
              file,
              "the last step of %s is left out, as the model ends it in a fault: %s"
                  .formatted(test.name(), test.fault())));
    }
    return warnings;
  }

  @Override
  public void close() {
    reader.close();
  }
}
