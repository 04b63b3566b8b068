package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.c.harness.CSettings;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.RelativePaths;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say more about a model than its file does. */
final class ModelFlags {
  @Option(
      names = "--range",
      paramLabel = "NAME=LOW..HIGH",
      description =
          "The range of an input, or of a Simulink workspace variable that each test is to choose.")
  private Map<String, String> ranges = new LinkedHashMap<>();

  @Option(
      names = "--initial",
      paramLabel = "NAME=VALUE",
      description = "Pins a state variable that the model leaves free.")
  private Map<String, String> initial = new LinkedHashMap<>();

  @Option(
      names = "--requirements",
      paramLabel = "FILE",
      description =
          "Further requirements: .requirements, .csv, .xlsx, .reqif, .reqifz or FRET's .json.")
  private List<Path> requirements = new ArrayList<>();

  @Option(names = "--step", paramLabel = "FUNCTION", description = "C: the step function.")
  private String step = "";

  @Option(
      names = "--init",
      paramLabel = "FUNCTION",
      description = "C: what runs at reset. Several run in their order.")
  private List<String> inits = new ArrayList<>();

  @Option(
      names = "--entry",
      paramLabel = "FUNCTION",
      description = "C: what a test can call between steps, such as an interrupt handler.")
  private List<String> entries = new ArrayList<>();

  @Option(
      names = "--length",
      paramLabel = "NAME=COUNT",
      description = "C: the elements behind a pointer parameter, or in an extern array.")
  private Map<String, String> lengths = new LinkedHashMap<>();

  @Option(
      names = "--driver",
      paramLabel = "FILE",
      description = "C: code that is read as the end of the file, and holds no goals.")
  private @Nullable Path driver;

  @Option(
      names = "--stop-when",
      paramLabel = "EXPR",
      description = "C: when a run ends. The return value is 'result'.")
  private String stopWhen = "";

  @Option(names = "--input", paramLabel = "NAME", description = "C: a global that a test sets.")
  private List<String> inputs = new ArrayList<>();

  @Option(names = "--output", paramLabel = "NAME", description = "C: a global that a test checks.")
  private List<String> outputs = new ArrayList<>();

  @Option(
      names = "--constant",
      paramLabel = "NAME[=VALUE]",
      mapFallbackValue = "",
      description =
          "C: a variable or a register that no other code changes, or a fixed argument or result.")
  private Map<String, String> constants = new LinkedHashMap<>();

  @Option(
      names = "--external",
      paramLabel = "NAME[=CALLS]",
      description =
          "C: a function with no body, whose result is an input and whose arguments are outputs.")
  private List<String> externals = new ArrayList<>();

  @Option(names = "--source", paramLabel = "FILE", description = "C: a further source file.")
  private List<Path> sources = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "C: a folder of headers.")
  private List<Path> includes = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "C: a macro.")
  private List<String> defines = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "C: x86-64, arm, avr or msp430. Sets sizes, alignments and macros.")
  private String target = "";

  @Option(
      names = "--compiler",
      paramLabel = "COMMAND",
      description = "C: a gcc or clang, with its flags, to take sizes and macros from.")
  private String compiler = "";

  @Option(names = "--int-bits", paramLabel = "16|32", description = "C: the width of int.")
  private int intBits;

  @Option(names = "--long-bits", paramLabel = "32|64", description = "C: the width of long.")
  private int longBits;

  @Option(names = "--unsigned-char", description = "C: plain char has no sign.")
  private boolean unsignedChar;

  @Mixin private SimulinkFlags simulink = new SimulinkFlags();

  ModelOptions options(Path model) {
    CSettings c =
        CSettings.builder()
            .step(step)
            .init(String.join(",", inits))
            .stopWhen(stopWhen)
            .inputs(inputs)
            .outputs(outputs)
            .constants(constants)
            .externals(externals)
            .sources(from(model, sources))
            .includes(from(model, includes))
            .defines(defines)
            .intBits(intBits)
            .longBits(longBits)
            .unsignedChar(unsignedChar)
            .target(target)
            .compiler(compiler)
            .lengths(lengths)
            .entries(entries)
            .driver(driver == null ? "" : RelativePaths.besides(model, driver))
            .build();
    return new ModelOptions(ranges, initial, c, simulink.options(model), from(model, requirements));
  }

  /** A suite records these paths, and must work in any checkout. */
  private static List<String> from(Path model, List<Path> paths) {
    return paths.stream().map(path -> RelativePaths.besides(model, path)).toList();
  }
}
