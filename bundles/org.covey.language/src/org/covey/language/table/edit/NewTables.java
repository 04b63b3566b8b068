package org.covey.language.table.edit;

import java.util.List;
import java.util.Optional;
import org.covey.language.Source;
import org.covey.language.edit.Change;
import org.covey.language.edit.Draft;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.Refusal;
import org.covey.language.edit.Section;
import org.covey.language.model.Data;
import org.covey.language.model.Table;

/** Adds whole tables to a model. */
public final class NewTables {
  private NewTables() {}

  /** Adds one with two columns and no rows. */
  public static Change add(Source source) {
    String text = "table " + Fragments.freshName(source, "Table") + " {\n  columns 1, 2\n}";
    return new Draft(source).insert(Section.BODY.in(source.model()), text).finish();
  }

  /**
   * Puts another model's first table in the place of one of this model, or else at its end, and
   * declares the variables that this model lacks. Those that it has keep their declarations.
   */
  public static Change adopt(Source source, Optional<Table> replaced, Source other) {
    Vocabulary ours = new Vocabulary(source);
    Vocabulary theirs = new Vocabulary(other);
    List<Table> tables = theirs.tables();
    if (tables.isEmpty()) {
      throw new Refusal("There is no table in it.");
    }
    Draft draft = new Draft(source);
    for (Data data : theirs.variables()) {
      if (!ours.signals().contains(data.getName())) {
        draft.insert(Section.of(data).in(source.model()), Draft.written(other, data));
      }
    }
    Change declared = draft.finish();
    Source now = declared.result();
    String text = Draft.written(other, tables.get(0));
    Draft placing = new Draft(now);
    if (replaced.isPresent()) {
      Table old = new Vocabulary(now).tables().get(ours.tables().indexOf(replaced.get()));
      // The old name stays, for other tables may call it.
      int from = Tokens.openingBrace(old).getOffset();
      int end = now.locationOf(old).offset() + now.locationOf(old).length();
      int body =
          Tokens.openingBrace(tables.get(0)).getOffset() - other.locationOf(tables.get(0)).offset();
      placing.replace(from, end - from, text.substring(body));
    } else {
      placing.insert(Section.BODY.in(now.model()), text);
    }
    return Checks.nothingBreaks(source, declared.then(placing.finish()));
  }
}
