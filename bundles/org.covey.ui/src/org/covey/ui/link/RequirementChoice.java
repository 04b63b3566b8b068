package org.covey.ui.link;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.NaturalOrder;
import org.covey.language.edit.EditRefusal;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.ui.dialogs.ListSelectionDialog;

/** Lets the user tick some of a model's requirements. */
public final class RequirementChoice {
  public static final String TITLE = "Link to Requirements";
  private static final int DIALOG_WIDTH = 720;

  private RequirementChoice() {}

  /**
   * Empty if the user cancels.
   *
   * @throws EditRefusal if there is none to choose
   */
  public static Optional<Set<String>> ask(Session session, String question, Set<String> linked) {
    Map<String, String> texts = new TreeMap<>(NaturalOrder.NAMES);
    linked.forEach(name -> texts.put(name, ""));
    session
        .checked()
        .get()
        .machine()
        .ifPresent(
            machine -> {
              machine.specification().requirements().forEach(name -> texts.put(name, ""));
              machine
                  .specification()
                  .stated()
                  .forEach(
                      each ->
                          texts.put(
                              each.name(), each.text().isEmpty() ? each.formula() : each.text()));
            });
    if (texts.isEmpty()) {
      throw new EditRefusal(
          "The model has no requirements yet, or has errors. File > Import Requirements brings some in.");
    }
    ListSelectionDialog dialog =
        ListSelectionDialog.of(List.copyOf(texts.keySet()))
            .title(TITLE)
            .message(LegacyActionTools.escapeMnemonics(question))
            .labelProvider(
                LabelProvider.createTextProvider(name -> name + "   " + texts.get((String) name)))
            .preselect(linked.toArray())
            .create(Ui.shell());
    dialog.create();
    Rectangle usual = dialog.getShell().getBounds();
    int more = Math.max(0, DIALOG_WIDTH - usual.width);
    dialog
        .getShell()
        .setBounds(Math.max(0, usual.x - more / 2), usual.y, usual.width + more, usual.height);
    return dialog.open() == Window.OK
        ? Optional.of(
            Stream.of(dialog.getResult())
                .map(String.class::cast)
                .collect(Collectors.toCollection(LinkedHashSet::new)))
        : Optional.empty();
  }
}
