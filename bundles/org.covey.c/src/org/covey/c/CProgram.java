package org.covey.c;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.covey.c.check.RecursionBound;
import org.covey.c.harness.CSettings;
import org.covey.c.harness.EntryPoints;
import org.covey.c.harness.StepHarness;
import org.covey.c.lower.CNameLookup;
import org.covey.c.lower.CScope;
import org.covey.c.lower.GivenLengths;
import org.covey.c.lower.LinkedProgram;
import org.covey.c.lower.Surroundings;
import org.covey.c.memory.SetupGaps;
import org.covey.c.parse.CParser;
import org.covey.c.parse.CSources;
import org.covey.c.parse.MissingHeader;
import org.covey.c.parse.Toolchain;
import org.covey.c.type.DataModel;
import org.covey.core.machine.Machine;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Rule;
import org.covey.core.source.Setting;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.jspecify.annotations.Nullable;

/** A parsed C file with its headers and further sources. */
public final class CProgram {
  public static final String NOT_C =
      "this is C++, and Covey reads only C; test the logic from a .c file, and stand in for the rest";

  /** Ends the name of the folder with stand-ins for headers that a project lacks. */
  public static final String STAND_IN_HEADERS = ".covey-headers";

  /** The stop condition is parsed as the end of the file, so that it sees the file's macros. */
  private static final String STOP_FUNCTION =
      "\n\nstatic int __covey_stop(void) { return (%s\n); }\n";

  private final Path file;
  private final String text;
  private final CSettings settings;
  private final DataModel model;
  private final CSources sources = new CSources();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final CParser parser;
  private final List<IASTTranslationUnit> units = new ArrayList<>();

  private CProgram(Path file, String text, CSettings settings) {
    this.file = file;
    this.text = text;
    this.settings = settings;
    Toolchain toolchain = Toolchain.of(settings.toolchain(), file);
    model = toolchain.model();
    List<Path> folders = settings.includes().stream().map(this::beside).toList();
    parser = new CParser(sources, toolchain, folders, settings.defines(), warnings::add);
  }

  /**
   * Reads the file and those it needs.
   *
   * @throws InputException if they cannot be read or preprocessed
   */
  public static CProgram parse(Path file, CSettings settings) {
    return parse(file, CSources.read(file), settings);
  }

  /** As {@link #parse(Path, CSettings)}, for a file whose text is not saved. */
  public static CProgram parse(Path file, String text, CSettings settings) {
    CProgram program = new CProgram(file, text, settings);
    return program.blamingStopCondition(program::parseAll);
  }

  /** The headers that the files ask for in vain, up to the first file that cannot be read. */
  public static List<MissingHeader> missingHeaders(Path file, CSettings settings) {
    CProgram program = new CProgram(file, CSources.read(file), settings);
    try {
      return program.parseAll().parser.missingHeaders();
    } catch (InputException e) {
      return program.parser.missingHeaders();
    }
  }

  private CProgram parseAll() {
    String stop = settings.stopWhen().isBlank() ? "" : STOP_FUNCTION.formatted(settings.stopWhen());
    if (settings.driver().matches("(?s).*[\"\\r\\n].*")
        || !(settings.driver().isEmpty() || Files.isRegularFile(beside(settings.driver())))) {
      throw new InputException(
          start(), Setting.DRIVER + " names " + settings.driver() + ", and there is no such file");
    }
    units.add(parser.parse(file, text + settings.driverInclusion() + stop));
    Set<Path> seen = new HashSet<>(Set.of(file.toAbsolutePath().normalize()));
    for (String name : settings.sources()) {
      Path source = beside(name);
      if (isCPlusPlus(source)) {
        throw new InputException(Location.of(source.toString(), 1, 1), NOT_C);
      }
      if (seen.add(source.toAbsolutePath().normalize())) {
        units.add(parser.parse(source, CSources.read(source)));
      }
    }
    return this;
  }

  /** By the extension. */
  public static boolean isCPlusPlus(Path file) {
    return file.toString().matches("(?is).*\\.(cpp|cxx|cc|c\\+\\+|hpp|hxx|hh|ino)");
  }

  private Path beside(String name) {
    try {
      return file.resolveSibling(name);
    } catch (InvalidPathException e) {
      throw new InputException(
          start(), "'" + name + "' in the settings cannot name a file: " + e.getReason());
    }
  }

  static String baseName(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  private Location start() {
    return Location.of(file.toString(), 1, 1);
  }

  /**
   * Lowers all that the step and init functions reach.
   *
   * @throws InputException with all that the settings lack, up to the first thing that is wrong or
   *     not supported
   */
  public Controller lower() {
    return bounded(lowerForReplay());
  }

  /** The same for given tests alone, in which too deep a recursion simply fails its test. */
  public Controller lowerForReplay() {
    return lower(newProgram(Mutator.NONE), SetupGaps::all);
  }

  private static Controller bounded(Controller controller) {
    RecursionBound.check(controller.machine());
    return controller;
  }

  /** The same, with the controller's mutants in the machine. */
  public Controller lower(Mutator mutator) {
    // A mutant's recursion need not end.
    return mutator.isActive() ? lower(newProgram(mutator), SetupGaps::all) : lower();
  }

  /**
   * What the code uses, before the settings are complete.
   *
   * @param unaccounted the volatile and undefined variables that it reads, of which they say
   *     nothing
   */
  public record Survey(Machine machine, Set<String> unaccounted) {}

  public Survey survey() {
    LinkedProgram program = newProgram(Mutator.NONE);
    return new Survey(
        bounded(lower(program, SetupGaps::functions)).machine(),
        program.memory().gaps().variables());
  }

  private Controller lower(LinkedProgram program, Function<SetupGaps, List<Problem>> gaps) {
    return blamingStopCondition(
        () -> {
          CScope scope = link(program);
          program.lengths().requireAllUsed(start());
          EntryPoints functions = new FunctionChoice(program, start()).of(settings);
          StepHarness harness = new StepHarness(program, settings, scope, functions);
          Machine machine = harness.build(baseName(file), stopCondition(), gaps);
          adviseOnInit(program, functions);
          List<Path> others = sources.files().stream().filter(read -> !read.equals(file)).toList();
          others.stream()
              .filter(read -> read.toString().contains(STAND_IN_HEADERS))
              .forEach(
                  header ->
                      program.warn(
                          Location.of(header.toString(), 1, 1),
                          "this stands in for a header of the project, whose macros may choose other code"));
          return new Controller(machine, List.copyOf(warnings), others, harness.devices());
        });
  }

  /**
   * The files with their names joined, and nothing lowered.
   *
   * @param main the names that the main file sees
   */
  public record Linked(CNameLookup main, List<IASTTranslationUnit> units) {}

  public Linked linked() {
    LinkedProgram program = newProgram(Mutator.NONE);
    return new Linked(new CNameLookup(program, link(program)), List.copyOf(units));
  }

  /** The parts of the program that the machine, which was lowered from it, runs. */
  public List<Rule> rules(Machine machine) {
    return CRules.of(units, sources, machine);
  }

  /** What there is to choose from when setting the file up. */
  public ProgramOutline outline() {
    LinkedProgram program = newProgram(Mutator.NONE);
    blamingStopCondition(() -> link(program));
    return new ProgramOutline(program);
  }

  /** What the files declare, for writing C that joins them. */
  public DeclarationIndex inventory() {
    return new DeclarationIndex(newProgram(Mutator.NONE), sources, units);
  }

  private LinkedProgram newProgram(Mutator mutator) {
    return new LinkedProgram(
        model,
        sources,
        parser::parseLibrary,
        new Surroundings(
            StepHarness.externalsIn(settings),
            new GivenLengths(settings.lengths()),
            Optional.of(settings.driver()).filter(name -> !name.isEmpty()).map(this::beside)),
        mutator,
        warnings::add);
  }

  /** Returns the scope of the main file. */
  private CScope link(LinkedProgram program) {
    return units.stream().map(program.linker()::add).toList().get(0);
  }

  private void adviseOnInit(LinkedProgram program, EntryPoints functions) {
    String likely =
        functions.inits().isEmpty() && settings.driver().isEmpty()
            ? new ProgramOutline(program).likelyInit()
            : "";
    if (!likely.isEmpty() && !functions.names().contains(likely)) {
      program.warnOfDeadCode(
          new FunctionChoice(program, start()).function(likely).at(),
          likely + " is never called; to run it at reset, use " + Setting.INIT + " " + likely);
    }
  }

  private @Nullable IASTExpression stopCondition() {
    if (settings.stopWhen().isBlank()) {
      return null;
    }
    IASTDeclaration[] declarations = units.get(0).getDeclarations();
    if (declarations[declarations.length - 1] instanceof IASTFunctionDefinition last
        && last.getBody().getChildren().length == 1
        && last.getBody().getChildren()[0] instanceof IASTReturnStatement result
        && sources.at(last).offset() >= text.length()) {
      return result.getReturnValue();
    }
    throw new InputException(
        start(), Setting.STOP_WHEN + " '" + settings.stopWhen() + "' is not a C expression");
  }

  private <T> T blamingStopCondition(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      Problem problem = e.problems().get(e.problems().size() - 1);
      if (problem.at().file().equals(file.toString())
          && problem.at().offset() > text.length() + settings.driverInclusion().length()) {
        throw new InputException(
            start(),
            "in " + Setting.STOP_WHEN + " '" + settings.stopWhen() + "': " + problem.message());
      }
      throw e;
    }
  }
}
