package org.covey.frontend.sheet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.Language;
import org.covey.language.load.SideFile;
import org.covey.language.source.Source;

/** A spreadsheet's tables as a model in the language, whose locations and problems name cells. */
public final class SheetImport {
  private final String file;
  private final MappedText text;
  private final List<Problem> skipped = new ArrayList<>();

  // A location has no room for a sheet's name, and equal ones may lie on different sheets.
  private final IdentityHashMap<Location, SheetCell> cells = new IdentityHashMap<>();

  SheetImport(Path path, List<Sheet> sheets) {
    file = path.toString();
    List<SheetTable> tables = new ArrayList<>();
    List<Optional<SheetTable>> parsed = SheetParser.parse(sheets);
    for (int i = 0; i < sheets.size(); i++) {
      String leftOut =
          "sheet '" + sheets.get(i).name() + "' has no Inputs or Outputs, and is left out";
      parsed
          .get(i)
          .ifPresentOrElse(tables::add, () -> skipped.add(FileErrors.warning(path, leftOut)));
    }
    if (tables.stream().noneMatch(SheetTable::hasRules)) {
      throw FileErrors.of(
          path,
          "there is no table here; one has a header row, then the headings Inputs and Outputs in its first column. A list of requirements is no model, and is imported into one");
    }
    text = SheetTranslator.of(tables);
  }

  /** Reads a {@code .csv} or {@code .xlsx} file. */
  public static SheetImport of(ModelSource source) {
    return new SheetImport(source.path(), Sheet.read(source));
  }

  /** The model as a {@code .covey} file would have it. */
  public static String toText(ModelSource source) {
    return of(source).text.toString();
  }

  public Source parse() {
    return Language.parse(file, text.toString(), this::relocate);
  }

  /** The same with the text of the file beside it. */
  public Source parse(SideFile side) {
    return side.parseBeside(file, text.toString(), this::relocate);
  }

  private synchronized Location relocate(Location inText) {
    SheetCell cell = text.cellAt(inText.offset());
    Location inSheet = cell.at();
    cells.put(inSheet, cell);
    return inSheet;
  }

  /** The problems of the parsed model, each naming its cell, after those of the file itself. */
  public synchronized List<Problem> explain(List<Problem> problems) {
    List<Problem> explained = new ArrayList<>(skipped);
    explained.addAll(text.warnings());
    for (Problem problem : problems) {
      SheetCell cell = cells.get(problem.at());
      explained.add(cell == null ? problem : cell.problem(problem.severity(), problem.message()));
    }
    return explained;
  }
}
