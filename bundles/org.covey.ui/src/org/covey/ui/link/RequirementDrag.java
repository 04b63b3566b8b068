package org.covey.ui.link;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.covey.ui.look.Icons;
import org.covey.ui.look.Ui;
import org.eclipse.jface.util.LocalSelectionTransfer;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DragSource;
import org.eclipse.swt.dnd.DragSourceAdapter;
import org.eclipse.swt.dnd.DragSourceEvent;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.dnd.DropTargetEvent;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.dnd.IDragAndDropService;

/** Dragging requirements from their list onto an element, which links them to it. */
public final class RequirementDrag extends DropTargetAdapter {
  private static final LocalSelectionTransfer TRANSFER = LocalSelectionTransfer.getTransfer();

  private final Control control;
  private final Function<Point, Optional<LinkTarget>> targets;

  /** What is being dragged. */
  private record Load(List<String> names) {}

  private RequirementDrag(Control control, Function<Point, Optional<LinkTarget>> targets) {
    this.control = control;
    this.targets = targets;
  }

  public static void from(Control list, Supplier<List<String>> chosen) {
    DragSource source = new DragSource(list, DND.DROP_COPY);
    source.setTransfer(TRANSFER);
    // Its picture of the row would hide what it is dragged over.
    source.setDragSourceEffect(null);
    source.addDragListener(
        new DragSourceAdapter() {
          @Override
          public void dragStart(DragSourceEvent event) {
            event.doit = !chosen.get().isEmpty();

            event.image = Icons.image("requirement");
            TRANSFER.setSelection(new StructuredSelection(new Load(chosen.get())));
          }

          @Override
          public void dragFinished(DragSourceEvent event) {
            TRANSFER.setSelection(null);
          }
        });
  }

  /** The function gives the element at a point of the control, and may show that it is aimed at. */
  public static void onto(Control control, Function<Point, Optional<LinkTarget>> targets) {
    DropTarget target = new DropTarget(control, DND.DROP_COPY);
    target.setTransfer(TRANSFER);
    target.addDropListener(new RequirementDrag(control, targets));
  }

  /** For a text editor, which takes other things too. */
  public static void onto(
      IWorkbenchPartSite site, Control control, Function<Point, Optional<LinkTarget>> targets) {
    site.getService(IDragAndDropService.class)
        .addMergedDropTarget(
            control,
            DND.DROP_COPY,
            new Transfer[] {TRANSFER},
            new RequirementDrag(control, targets));
  }

  private static Optional<Load> load() {
    return TRANSFER.getSelection() instanceof IStructuredSelection dragged
            && dragged.getFirstElement() instanceof Load load
        ? Optional.of(load)
        : Optional.empty();
  }

  private Optional<LinkTarget> targetOf(DropTargetEvent event) {
    return load().flatMap(any -> targets.apply(control.toControl(event.x, event.y)));
  }

  @Override
  public void dragEnter(DropTargetEvent event) {
    dragOver(event);
  }

  @Override
  public void dragOver(DropTargetEvent event) {
    event.detail = targetOf(event).isPresent() ? DND.DROP_COPY : DND.DROP_NONE;
  }

  @Override
  public void drop(DropTargetEvent event) {
    List<String> names = load().map(Load::names).orElse(List.of());
    // A dialog that refuses the edit must not open while the pointer is held for the drag.
    targetOf(event).ifPresent(target -> Ui.later(() -> target.link(names)));
  }
}
