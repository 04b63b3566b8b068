package org.covey.suite;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.covey.frontend.file.Json;
import org.jspecify.annotations.Nullable;

/**
 * A test as {@code suite.json} lists it.
 *
 * @param generated whether Covey made it and nobody has edited it, so that Covey may replace it
 * @param purpose one line that says what it is for
 * @param requirements those that it triggers, whose tagged elements it takes, or that it is linked
 *     to
 * @param linkedTo those that the user has linked it to; null, and so not written, if there are none
 * @param initial the state that the model leaves free, each value a number or a label
 * @param fault what ends the test's last step, or empty
 * @param checksum of its file when it was listed; the first release recorded none
 * @param seal for a generated test, a checksum of what a user may edit in this entry
 */
public record TestEntry(
    String name,
    String file,
    boolean generated,
    String purpose,
    List<String> requirements,
    @Nullable List<String> linkedTo,
    long steps,
    Map<String, Object> initial,
    String pathCondition,
    List<String> caveats,
    String fault,
    String checksum,
    String seal) {

  public TestEntry {
    linkedTo = linkedTo == null || linkedTo.isEmpty() ? null : linkedTo;
  }

  /** The requirements that the user has linked it to. */
  public List<String> links() {
    return Objects.requireNonNullElse(linkedTo, List.of());
  }

  TestEntry linkedTo(List<String> links) {
    return with(links, steps, fault);
  }

  TestEntry lasting(long length) {
    return with(links(), length, fault);
  }

  TestEntry endingIn(String newFault) {
    return with(links(), steps, newFault);
  }

  private TestEntry with(List<String> links, long length, String ending) {
    return new TestEntry(
        name,
        file,
        generated,
        purpose,
        requirements,
        links,
        length,
        initial,
        pathCondition,
        caveats,
        ending,
        checksum,
        seal);
  }

  /** A file of the user's that no suite lists yet. */
  static TestEntry unlisted(String name, String file, Map<String, Object> initial) {
    return new TestEntry(
        name, file, false, "", List.of(), null, 0, initial, "", List.of(), "", "", "");
  }

  TestEntry explained(String newPurpose, List<String> tags) {
    return new TestEntry(
        name,
        file,
        generated,
        newPurpose,
        tags,
        linkedTo,
        steps,
        initial,
        pathCondition,
        caveats,
        fault,
        checksum,
        generated && !checksum.isEmpty() ? sealWith(newPurpose) : "");
  }

  private String sealWith(String words) {
    return TestChecksum.ofText(Json.line(List.of(name, file, words, new TreeMap<>(initial))));
  }

  boolean hasBrokenSeal() {
    return !seal.isEmpty() && !seal.equals(sealWith(purpose));
  }

  /** Whether the other is a generated test, and this has nothing of a user's that it lacks. */
  boolean isSameAsGenerated(TestEntry other) {
    return other.isDisposable()
        && checksum.equals(other.checksum)
        && links().isEmpty()
        && sealWith(purpose).equals(other.sealWith(other.purpose));
  }

  /** What an engine said of the test need not hold for the edited one. */
  TestEntry asUsers() {
    return new TestEntry(
        name,
        file,
        false,
        purpose,
        requirements,
        linkedTo,
        steps,
        initial,
        "",
        List.of(),
        fault,
        checksum,
        "");
  }

  TestEntry renamed(String newName, String newFile) {
    return new TestEntry(
        newName,
        newFile,
        generated,
        purpose,
        requirements,
        linkedTo,
        steps,
        initial,
        pathCondition,
        caveats,
        fault,
        checksum,
        seal);
  }

  TestEntry withChecksum(String ofFile) {
    return new TestEntry(
        name,
        file,
        generated,
        purpose,
        requirements,
        linkedTo,
        steps,
        initial,
        pathCondition,
        caveats,
        fault,
        ofFile,
        seal);
  }

  TestEntry startingFrom(Map<String, Object> state) {
    return new TestEntry(
        name,
        file,
        generated,
        purpose,
        requirements,
        linkedTo,
        steps,
        state,
        pathCondition,
        caveats,
        fault,
        checksum,
        seal);
  }

  /** Whether its file is known to hold nothing that a person wrote. */
  boolean isDisposable() {
    return generated && !checksum.isEmpty();
  }

  /** Whether it was generated before there were checksums, so that an edit may have gone unseen. */
  boolean mayBeEdited() {
    return generated && checksum.isEmpty();
  }

  /** Whether the test starts from a state that reset alone does not give. */
  public boolean needsPresetState() {
    return !initial.isEmpty();
  }
}
