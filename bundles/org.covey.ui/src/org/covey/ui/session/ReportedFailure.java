package org.covey.ui.session;

import java.util.Optional;

/**
 * Where a test failed on C code or a command, which running it on the model would not show. It is
 * of one reading of the suite, so an edit ends it.
 *
 * @param field the cell's place in its line of the file, from 1
 */
public record ReportedFailure(OpenSuite suite, String test, long step, int field, String message) {
  /** That of the result that the user has chosen. */
  public static final ObservedValue<Optional<ReportedFailure>> NOW =
      new ObservedValue<>(Optional.empty());

  /** Empty unless it is of this test of the suite that is shown. */
  public static Optional<ReportedFailure> of(String test) {
    return NOW.get()
        .filter(now -> now.test.equals(test) && Focus.suite().get().equals(Optional.of(now.suite)));
  }
}
