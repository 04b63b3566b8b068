package org.covey.target.ccode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.source.Problem;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.file.SealedSources;
import org.covey.target.binding.Binding;
import org.covey.target.binding.Binding.Word;
import org.covey.target.binding.BindingFile;
import org.covey.target.harness.CText;
import org.covey.target.readable.ReadableProgram;

/** A model as C99: {@code NAME.c}, {@code NAME.h}, and the binding of the two to the model. */
public final class CCodeExport {
  /**
   * Libraries differ in the last bits of {@code sin} and its kin. A confirmation allows as much.
   */
  private static final String LIBRARY_TOLERANCE = "0.0001%";

  private final CodeUnit unit;
  private final Path source;
  private final Path header;
  private final String sourceText;
  private final String headerText;

  /** The files are named after the model's, and nothing is written yet. */
  public CCodeExport(Machine machine, ModelSource model, Path folder) {
    source = folder.resolve(model.baseName() + ".c");
    header = folder.resolve(model.baseName() + ".h");
    unit = CodeUnit.of(machine, model.baseName());
    String mark =
        CodeUnit.comment(
                "%s from %s. Change the model, and export it again."
                    .formatted(OwnFiles.MARK, model.path().getFileName()))
            + "\n\n";
    sourceText = mark + new SourceCode(unit).text(CText.header(source, header)) + "\n";
    headerText = mark + new HeaderCode(unit).text() + "\n";
  }

  public List<Path> files() {
    return List.of(source, header, BindingFile.beside(source));
  }

  /** Gives a warning for each edited file of which it kept a copy. */
  public List<Problem> write() {
    return Stream.of(
            SealedSources.write(source, out -> out.write(sourceText.getBytes(UTF_8))),
            SealedSources.write(header, out -> out.write(headerText.getBytes(UTF_8))),
            BindingFile.writeSealed(BindingFile.beside(source), binding()))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The member of the instance that holds the variable, unless the code has no use for it. */
  public Optional<String> memberOf(Variable variable) {
    return unit.program().variables().contains(variable)
        ? Optional.of(unit.names().of(variable))
        : Optional.empty();
  }

  private Binding binding() {
    CodeNames names = unit.names();
    ReadableProgram program = unit.program();
    Machine machine = program.machine();
    boolean isInexact = program.has(ExpressionCode::isInexact);
    return new Binding(
        Word.NONE,
        Word.of(names.own("init")),
        program.resetTouchesPresets() ? Word.of(names.own("start")) : Word.NONE,
        Word.of(names.own("step")),
        unit.canFault() ? Word.of(unit.status() + " != " + names.own("OK")) : Word.NONE,
        Word.NONE,
        section(machine.inputs(), false),
        section(machine.outputs(), isInexact),
        section(machine.presets(), false),
        Binding.Section.of(List.of()));
  }

  /** An array has one entry, if its ports have its name. */
  private Binding.Section section(List<Port> ports, boolean isInexact) {
    Map<String, Binding.Entry> entries = new LinkedHashMap<>();
    for (Port port : ports) {
      Variable variable = port.variable();
      String element = variable.nameOf(port.element());
      boolean isWhole = port.name().equals(element) && !variable.name().endsWith("]");
      String member =
          "self."
              + unit.names().of(variable)
              + (isWhole ? "" : element.substring(variable.name().length()));
      Word tolerance =
          isInexact && variable.type().isFloat() ? Word.of(LIBRARY_TOLERANCE) : Word.NONE;
      entries.computeIfAbsent(
          isWhole ? variable.name() : port.name(),
          name ->
              new Binding.Entry(
                  Word.of(name),
                  false,
                  Word.of(member),
                  Word.NONE,
                  Word.NONE,
                  Word.NONE,
                  Word.NONE,
                  tolerance,
                  valuesOf(variable)));
    }
    return Binding.Section.of(List.copyOf(entries.values()));
  }

  private Map<String, Word> valuesOf(Variable variable) {
    Map<String, Word> values = new LinkedHashMap<>();
    Domain domain = variable.domain();
    for (String label : domain.labels()) {
      values.put(label, Word.of(unit.names().valueOf(variable, domain.low() + values.size())));
    }
    return values;
  }
}
