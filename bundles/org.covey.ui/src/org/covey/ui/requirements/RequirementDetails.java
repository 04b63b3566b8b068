package org.covey.ui.requirements;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.core.machine.Goal;
import org.covey.ui.look.Colour;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** All that is known of the chosen requirement, with links to its trace, elements and tests. */
final class RequirementDetails {
  private static final int MOST_LINKS = 40;

  private final StyledText text;
  private final StringBuilder draft = new StringBuilder();
  private final List<StyleRange> styles = new ArrayList<>();

  RequirementDetails(Composite parent) {
    text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setMargins(6, 2, 6, 2);
    text.setAlwaysShowScrollBars(false);
    text.setCaret(null);
    text.addListener(
        SWT.MouseUp,
        event -> {
          int offset = text.getOffsetAtPoint(new Point(event.x, event.y));
          StyleRange style =
              offset < 0 || offset >= text.getCharCount()
                  ? null
                  : text.getStyleRangeAtOffset(offset);
          if (event.button == 1 && style != null && style.data instanceof Runnable action) {
            action.run();
          }
        });
  }

  Control control() {
    return text;
  }

  void show(RequirementActions actions, RequirementRow row, boolean hasTests) {
    StyleRange name = add(row.name(), Colour.TEXT);
    name.fontStyle = SWT.BOLD;
    add("  " + row.written().text(), Colour.TEXT);
    if (row.needsReview()) {
      line(
          RequirementList.REVIEW_MARK
              + " Its wording has changed: do its formula and its links still fit? ",
          Colour.UNDECIDED);
      link("Mark as reviewed", () -> actions.review(List.of(row)));
    }
    line(row.written().formula() + (row.isFormal() ? "  " : ""), Colour.TYPE);
    link(row.isFormal() ? "Edit…" : "Formalise…", () -> actions.edit(row.name()));
    if (!row.error().isEmpty()) {
      line(row.error(), Colour.ERROR);
    }
    row.verdict()
        .filter(any -> row.isCurrent())
        .ifPresent(entry -> line(entry.reason() + " ", row.look().ink()));
    row.violation().ifPresent(entry -> link("Show the run", () -> actions.show(entry)));
    links("Linked to: ", "; ", row.elements(), RequirementRow::labelOf, actions::reveal);
    links(
        hasTests ? "Tests: " : "Tests, before the model changed: ",
        ", ",
        row.tests(),
        Function.identity(),
        actions::showTest);
    if (!row.invariants().isEmpty()) {
      line("Invariants and assumptions: " + String.join(", ", row.invariants()), Colour.MUTED);
    }
    row.written()
        .attributes()
        .forEach((column, value) -> line(column + ": " + value, Colour.MUTED));
    display();
  }

  /** While no one requirement is chosen. */
  void showOverview(RequirementActions actions, List<Goal> unlinked) {
    add(
        "Double-click a requirement to formalise it. Drag it onto a state, a transition or a column to link it.",
        Colour.MUTED);
    links("Linked to no requirement:\n", "\n", unlinked, RequirementRow::labelOf, actions::reveal);
    display();
  }

  private <T> void links(
      String title,
      String separator,
      List<T> targets,
      Function<T, String> label,
      Consumer<T> action) {
    for (int i = 0; i < Math.min(targets.size(), MOST_LINKS); i++) {
      T target = targets.get(i);
      add(i == 0 ? "\n" + title : separator, Colour.MUTED);
      link(label.apply(target), () -> action.accept(target));
    }
    if (targets.size() > MOST_LINKS) {
      add(" and " + (targets.size() - MOST_LINKS) + " more", Colour.MUTED);
    }
  }

  private void line(String words, Colour ink) {
    add("\n" + words, ink);
  }

  private void link(String words, Runnable action) {
    StyleRange style = add(words, Colour.SELECTED);
    style.underline = true;
    style.underlineStyle = SWT.UNDERLINE_LINK;
    style.data = action;
  }

  private StyleRange add(String words, Colour ink) {
    StyleRange style = new StyleRange(draft.length(), words.length(), ink.color(), null);
    draft.append(words);
    styles.add(style);
    return style;
  }

  /**
   * All at once, as the widget paints each piece that is appended. The same text keeps its place.
   */
  private void display() {
    if (!text.getText().contentEquals(draft)) {
      text.setText(draft.toString());
    }
    text.setStyleRanges(styles.toArray(StyleRange[]::new));
    draft.setLength(0);
    styles.clear();
  }
}
