package org.covey.ui.diagram;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Says which page of a diagram is shown, and leads up to those around it. */
final class PathBar {
  private final ToolBar tools;
  private final ToolItem up;
  private final Link links;
  private List<String> names = List.of();
  private IntConsumer leaveTo = depth -> {};

  /** It takes two cells of the parent's grid. */
  PathBar(Composite parent) {
    tools = new ToolBar(parent, SWT.FLAT | SWT.RIGHT);
    up =
        TopBar.add(
            tools,
            SWT.PUSH,
            "↑ Up",
            "Go to the diagram around this one (Alt+Up)",
            () -> leaveTo.accept(names.size() - 2));
    links = Ui.link(parent);
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(1, lineHeight())
        .applyTo(links);
    links.addListener(SWT.Selection, event -> leaveTo.accept(Integer.parseInt(event.text)));
    links.addListener(SWT.Resize, event -> write());
  }

  private int lineHeight() {
    links.setText("<a>Ag</a>");
    return links.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
  }

  ToolBar tools() {
    return tools;
  }

  /** The action gets a page's place among the names. The keyboard then goes to the canvas. */
  void serve(Control canvas, IntConsumer action) {
    leaveTo =
        depth -> {
          action.accept(depth);
          canvas.forceFocus();
        };
  }

  /** From the top down. */
  void show(List<String> path) {
    if (!path.equals(names)) {
      names = path;
      up.setEnabled(path.size() > 1);
      links.setToolTipText(String.join(" / ", path).replace("&", "&&"));
      write();
    }
  }

  /** Where room is short, the outer names give way. */
  private void write() {
    for (int cut = 0; cut < names.size(); cut++) {
      links.setText(markup(cut));
      if (links.computeSize(SWT.DEFAULT, SWT.DEFAULT).x <= links.getSize().x) {
        return;
      }
    }
  }

  private String markup(int cut) {
    List<String> steps = new ArrayList<>();
    for (int i = Math.max(0, cut - 1); i < names.size(); i++) {
      // A link has no way to escape its own markup.
      String name = i < cut ? "…" : names.get(i).replace("&", "&&").replace("<", "‹");
      steps.add(i == names.size() - 1 ? name : "<a href=\"" + i + "\">" + name + "</a>");
    }
    return String.join(" / ", steps);
  }
}
