package org.covey.target.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.c.CProgram;
import org.covey.c.CPrototype;
import org.covey.c.CUnit;
import org.covey.c.DeclarationIndex;
import org.covey.c.harness.CSettings;
import org.covey.c.harness.DeviceMap;
import org.covey.c.parse.HostCompiler;
import org.covey.core.machine.Procedure;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.file.SealedSources;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.target.binding.CodeFile;
import org.covey.target.binding.Implementation;

/**
 * Writes a suite as a C99 program that needs no heap, no files and no library: one file with the
 * tests and the runner, and one more for each further source.
 */
public final class HarnessExport {
  /** Covey's math.h has these, and a strict C99 library hides them. */
  private static final Pattern MATH_CONSTANT =
      Pattern.compile("\\bM_(\\w*PI\\w*|E|LN\\d+|SQRT\\w+)\\b");

  private static final String USE =
      String.join(
          "\n * ",
          "Compile it in place of the controller's own files. Its exit status is 1 if a test fails.",
          "With -DCOVEY_OWN_PUT, you define void covey_put(char), which gets all output.",
          "With -DCOVEY_OWN_MAIN, you call int covey_run_tests(void) before any controller code.");

  private static final String USE_WITH_FRAMEWORK =
      "Compile it as C, in place of the controller's own files, and link it with the tests beside it.";

  private final Implementation implementation;
  private final CSettings settings;
  private final HarnessTables tables;
  private final HarnessFlavour flavour;
  private final Map<Path, String> companions = new LinkedHashMap<>();
  private final List<Path> files = new ArrayList<>();
  private final List<Path> sources = new ArrayList<>();
  private final List<String> controllers = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();
  private boolean usesMathConstants;

  /** The target is the main file, or the folder for it. Refusals are thrown here. */
  public HarnessExport(
      Implementation implementation,
      SuiteFolder folder,
      List<TestEntry> tests,
      Path target,
      HarnessFlavour flavour) {
    this.flavour = flavour;
    this.implementation = implementation;
    settings = implementation.settings();
    ModelSource source = implementation.code().source();
    if (tests.isEmpty() || implementation.outputs().isEmpty()) {
      throw FileErrors.of(
          folder.suiteFile(), "a harness would check nothing: there is no test, or no output");
    }
    tables =
        new HarnessTables(implementation, tests, new RowStructs(implementation, folder, tests));
    warnings.addAll(tables.rows().warnings());
    boolean namesFile = ModelSource.of(target).extension().equals("c");
    Path main = namesFile ? target : target.resolve(source.baseName() + "_harness.c");
    CSettings plain = new CodeFile(source, settings).plain();
    String text = source.lenientText() + implementation.glue();
    // The glue includes the driver already.
    CSettings lowering = settings.toBuilder().driver("").build();
    DeviceMap devices = CProgram.parse(source.path(), text, lowering).lowerForReplay().devices();
    wrap(CProgram.parse(source.path(), text, plain), new HarnessRegisters(devices), main);
    if (compiler().isEmpty()) {
      warnings.add(
          FileErrors.warning(
              main,
              "the tests hold for an int of 16 bits, so build this with the target's compiler; with gcc for this computer they may fail"));
    }
    if (flavour != HarnessFlavour.PLAIN) {
      String base = ModelSource.of(main).baseName().replaceFirst("_harness$", "");
      companions.put(
          main.resolveSibling(base + flavour.suffix()), flavour.tests(source.baseName(), tests));
    }
  }

  private void wrap(CProgram program, HarnessRegisters registers, Path main) {
    DeclarationIndex inventory = program.inventory();
    RunnerSlots slots = RunnerSlots.of(implementation);
    HarnessStubs standIns =
        new HarnessStubs(
            inventory, settings.externals(), slots, new FixedValues(settings.constants()));
    HarnessWiring wiring =
        new HarnessWiring(settings, inventory, stepOf(program), slots, standIns, registers);
    SourceCopies copies = new SourceCopies(inventory.units(), implementation.glue(), main);
    inventory.units().forEach(unit -> reachInside(unit, standIns, copies));
    wiring.unlocked().forEach(copies::unlock);
    registers.redirections().forEach(copies::replace);
    ModelSource source = implementation.code().source();
    if (!source.checksum().equals(ModelSource.checksumOf(source.path()))) {
      copies.copyMainFile();
    }
    copies.settle();
    companions.putAll(copies.headers());
    sources.addAll(copies.copied());
    if (!copies.copied().isEmpty()) {
      warnings.add(
          FileErrors.warning(
              main,
              "this holds a copy of %s, with the changes that the tests need; export again whenever that changes"
                  .formatted(
                      copies.copied().stream()
                          .map(file -> String.valueOf(file.getFileName()))
                          .collect(Collectors.joining(" and ")))));
    }
    for (CUnit unit : inventory.units()) {
      int index = files.size();
      String further = ModelSource.of(main).baseName() + "_" + (index + 1) + ".c";
      Path file = index == 0 ? main : main.resolveSibling(further);
      List<String> lines = new ArrayList<>(List.of("/* The controller. */\n"));
      lines.addAll(wiring.prototypes());
      lines.addAll(registers.declarations());
      lines.addAll(index == 0 ? registers.definitions() : List.of());
      lines.add("\n#define __COVEY__ 1");
      settings.defines().forEach(definition -> lines.add(macro(definition)));
      lines.addAll(standIns.macros());
      if (unit.skipped().hasInterruptAttribute()) {
        lines.add(CText.resource("handlers.c"));
      }
      lines.add("#define main covey_main_of_the_controller");
      lines.add(copies.inclusion(unit));
      lines.add("#undef _Static_assert /* The imitation in a C99 library drops the words. */");
      unit.layout().get().forEach(measure -> lines.add(assertion(measure)));
      lines.add("\n" + wiring.after(index));
      usesMathConstants |= MATH_CONSTANT.matcher(unit.text()).find();
      files.add(file);
      sources.add(unit.file());
      controllers.add(String.join("\n", lines));
    }
  }

  /** Makes the changes that the unit's text needs. */
  private void reachInside(CUnit unit, HarnessStubs standIns, SourceCopies copies) {
    Set<String> reached =
        implementation.code().machine().bodies().keySet().stream()
            .map(Procedure::name)
            .collect(Collectors.toSet());
    unit.statics().stream()
        .filter(state -> reached.contains(state.function()))
        .filter(state -> !standIns.isExternal(state.function()))
        .forEach(copies::keep);
    Set<String> leftOut = new HashSet<>();
    for (CPrototype function : unit.functions()) {
      if (!reached.contains(function.name())
          && function.body().isPresent()
          && unit.skipped().isBroken(function.name())
          && copies.replaceBody(function.body().get(), HarnessStubs.missing(function))) {
        leftOut.add(function.name());
      }
      if (standIns.isExternal(function.name())
          && reached.contains(function.name())
          && function.body().isPresent()) {
        String statements = standIns.external(function, i -> function.parameters().get(i).name());
        Location body = function.body().get();
        if (unit.skipped().isBroken(function.name()) && copies.replaceBody(body, statements)) {
          leftOut.add(function.name());
        } else {
          copies.divert(unit, function, body, statements);
        }
      }
    }
    unit.skipped().brokenValues().forEach(value -> copies.replace(value, "0"));
    unit.skipped().unknownTypes().forEach(copies::retype);
    unit.skipped().assembly(leftOut::contains).forEach(copies::guard);
  }

  private String stepOf(CProgram program) {
    return settings.step().isEmpty()
        ? program.outline().likelySteps().stream()
            .filter(name -> !settings.inits().contains(name) && !settings.entries().contains(name))
            .findFirst()
            .orElseThrow()
        : settings.step();
  }

  private static String assertion(CUnit.Measure measure) {
    return "COVEY_ASSUMED((%s) == %d, %s);"
        .formatted(
            measure.expression(),
            measure.value(),
            CText.string("Covey assumed that " + measure.claim()));
  }

  private static String macro(String definition) {
    String[] parts = definition.replaceAll("\\R", " ").split("=", 2);
    return "#define " + parts[0] + " " + (parts.length == 1 ? "1" : parts[1]);
  }

  /** The main file comes first. */
  public List<Path> files() {
    return Stream.concat(files.stream(), companions.keySet().stream()).toList();
  }

  /** The user's C files. */
  public List<Path> sources() {
    return List.copyOf(sources);
  }

  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** Those of the {@link #files} that a compiler is given. */
  public List<Path> compiledFiles() {
    return files().stream().filter(file -> !file.toString().endsWith(".h")).toList();
  }

  /** Flags of gcc's for the arithmetic that Covey assumes, and for the folders of headers. */
  public List<String> compilerFlags(UnaryOperator<Path> spelling) {
    List<String> words = new ArrayList<>(List.of("-fwrapv", "-ffp-contract=off"));
    Path source = implementation.code().source().path();
    for (String name : settings.includes()) {
      String folder = spelling.apply(source.resolveSibling(name)).normalize().toString();
      words.add("-I" + (folder.isEmpty() ? "." : folder));
    }
    return words;
  }

  private Optional<List<String>> compiler() {
    return HostCompiler.suggestion(settings.toolchain(), implementation.code().source().path());
  }

  /** A command that builds it, with the types that Covey assumes if gcc can have them. */
  public String compilerCommand() {
    List<String> words = new ArrayList<>(compiler().orElse(List.of("gcc", "-DCOVEY_ANY_LAYOUT")));
    words.addAll(compilerFlags(UnaryOperator.identity()));
    compiledFiles().forEach(file -> words.add(file.toString()));
    Path main = files.get(0);
    words.addAll(
        switch (flavour) {
          case PLAIN -> List.<String>of();
          case UNITY -> List.of("-IUNITY/src", "UNITY/src/unity.c");
          case GOOGLE_TEST -> List.of("-lgtest_main", "-lgtest", "-lstdc++", "-pthread");
        });
    words.addAll(
        List.of("-lm", "-o", main.resolveSibling(ModelSource.of(main).baseName()).toString()));
    return words.stream().map(HarnessExport::forShell).collect(Collectors.joining(" "));
  }

  private static String forShell(String word) {
    return word.matches("[\\w./=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Gives a warning for each edited file that it has kept a copy of. */
  public List<Problem> write() {
    List<Problem> copies = new ArrayList<>();
    String part = "A part of " + name(files.get(0)) + ".";
    companions.forEach(
        (file, text) -> write(file, part, out -> out.print(text)).ifPresent(copies::add));
    for (int i = files.size() - 1; i > 0; i--) {
      String controller = controllers.get(i);
      write(files.get(i), part, out -> out.print(preamble() + controller)).ifPresent(copies::add);
    }
    String about =
        String.join(
            "\n * ",
            "The tests of " + name(implementation.code().source().path()) + ", as a C99 program.",
            flavour == HarnessFlavour.PLAIN ? USE : USE_WITH_FRAMEWORK);
    write(
            files.get(0),
            about,
            out -> {
              if (flavour != HarnessFlavour.PLAIN) {
                out.println("#define COVEY_IN_FRAMEWORK 1\n");
              }
              out.print(preamble());
              tables.write(out);
              out.println("\n" + CText.resource("runner.c"));
              out.print(controllers.get(0));
            })
        .ifPresent(copies::add);
    return copies;
  }

  private String preamble() {
    String constants = "#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE 1\n#endif\n\n";
    return (usesMathConstants ? constants : "") + CText.resource("shared.c") + "\n";
  }

  private static String name(Path file) {
    return CText.plain(String.valueOf(file.getFileName()));
  }

  private Optional<Problem> write(Path file, String about, Consumer<PrintWriter> content) {
    return SealedSources.write(
        file,
        stream -> {
          PrintWriter out =
              new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
          out.println("/* " + OwnFiles.MARK + ". " + about + "\n */\n");
          content.accept(out);
          if (out.checkError()) {
            throw new IOException("the disk may be full");
          }
        });
  }
}
