package org.covey.language.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.covey.core.source.Location;
import org.covey.core.source.WrittenRequirement;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Setting;
import org.covey.language.model.StringLiteral;
import org.covey.language.syntax.FormulaRegions;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;
import org.eclipse.xtext.EcoreUtil2;

/** Writes requirements in the language, and reads them back with no need of a model. */
public final class RequirementText {
  private RequirementText() {}

  /** Whatever its parts hold, the text is one member. */
  public static String of(WrittenRequirement requirement) {
    String head = headOf(requirement);
    String formula = formulaOf(requirement.formula());
    return formula.isEmpty() ? head : head + ": " + formula;
  }

  /** All but the formula. */
  public static String headOf(WrittenRequirement requirement) {
    String attributes =
        requirement.attributes().entrySet().stream()
            .filter(each -> !each.getKey().isBlank())
            .map(each -> Spelling.quote(line(each.getKey())) + " = " + string(each.getValue()))
            .collect(Collectors.joining(", "));
    return "requirement "
        + Spelling.quoteRequirement(line(requirement.name()))
        + " "
        + string(requirement.text())
        + (attributes.isEmpty() ? "" : " (" + attributes + ")");
  }

  /** On one line, unless its lines are indented as the language wants. */
  public static String formulaOf(String formula) {
    String head = "requirement R: ";
    String kept = formula.strip();
    FormulaRegions.Region whole =
        new FormulaRegions.Region(
            FormulaRegions.Kind.FORMULA, head.length(), head.length() + kept.length());
    return FormulaRegions.in(head + kept).contains(whole) ? kept : TextToken.oneLine(kept);
  }

  private static String line(String name) {
    return name.replaceAll("\\R+", " ");
  }

  private static String string(String text) {
    return Spelling.quoteString(text.replaceAll("\r\n?", "\n"));
  }

  /**
   * Those of a text, even if their formulas have errors. Each is placed at its whole member, and
   * its formula as written at that, or at the member's end.
   */
  public static List<WrittenRequirement> in(Source source) {
    return EcoreUtil2.typeSelect(source.model().getMembers(), RequirementClause.class).stream()
        .map(clause -> read(clause, source))
        .toList();
  }

  private static WrittenRequirement read(RequirementClause clause, Source source) {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (Setting setting : clause.getSettings()) {
      if (setting.getName() != null && setting.getValue() instanceof StringLiteral value) {
        attributes.put(setting.getName(), value.getValue());
      }
    }
    Location whole = source.locationOf(clause);
    return new WrittenRequirement(
        clause.getName(),
        Objects.requireNonNullElse(clause.getText(), ""),
        Objects.requireNonNullElse(clause.getFormula(), ""),
        attributes,
        whole,
        clause.getFormula() == null
            ? source.locationOf(whole.offset() + whole.length(), 0)
            : source.locationOf(clause, ModelPackage.Literals.CLAIM__FORMULA));
  }
}
