package org.covey.ui.diagram;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.look.Colour;
import org.covey.ui.session.ObservedValue;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** The tools that suit the diagram, in a narrow column. Their tips name them. */
final class Palette {
  private final ToolBar bar;
  private final ObservedValue<Tool> tool;
  private final LocalResourceManager images;
  private List<Tool> shown = List.of();

  Palette(Composite parent, ObservedValue<Tool> tool) {
    this.tool = tool;
    bar = new ToolBar(parent, SWT.VERTICAL | SWT.FLAT);
    images = new LocalResourceManager(JFaceResources.getResources(), bar);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.FILL).applyTo(bar);
    TopBar.hideWhenNarrow(bar, parent);
  }

  void follow(DiagramView view) {
    view.drawing().shown().watch(any -> fill(view));
    Colour.follow(bar, () -> mark(tool.get()));
    tool.watch(
        picked -> {
          mark(picked);
          view.hint().set(picked == Tool.SELECT ? "" : picked.hint());
        });
  }

  private void fill(DiagramView view) {
    List<Tool> tools = Tool.forDiagram(view.drawing().scene().graph().isChart());
    if (tools.equals(shown)) {
      return;
    }
    shown = tools;
    tool.set(Tool.SELECT);
    Stream.of(bar.getItems()).forEach(ToolItem::dispose);
    for (Tool each : tools) {
      ToolItem item = new ToolItem(bar, SWT.CHECK);
      item.setData(each);

      item.setToolTipText(
          each.title() + " (" + Character.toUpperCase(each.key()) + ")\n" + each.hint());
      item.setImage(
          images.create(
              ImageDescriptor.createFromFile(
                  Palette.class, "icons/" + each.name().toLowerCase(Locale.ROOT) + ".svg")));

      item.addListener(
          SWT.Selection,
          event -> {
            item.setSelection(true);
            tool.set(each);
            view.canvas().forceFocus();
          });
    }
    mark(Tool.SELECT);
    bar.requestLayout();
  }

  private void mark(Tool picked) {
    for (ToolItem item : bar.getItems()) {
      item.setSelection(item.getData() == picked);
      mark(item);
    }
  }

  /** The platform would keep the other theme's fill behind a pressed tool. */
  static void mark(ToolItem item) {
    item.setBackground(item.getSelection() ? Colour.SELECTED_FILL.color() : null);
  }
}
