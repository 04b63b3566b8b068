package org.covey.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.RelativePaths;

/** Takes a suite along with its model, which has been renamed or moved. */
public record SuiteMove(Path was, Path is) {
  /** Whether a suite lies where the model's would. It reads none. */
  public boolean mayBeNeeded() {
    return candidates().findAny().isPresent();
  }

  /** Gives the folders that have changed. The suite of another model is left alone. */
  public List<Path> make() {
    for (SuiteFolder folder : candidates().toList()) {
      SuiteFile suite = folder.stored();
      if (folder.modelPath(suite).equals(was.normalize())) {
        // The edit of a test without a checksum shows only while it is newer than suite.json.
        suite = TestOwnership.settled(folder, suite);
        SuiteFolder moved = move(folder);
        ForeignMembers.keepCopy(moved);
        try (FolderChange change = new FolderChange(moved.path())) {
          change.write(
              SuiteFolder.SUITE_FILE, suite.withModelAt(RelativePaths.from(moved.path(), is)));
          change.commit();
        }
        return List.of(folder.path(), moved.path());
      }
    }
    return List.of();
  }

  /** The user may have renamed the folder first. */
  private Stream<SuiteFolder> candidates() {
    return Stream.concat(placesOf(was), placesOf(is))
        .filter(folder -> Files.exists(folder.suiteFile()));
  }

  private SuiteFolder move(SuiteFolder folder) {
    Optional<SuiteFolder> free =
        placesOf(is)
            .filter(each -> each.equals(folder) || Files.notExists(each.path()))
            .findFirst();
    SuiteFolder target = free.orElse(folder);
    try {
      Files.move(folder.path(), target.path());
    } catch (IOException e) {
      throw FileErrors.writing(target.path(), e);
    }
    return target;
  }

  private static Stream<SuiteFolder> placesOf(Path model) {
    return Stream.of(SuiteFolder.besides(model), SuiteFolder.spareFor(model));
  }
}
