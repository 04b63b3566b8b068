package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.ui.look.Ui;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.util.Geometry;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Finds widgets as a user sees them. */
public final class Widgets {
  private Widgets() {}

  /** The visible controls of a type under a root, the root included. */
  public static <T> List<T> all(Control root, Class<T> type) {
    List<T> found = new ArrayList<>();
    if (type.isInstance(root)) {
      found.add(type.cast(root));
    }
    if (root instanceof Composite parent) {
      for (Control child : parent.getChildren()) {
        if (child.getVisible()) {
          found.addAll(all(child, type));
        }
      }
    }
    return found;
  }

  /** Waits for the first visible control that fits. */
  public static <T> T find(Control root, Class<T> type, Predicate<T> fits) {
    Workbench.await("a " + type.getSimpleName(), () -> all(root, type).stream().anyMatch(fits));
    return all(root, type).stream().filter(fits).findFirst().orElseThrow();
  }

  public static <T> T find(Control root, Class<T> type) {
    return find(root, type, any -> true);
  }

  public static Button button(Control root, String text) {
    return find(root, Button.class, button -> plain(button.getText()).equals(text));
  }

  /** The control that follows a label. */
  public static <T> T after(Control root, String label, Class<T> type) {
    Label found = find(root, Label.class, each -> plain(each.getText()).equals(label));
    List<Control> siblings = List.of(found.getParent().getChildren());
    return find(siblings.get(siblings.indexOf(found) + 1), type);
  }

  /** The inside of a view, which is shown first. */
  public static Composite view(String id) {
    Ui.showView(id);
    Workbench.settle();
    return (Composite) Ui.page().findView(id).getSite().getService(MPart.class).getWidget();
  }

  /** All that the labels, links and texts under a root say, a line each. */
  public static String text(Control root) {
    return Stream.of(
            all(root, Label.class).stream().map(Label::getText),
            all(root, Link.class).stream().map(Link::getText),
            all(root, Text.class).stream().map(Text::getText))
        .flatMap(texts -> texts)
        .collect(Collectors.joining("\n"));
  }

  public static void awaitText(Control root, String part) {
    try {
      Workbench.await(part, () -> text(root).contains(part));
    } catch (AssertionError timedOut) {
      assertThat(text(root)).contains(part);
    }
  }

  /** The texts of the rows in sight of the grid under a root, its headers included. */
  public static List<List<String>> grid(Control root) {
    NatTable grid = find(root, NatTable.class);
    Workbench.settle();
    return IntStream.range(0, grid.getRowCount())
        .mapToObj(
            row ->
                IntStream.range(0, grid.getColumnCount())
                    .mapToObj(column -> String.valueOf(grid.getDataValueByPosition(column, row)))
                    .toList())
        .toList();
  }

  /** The rows of the lists under a root, each with its cells between bars. */
  public static List<String> rows(Control root) {
    return all(root, Table.class).stream()
        .flatMap(table -> Stream.of(table.getItems()))
        .map(
            row ->
                IntStream.range(0, row.getParent().getColumnCount())
                    .mapToObj(row::getText)
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  /** Waits until just so many rows hold the text. */
  public static void awaitRows(Control root, String part, int count) {
    Workbench.await(
        count + " rows with " + part,
        () -> rows(root).stream().filter(row -> row.contains(part)).count() == count);
  }

  /** A point in a cell, counted as {@link #grid} does. */
  public static Point cell(NatTable grid, int row, int column) {
    return Geometry.centerPoint(grid.getBoundsByPosition(column, row));
  }

  /** The tool whose text or tool tip starts so. */
  public static ToolItem tool(Control root, String text) {
    return all(root, ToolBar.class).stream()
        .flatMap(bar -> Stream.of(bar.getItems()))
        .filter(
            item ->
                plain(item.getText()).equals(text)
                    || Objects.toString(item.getToolTipText(), "").startsWith(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no tool " + text));
  }

  private static String plain(String text) {
    return Action.removeMnemonics(text);
  }
}
