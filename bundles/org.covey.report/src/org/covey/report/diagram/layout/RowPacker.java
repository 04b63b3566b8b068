package org.covey.report.diagram.layout;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;

/** Packs nodes that no link joins into rows, or into columns if that is tighter, in their order. */
final class RowPacker {
  static final double GAP = 24;
  private static final int MOST_TRIES = 12;

  /** People read rows more easily, so columns must save this much. */
  private static final double COLUMNS_SAVE = 0.9;

  private RowPacker() {}

  /** The packing from the corner on that, with what is there already, best fills a window. */
  static Map<GraphNode, Rect> pack(Map<GraphNode, Size> sizes, Point corner, Rect beside) {
    Map<GraphNode, Rect> rows = inRows(sizes, corner, rects -> room(rects, beside));
    Map<GraphNode, Size> turned = new LinkedHashMap<>();
    sizes.forEach(
        (node, size) ->
            turned.put(node, new Size(/* width= */ size.height(), /* height= */ size.width())));
    Map<GraphNode, Rect> columns =
        turned(
            inRows(
                turned,
                new Point(/* x= */ corner.y(), /* y= */ corner.x()),
                rects -> room(turned(rects), beside)));
    return room(columns, beside) < COLUMNS_SAVE * room(rows, beside) ? columns : rows;
  }

  /** Mostly the window that it needs; the area counts too, as what is round it may be taller. */
  private static double room(Map<GraphNode, Rect> rects, Rect beside) {
    Size size = Rect.enclosing(rects.values().stream()).union(beside).size();
    return AutoLayout.extent(size) + Math.sqrt(size.width() * size.height());
  }

  private static Map<GraphNode, Rect> turned(Map<GraphNode, Rect> rects) {
    Map<GraphNode, Rect> turned = new LinkedHashMap<>();
    rects.forEach(
        (node, rect) ->
            turned.put(
                node,
                new Rect(
                    /* x= */ rect.y(),
                    /* y= */ rect.x(),
                    /* width= */ rect.height(),
                    /* height= */ rect.width())));
    return turned;
  }

  private static Map<GraphNode, Rect> inRows(
      Map<GraphNode, Size> sizes, Point corner, ToDoubleFunction<Map<GraphNode, Rect>> room) {
    double total = sizes.values().stream().mapToDouble(size -> size.width() + GAP).sum();
    double square =
        Math.sqrt(
            sizes.values().stream()
                .mapToDouble(size -> (size.width() + GAP) * (size.height() + GAP))
                .sum());
    return DoubleStream.concat(
            DoubleStream.of(total),
            IntStream.range(0, MOST_TRIES).mapToDouble(i -> square * (MOST_TRIES - i) / 4))
        .mapToObj(width -> pack(sizes, corner, width))
        .min(Comparator.comparingDouble(room))
        .orElseThrow();
  }

  private static Map<GraphNode, Rect> pack(Map<GraphNode, Size> sizes, Point corner, double width) {
    Map<GraphNode, Rect> rects = new LinkedHashMap<>();
    Map<GraphNode, Rect> row = new LinkedHashMap<>();
    Point at = corner;
    for (Map.Entry<GraphNode, Size> entry : sizes.entrySet()) {
      if (!row.isEmpty() && at.x() + entry.getValue().width() > corner.x() + width) {
        at = new Point(corner.x(), at.y() + endRow(row, rects) + GAP);
      }
      row.put(entry.getKey(), entry.getValue().at(at));
      at = at.plus(entry.getValue().width() + GAP, 0);
    }
    endRow(row, rects);
    return rects;
  }

  /** Parallel states in a row are equally high, as people draw them. */
  private static double endRow(Map<GraphNode, Rect> row, Map<GraphNode, Rect> rects) {
    double height = Rect.enclosing(row.values().stream()).height();
    row.forEach(
        (node, rect) ->
            rects.put(
                node, rect.size().atLeast(0, node.isParallel() ? height : 0).at(rect.corner())));
    row.clear();
    return height;
  }
}
