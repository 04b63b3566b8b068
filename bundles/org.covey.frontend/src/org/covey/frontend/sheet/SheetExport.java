package org.covey.frontend.sheet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.NumberStyle;
import org.covey.language.model.Claim;
import org.covey.language.model.Data;
import org.covey.language.model.Member;
import org.covey.language.model.Row;
import org.covey.language.model.Table;
import org.covey.language.model.Tagging;
import org.covey.language.source.Source;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;

/**
 * Writes a valid model's tables as a spreadsheet, and refuses what would not read back the same.
 */
public final class SheetExport {
  private SheetExport() {}

  public static void writeCsv(Source source, Path file) {
    AtomicFiles.write(file, csv(source, file));
  }

  /** The text for that file. */
  public static String csv(Source source, Path file) {
    List<SheetRows.Grid> grids = grids(source, file);
    if (grids.size() > 1) {
      throw FileErrors.of(
          Path.of(source.file()),
          "a CSV file holds one table, and this model has " + grids.size() + "; export it as xlsx");
    }
    return CsvOutput.commaSeparated(grids.get(0).rows());
  }

  public static void writeXlsx(Source source, Path file) {
    WorkbookWriter.write(grids(source, file), file);
  }

  /** One table's cells as a sheet of its own, with the variables that a sheet can declare. */
  public static List<List<String>> rows(Source source, Table table) {
    return new SheetRows(source).grid(table, true).rows();
  }

  private static List<SheetRows.Grid> grids(Source source, Path file) {
    for (Member member : source.model().getMembers()) {
      if (member instanceof Claim || member instanceof Tagging) {
        throw new InputException(
            source.locationOf(member),
            "a spreadsheet has no place for this line; export the model without it, and keep it in "
                + file.getFileName()
                + ".requirements");
      } else if (!(member instanceof Table || SheetRows.isDeclaration(member))) {
        throw new InputException(
            source.locationOf(member),
            "a spreadsheet holds tables and their variables, and no "
                + member
                    .eClass()
                    .getName()
                    .replaceFirst("Clause$|Type$", "")
                    .toLowerCase(Locale.ROOT));
      }
    }
    List<SheetRows.Grid> grids = new SheetRows(source).grids();
    if (grids.isEmpty()) {
      throw FileErrors.of(Path.of(source.file()), "this model has no table to export");
    }
    requireSame(
        source,
        new SheetImport(file, grids.stream().map(grid -> sheet(grid, file)).toList()).parse());
    return grids;
  }

  private static Sheet sheet(SheetRows.Grid grid, Path file) {
    List<List<SheetCell>> rows = new ArrayList<>();
    for (List<String> row : grid.rows()) {
      rows.add(SheetCell.row(file, grid.name(), rows.size() + 1, row.size(), row::get));
    }
    return new Sheet(grid.name(), NumberStyle.POINT, false, rows);
  }

  private static void requireSame(Source original, Source reread) {
    List<Member> before = tablesLast(original);
    List<Member> after = tablesLast(reread);
    for (int i = 0; i < before.size(); i++) {
      if (i >= after.size()
          || !isSame(EcoreUtil.copy(before.get(i)), EcoreUtil.copy(after.get(i)))) {
        throw new InputException(
            original.locationOf(before.get(i)),
            "a spreadsheet would not read back as this; use plainer names, and no arrays of labels");
      }
    }
  }

  private static List<Member> tablesLast(Source source) {
    return source.model().getMembers().stream()
        .sorted(Comparator.comparing(member -> member instanceof Table))
        .toList();
  }

  /** Up to the order of a row's marks, and a zero that the sheet has to spell out. */
  private static boolean isSame(Member before, Member after) {
    if (before instanceof Data data && data.getInitial() == null && after instanceof Data other) {
      other.setInitial(null);
    }
    for (Member member : List.of(before, after)) {
      EcoreUtil2.getAllContentsOfType(member, Row.class)
          .forEach(row -> ECollections.sort(row.getMarks()));
    }
    return EcoreUtil.equals(before, after);
  }
}
