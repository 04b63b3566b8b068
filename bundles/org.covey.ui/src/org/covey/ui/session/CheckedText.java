package org.covey.ui.session;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;

/**
 * All that is wrong with a text, and its model if nothing stands in the way.
 *
 * @param text the text that was checked, to which the problems' offsets refer
 * @param places where each goal of the machine is, by id
 */
public record CheckedText(
    String text,
    List<Problem> problems,
    Optional<LoadedModel> model,
    Map<String, Location> places) {
  public static final CheckedText NOTHING =
      new CheckedText("", List.of(), Optional.empty(), Map.of());

  static CheckedText of(ModelSource source, String text, CancellationToken cancellation) {
    try {
      LoadedModel model = ModelLoader.load(source, ModelOptions.NONE, cancellation);
      Map<String, Location> places =
          model.machine().goals().stream().collect(Collectors.toMap(Goal::id, Goal::at));
      return new CheckedText(text, model.warnings(), Optional.of(model), places);
    } catch (InputException e) {
      return new CheckedText(text, e.problems(), Optional.empty(), Map.of());
    }
  }

  /** The goal whose text most closely surrounds an offset. */
  public Optional<String> goalAt(Path file, int offset) {
    return places.entrySet().stream()
        .filter(place -> surrounds(place.getValue(), file, offset))
        .min(Comparator.comparingInt(place -> place.getValue().length()))
        .map(Map.Entry::getKey);
  }

  private static boolean surrounds(Location at, Path file, int offset) {
    return at.file().equals(file.toString())
        && at.offset() <= offset
        && offset <= at.offset() + at.length();
  }

  public Optional<Machine> machine() {
    return model.map(LoadedModel::machine);
  }
}
