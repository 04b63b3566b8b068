package org.covey.language.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.core.task.DeepTask;
import org.covey.language.assembly.Lowered;
import org.covey.language.formula.FormulaParser;
import org.covey.language.model.Claim;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.Period;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Tagging;
import org.covey.language.names.FileContext;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.covey.language.spec.LogColumns;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;

/** Requirements, assumptions, invariants and tags that stand in files apart from their model. */
public final class SideFile {
  /** Whole members, and the way from an offset and a length in them to the user's file. */
  private record Piece(String text, BiFunction<Integer, Integer, Location> place) {}

  /** The pieces of each file. */
  private final List<List<Piece>> files;

  /** Throws an {@link InputException} for a syntax error, or a member that belongs in a model. */
  public SideFile(String file, String text) {
    Source source = Language.parse(file, text);
    if (!source.syntaxProblems().isEmpty()) {
      throw new InputException(source.syntaxProblems());
    }
    for (Member member : source.model().getMembers()) {
      if (!(member instanceof Claim
          || member instanceof Tagging
          || member instanceof Function
          || member instanceof Period
          || (member instanceof Data data && data.getKind() == DataKind.CONST))) {
        throw new InputException(
            source.locationOf(member),
            "this file holds only requirement, define, assume, invariant, tag, const, function and period; the rest belongs in the model");
      }
    }
    files = List.of(List.of(new Piece(text, source::locationOf)));
  }

  private SideFile(List<List<Piece>> files) {
    this.files = List.copyOf(files);
  }

  /**
   * For a file in another format.
   *
   * @param definitions what names in the formulas stand for
   * @param start where a problem in a definition is reported
   */
  public static SideFile of(
      List<WrittenRequirement> requirements, Map<String, String> definitions, Location start) {
    List<Piece> pieces = new ArrayList<>();
    definitions.forEach(
        (name, body) -> {
          String head = "define " + Spelling.quote(name) + " = ";
          pieces.add(new Piece(head + formulaOf(body, start), (offset, length) -> start));
        });
    for (WrittenRequirement each : requirements) {
      String head = RequirementText.headOf(each);
      String formula = formulaOf(each.formula(), each.formulaAt());
      pieces.add(
          new Piece(
              formula.isEmpty() ? head : head + ": " + formula,
              (offset, length) -> offset < head.length() ? each.at() : each.formulaAt()));
    }
    return new SideFile(List.of(pieces));
  }

  /** A brace would end the formula, and start something else. */
  private static String formulaOf(String written, Location at) {
    if (TextToken.scan(written).stream().anyMatch(token -> token.text().equals("{"))) {
      throw new InputException(at, "a formula has no '{'; write round brackets");
    }
    return RequirementText.formulaOf(written);
  }

  /** This, and then the other. */
  public SideFile and(SideFile other) {
    return new SideFile(Stream.concat(files.stream(), other.files.stream()).toList());
  }

  /** The text of a model, and then this file's. */
  public String after(String model) {
    return model + "\n" + files.stream().map(SideFile::textOf).collect(Collectors.joining("\n"));
  }

  private static String textOf(List<Piece> pieces) {
    return pieces.stream().map(Piece::text).collect(Collectors.joining("\n"));
  }

  /** Parses a model, whose top level these files share; the function leads back its locations. */
  public Source parseBeside(String file, String model, UnaryOperator<Location> relocate) {
    Source main = Language.parse(file, model, relocate);
    FileContext.join(
        Stream.concat(Stream.of(main), files.stream().map(SideFile::parse))
            .map(Source::model)
            .toList());
    return main;
  }

  private static Source parse(List<Piece> pieces) {
    TreeMap<Integer, Piece> byStart = new TreeMap<>();
    int start = 0;
    for (Piece piece : pieces) {
      byStart.put(start, piece);
      start += piece.text.length() + 1;
    }
    Source source =
        Language.parse(
            "",
            textOf(pieces),
            at -> {
              Map.Entry<Integer, Piece> piece = byStart.floorEntry(at.offset());
              return piece == null
                  ? Location.NONE
                  : piece.getValue().place.apply(at.offset() - piece.getKey(), at.length());
            });
    if (!source.syntaxProblems().isEmpty()) {
      throw new InputException(source.syntaxProblems());
    }
    return source;
  }

  /** By itself, so that the names of the model mean nothing. */
  public Source parse() {
    return parseBeside("", "", UnaryOperator.identity());
  }

  public boolean hasFormulas() {
    return parse().topLevel(RequirementClause.class).stream()
        .anyMatch(each -> each.getFormula() != null);
  }

  /** The syntax errors in its formulas. */
  public List<Problem> formulaProblems() {
    Source source = parse();
    List<Problem> problems = new ArrayList<>();
    for (Claim claim : source.topLevel(Claim.class)) {
      FormulaParser.faultOf(claim)
          .ifPresent(
              fault ->
                  problems.add(
                      Problem.error(
                          source.sourceOf(claim).locationOf(fault.offset(), fault.length()),
                          fault.reason())));
    }
    return problems;
  }

  /** Declares, in the language, what a side file can name of a machine. */
  public static String namesOf(Machine machine) {
    return new ForeignModel(new SideFile(List.of()), machine, null).text();
  }

  /** For a machine that was not made from a text in the language. */
  public Lowered addTo(Machine machine) {
    return DeepTask.call("covey-lowering", () -> new ForeignModel(this, machine, null).lower());
  }

  /** Only its requirements, for a machine whose inputs are the columns of a log. */
  public Lowered addTo(Machine machine, LogColumns log) {
    return DeepTask.call("covey-lowering", () -> new ForeignModel(this, machine, log).lower());
  }
}
