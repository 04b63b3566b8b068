package org.covey.ui.diagram.find;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.simulink.drawing.DrawnSheet;
import org.covey.simulink.drawing.ModelDrawing;

/** Finds text on all sheets of an author's drawing. */
public final class SheetSearch {
  private SheetSearch() {}

  /** What has just that name comes first, and then the rest from the top down. */
  public static List<ModelDrawing.Sighting> in(DrawnSheet top, String words) {
    Wanted wanted = Wanted.of(words);
    return parts(top, List.of())
        .filter(found -> wanted.isIn(nameOf(found.part())) || wanted.isIn(found.part().text()))
        .sorted(Comparator.comparing(found -> !wanted.isAllOf(nameOf(found.part()))))
        .toList();
  }

  private static Stream<ModelDrawing.Sighting> parts(DrawnSheet sheet, List<DrawnFigure> trail) {
    return Stream.concat(
        Stream.<Drawn>concat(sheet.figures().stream(), sheet.connectors().stream())
            .map(part -> new ModelDrawing.Sighting(trail, part)),
        sheet.figures().stream()
            .flatMap(
                figure ->
                    figure.inside().stream()
                        .flatMap(
                            inner ->
                                parts(
                                    inner,
                                    Stream.concat(trail.stream(), Stream.of(figure)).toList()))));
  }

  private static String nameOf(Drawn part) {
    return part instanceof DrawnFigure figure
        ? figure.name().map(DrawnFigure.Nameplate::text).orElse(figure.text().split("[/\n]", -1)[0])
        : "";
  }
}
