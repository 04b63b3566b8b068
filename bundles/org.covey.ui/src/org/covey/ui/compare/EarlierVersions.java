package org.covey.ui.compare;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.GitHistory;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Session;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFileState;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.dialogs.ListDialog;
import org.osgi.framework.FrameworkUtil;

/** Asks for the version to compare with, and makes a file of it that an editor can open. */
public final class EarlierVersions {
  private static final String TITLE = "Compare With";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  private EarlierVersions() {}

  public static void askForFile(Session session) {
    FileOpener.askForModel("The older version, or code to compare with", session.path())
        .ifPresent(old -> VersionComparison.start(session, old, String.valueOf(old.getFileName())));
  }

  public static void askForRevision(Session session) {
    GitHistory history = new GitHistory(session.path());
    Background.run(
        TITLE,
        history::commits,
        commits ->
            choose(
                    commits,
                    each -> each.date() + "  " + each.hash() + "  " + each.subject(),
                    "Git has no version of this file.")
                .ifPresent(
                    commit ->
                        compare(
                            session,
                            "commit " + commit.hash(),
                            folder -> history.restore(commit, folder))));
  }

  public static void askForSaved(Session session) {
    Background.run(
        TITLE,
        () -> savedStates(session.path()),
        states ->
            choose(
                    states,
                    EarlierVersions::timeOf,
                    "No earlier version of this file was saved here.")
                .ifPresent(
                    state -> {
                      Collection<String> others =
                          session
                              .checked()
                              .get()
                              .model()
                              .map(model -> model.others().keySet())
                              .orElse(Set.of());
                      compare(
                          session,
                          "the version of " + timeOf(state),
                          folder -> restore(state, session.path(), others, folder));
                    }));
  }

  private static String timeOf(IFileState state) {
    return TIME.format(Instant.ofEpochMilli(state.getModificationTime()));
  }

  private static List<IFileState> savedStates(Path model) {
    List<IFileState> states = new ArrayList<>();
    try {
      for (IFile file :
          ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(model.toUri())) {
        states.addAll(List.of(file.getHistory(null)));
      }
    } catch (CoreException e) {
      throw FileErrors.of(model, "its local history cannot be read: " + e.getMessage());
    }
    return states;
  }

  /** The files that it reads are copied as they are now, each to the same place from the model. */
  private static Path restore(
      IFileState state, Path model, Collection<String> others, Path folder) {
    UnaryOperator<Path> copyOf =
        file -> folder.resolve(Objects.requireNonNull(file.getRoot()).relativize(file.normalize()));
    try (InputStream content = state.getContents()) {
      for (Path file :
          Stream.concat(
                  FrontEnd.of(model.toString()).companions(model).stream(),
                  others.stream().map(model::resolveSibling))
              .filter(Files::isRegularFile)
              .toList()) {
        FileUtils.copyFile(file.toFile(), copyOf.apply(file).toFile());
      }
      FileUtils.copyToFile(content, copyOf.apply(model).toFile());
      return copyOf.apply(model);
    } catch (IOException | CoreException e) {
      throw FileErrors.of(model, "its earlier version cannot be restored: " + e.getMessage());
    }
  }

  private static <T> Optional<T> choose(List<T> versions, Function<T, String> name, String ifNone) {
    if (versions.isEmpty()) {
      Ui.refuse(TITLE, ifNone);
      return Optional.empty();
    }
    ListDialog dialog = new ListDialog(Ui.shell());
    dialog.setTitle(TITLE);
    dialog.setMessage("Choose the older version.");
    dialog.setHelpAvailable(false);
    dialog.setWidthInChars(80);
    dialog.setContentProvider(ArrayContentProvider.getInstance());
    dialog.setLabelProvider(
        LabelProvider.createTextProvider(index -> name.apply(versions.get((Integer) index))));
    dialog.setInput(IntStream.range(0, versions.size()).boxed().toList());
    dialog.setInitialSelections(0);
    return dialog.open() == Window.OK
        ? Stream.of(dialog.getResult()).findFirst().map(index -> versions.get((Integer) index))
        : Optional.empty();
  }

  /** The copies that the last comparison made go first. */
  private static void compare(Session session, String name, UnaryOperator<Path> restore) {
    VersionComparison.end();
    Path folder =
        Platform.getStateLocation(FrameworkUtil.getBundle(EarlierVersions.class))
            .append("earlier")
            .toPath();
    FileOpener.forget(folder);
    Background.run(
        TITLE,
        () -> {
          try {
            FileUtils.deleteDirectory(folder.toFile());
            return restore.apply(Files.createDirectories(folder));
          } catch (IOException e) {
            throw FileErrors.writing(folder, e);
          }
        },
        old -> VersionComparison.start(session, old, name));
  }
}
