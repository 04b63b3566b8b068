package org.covey.ui.session;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.covey.frontend.LoadedModel;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.look.SignalFilterBar;
import org.covey.ui.look.Ui;
import org.eclipse.jface.dialogs.DialogSettings;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.PlatformUI;
import org.osgi.framework.FrameworkUtil;

/**
 * The user's choice among the signals of the model in front, which every view of signals follows.
 * Each model's choice is remembered across starts.
 */
public final class ShownSignals {
  private static final String TEXT = "text";
  private static final String PINNED = "pinned";
  private static final String UNCHANGING = "showsUnchanging";

  private static final ObservedValue<SignalFilter> FILTER = new ObservedValue<>(SignalFilter.USUAL);
  private static Optional<Path> model = Optional.empty();

  private ShownSignals() {}

  public static ObservedValue<SignalFilter> filter() {
    return FILTER;
  }

  /** A control that shows and changes the choice. */
  public static SignalFilterBar bar(Composite parent) {
    SignalFilterBar bar = new SignalFilterBar(parent, ShownSignals::choose);
    FILTER.watch(bar.control(), bar::show);
    return bar;
  }

  public static void togglePin(String name) {
    choose(FILTER.get().withPinToggled(name));
  }

  public static void addPinItem(Menu menu, String name) {
    SignalFilter now = FILTER.get();
    Ui.item(
        menu, (now.isPinned(name) ? "Unpin " : "Pin ") + now.label(name), () -> togglePin(name));
  }

  public static void choose(SignalFilter chosen) {
    model.ifPresent(path -> keep(path, chosen));
    FILTER.set(chosen);
  }

  /** The choice goes with a model that is renamed or moved. */
  public static void moved(Path from, Path to) {
    if (allKept() instanceof DialogSettings all && all.getSection(from.toString()) != null) {
      keep(to, remembered(from));
      all.removeSection(from.toString());
      turnToFront();
    }
  }

  private static void keep(Path path, SignalFilter chosen) {
    IDialogSettings kept = DialogSettings.getOrCreateSection(allKept(), path.toString());
    kept.put(TEXT, chosen.text());
    kept.put(PINNED, chosen.pinned().toArray(String[]::new));
    kept.put(UNCHANGING, !chosen.hidesUnchanging());
  }

  /** Takes up the choice of whichever model is in front, or else of the suite's that is shown. */
  static void follow(Widget owner) {
    Focus.suite().watch(owner, any -> turnToFront());
    Focus.watch(owner, Session::checked, CheckedText.NOTHING, any -> turnToFront());
  }

  private static void turnToFront() {
    model = Focus.suite().get().map(OpenSuite::model).or(() -> Focus.session().map(Session::path));
    Map<String, String> labels =
        Focus.session()
            .filter(session -> model.equals(Optional.of(session.path())))
            .flatMap(session -> session.checked().get().model())
            .map(LoadedModel::labels)
            .orElse(Map.of());
    FILTER.set(model.map(ShownSignals::remembered).orElse(SignalFilter.USUAL).withLabels(labels));
  }

  private static SignalFilter remembered(Path path) {
    IDialogSettings kept = allKept().getSection(path.toString());
    return kept == null
        ? SignalFilter.USUAL
        : new SignalFilter(
            Objects.requireNonNullElse(kept.get(TEXT), ""),
            Set.of(Objects.requireNonNullElse(kept.getArray(PINNED), new String[0])),
            !kept.getBoolean(UNCHANGING),
            Map.of());
  }

  private static IDialogSettings allKept() {
    return DialogSettings.getOrCreateSection(
        PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(ShownSignals.class))
            .getDialogSettings(),
        "Signals");
  }
}
