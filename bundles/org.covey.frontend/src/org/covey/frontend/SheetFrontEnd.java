package org.covey.frontend;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader.Parsed;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.SheetImport;
import org.covey.frontend.sheet.SheetText;

/** Reads requirement tables from {@code .csv} and {@code .xlsx} files. */
final class SheetFrontEnd extends LanguageFrontEnd {
  @Override
  Parsed parseFor(
      ModelSource source,
      ModelOptions options,
      RequirementFiles beside,
      CancellationToken cancellation) {
    SheetImport sheets = SheetImport.of(source);
    return lower(
        beside.joined().map(sheets::parse).orElseGet(sheets::parse),
        beside,
        sheets::explain,
        cancellation);
  }

  @Override
  public String text(ModelSource source, ModelOptions options) {
    return SheetImport.toText(source);
  }

  @Override
  public Map<Path, String> imported(ModelSource source, ModelOptions options, Path out) {
    return Map.of(out, RequirementsFile.appendTo(text(source, options), source.path()));
  }

  @Override
  public List<SheetText> sheets(ModelSource source) {
    return SheetText.of(source);
  }

  @Override
  public boolean hasCells() {
    return true;
  }

  @Override
  public boolean isTranslated() {
    return true;
  }

  @Override
  public boolean isMeantAsModel(Path file) {
    return false;
  }

  @Override
  public boolean mayRead(Path file) {
    return Set.of("requirements").contains(ModelSource.of(file).extension());
  }
}
