package org.covey.target.binding;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.c.CNumber;
import org.covey.c.CPrototype.Parameter;
import org.covey.c.CPrototype.Passing;
import org.covey.c.Controller;
import org.covey.c.DeclarationIndex;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.RelativePaths;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Word;
import org.covey.target.binding.ModelSignal.Kind;

/** Joins a model and C code by a binding. */
public final class Binder {
  /** The stop condition of code whose binding has a "fault". Such a stop fails the test. */
  public static final String FAULT = "covey_has_fault";

  private final Machine model;
  private final CodeFile code;
  private final Binding binding;
  private final Path stubs;
  private final BindingProblems problems = new BindingProblems();
  private final Glue glue;
  private final DeclarationIndex inventory;
  private final BoundCalls calls;
  private final List<ModelSignal> signals = new ArrayList<>();
  private final Map<ModelSignal, SignalLink> links = new LinkedHashMap<>();

  private Binder(Machine model, CodeFile code, Binding binding, Path file) {
    this.model = model;
    this.code = code;
    this.binding = binding;
    glue = new Glue(code.source(), code.source().lenientText());
    DeclarationIndex alone = glue.inventory(code.plain(), code.path());
    Word named = binding.stubs();
    boolean isPath = !named.text().matches("(?s).*[\"\\\\\\p{Cc}].*");
    stubs = file.resolveSibling(isPath ? named.text() : "").toAbsolutePath().normalize();
    if (!named.isEmpty() && !Files.isRegularFile(stubs)) {
      throw new InputException(named.at(), "there is no file " + named.text() + " beside this one");
    } else if (!named.isEmpty()) {
      glue.add(named.at(), "#include \"" + RelativePaths.besides(code.path(), stubs) + "\"");
    }
    inventory =
        named.isEmpty() ? alone : glue.inventory(code.plain(), file.resolveSibling(named.text()));
    calls = new BoundCalls(inventory.units().get(0), binding.constants().entries());
  }

  /** Throws an {@link InputException} with every mistake in the binding. */
  public static Implementation bind(
      Machine model, CodeFile code, Path bindingFile, Tolerances tolerances) {
    Binder binder = new Binder(model, code, BindingFile.read(bindingFile), bindingFile);
    binder.link(tolerances);
    return binder.lower();
  }

  /** The problems of a binding that need not be saved. The listener hears what it can name. */
  static List<Problem> problemsOf(
      Machine model, CodeFile code, Binding binding, Path file, Consumer<Symbols> listener) {
    Binder binder = null;
    try {
      binder = new Binder(model, code, binding, file);
      binder.link(Tolerances.NONE);
      return binder.lower().code().warnings();
    } catch (InputException e) {
      return e.problems();
    } finally {
      if (binder != null) {
        listener.accept(binder.symbols());
      }
    }
  }

  private Symbols symbols() {
    return Symbols.of(inventory.units().get(0), calls.caller().objects());
  }

  private void link(Tolerances tolerances) {
    signals.addAll(ModelSignal.of(Kind.INPUT, model, binding.inputs(), problems));
    signals.addAll(ModelSignal.of(Kind.OUTPUT, model, binding.outputs(), problems));
    signals.addAll(ModelSignal.of(Kind.STATE, model, binding.initial(), problems));
    List<ModelSignal> bound =
        signals.stream().filter(signal -> !signal.entry().isLeftOut()).toList();
    ownObjects(bound);
    CallWriter caller = calls.caller();
    caller.declarations().forEach(line -> glue.add(binding.step().at(), line));
    Symbols symbols = symbols();
    List<Word> words = new ArrayList<>();
    for (ModelSignal signal : bound) {
      words.addAll(List.of(signal.entry().c(), signal.entry().mask()));
      words.addAll(signal.entry().values().values());
    }
    binding.constants().entries().forEach(constant -> words.add(constant.name()));
    ExpressionQueries probes = new ExpressionQueries(glue, code.plain(), caller, symbols, words);
    List<String> unbound = new ArrayList<>(symbols.names());
    words.forEach(word -> unbound.remove(Symbols.plain(word.text())));
    SignalLinker linking = new SignalLinker(probes, symbols, unbound, calls, tolerances, problems);
    bound.forEach(signal -> problems.attempt(() -> links.put(signal, linking.link(signal))));
    if (bound.stream().noneMatch(signal -> signal.kind() == Kind.OUTPUT)) {
      problems.add(binding.outputs().at(), "no output is bound, so the tests would check nothing");
    }
    problems.requireNone();
    checkInputs(bound);
    problems.attempt(new GlueCode(glue, binding, calls, links)::write);
    problems.requireNone();
    for (Entry constant : binding.constants().entries()) {
      if (!calls.isArgument(constant.name().text())) {
        problems.attempt(() -> probes.require(constant.name()));
      }
    }
    problems.requireNone();
  }

  private void ownObjects(List<ModelSignal> bound) {
    List<Word> others = new ArrayList<>(List.of(binding.init(), binding.start()));
    bound.forEach(signal -> others.add(signal.entry().call()));
    if (!binding.step().isEmpty()) {
      // Without the step's parameters, most other entries would seem wrong too.
      calls.ownStep(binding.step());
    } else if (others.stream().skip(2).allMatch(Word::isEmpty)) {
      List<String> functions = Symbols.of(inventory.units().get(0), List.of()).functions();
      problems.add(
          binding.step().at(),
          "name the function that runs one step, or give the inputs a \"call\""
              + NameSimilarity.candidates("step", functions));
    }
    others.stream()
        .filter(call -> !call.isEmpty())
        .forEach(call -> problems.attempt(() -> calls.ownPointers(call)));
  }

  /** No two inputs may share a place, and the step should read nothing that is not set. */
  private void checkInputs(List<ModelSignal> bound) {
    Map<String, ModelSignal> setters = new HashMap<>();
    for (ModelSignal signal : bound) {
      Entry entry = signal.entry();
      ModelSignal other =
          signal.kind() == Kind.INPUT && !entry.c().isEmpty()
              ? setters.put(Symbols.plain(entry.c().text()), signal)
              : null;
      String mask = entry.mask().text();
      if (other != null
          && (mask.isEmpty() || List.of("", mask).contains(other.entry().mask().text()))) {
        problems.add(
            signal.at(),
            "'%s' sets %s too; give each a \"mask\" of its own, or a \"call\""
                .formatted(other.port().name(), entry.c().text()));
      }
    }
    Set<String> fixed =
        binding.constants().entries().stream()
            .map(constant -> Symbols.plain(constant.name().text()))
            .collect(Collectors.toSet());
    for (Parameter parameter : calls.stepParameters()) {
      List<String> unset =
          parameter.object().numbers(1).stream()
              .map(CNumber::name)
              .filter(name -> !setters.containsKey(name) && !fixed.contains(name))
              .toList();
      String message =
          "nothing sets %s; bind an input to it, or give it under \"constants\""
              .formatted(String.join(", ", unset));
      if (!unset.isEmpty() && parameter.passing() == Passing.NUMBER) {
        problems.add(binding.step().at(), message);
      } else if (!unset.isEmpty() && !parameter.writable()) {
        problems.warn(binding.step().at(), message);
      }
    }
  }

  private Implementation lower() {
    CSettings settings =
        code.bound(inventory, columns(Kind.INPUT), columns(Kind.OUTPUT), glue.text()).toBuilder()
            .stopWhen(binding.fault().isEmpty() ? "" : FAULT)
            .build();
    Controller controller;
    try {
      controller = lower(settings);
      if (!controller.devices().registers().isEmpty()) {
        // Only the binding sets registers, so the tests have no columns for them.
        Map<String, String> constants = new LinkedHashMap<>();
        controller.devices().areas().forEach(area -> constants.put(area.name(), ""));
        constants.putAll(settings.constants());
        settings = settings.toBuilder().constants(constants).build();
        controller = lower(settings);
      }
    } catch (InputException e) {
      throw new InputException(e.problems().stream().map(Binder::forBinding).toList());
    }
    List<Problem> warnings = new ArrayList<>(problems.warnings());
    controller.warnings().stream()
        .filter(warning -> !warning.message().startsWith("covey_"))
        .forEach(warning -> warnings.add(forBinding(glue.moved(warning))));
    Machine machine =
        BoundMachine.of(
            controller.machine(), links(Kind.STATE), this::isGlue, binding.fault(), code.path());
    return new Implementation(
        new LoadedModel(
            code.source(),
            code.source().checksum(),
            Map.of(),
            ModelOptions.NONE,
            machine,
            warnings,
            List::of,
            Map.of()),
        settings,
        glue.text(),
        model,
        links(Kind.INPUT),
        links(Kind.OUTPUT),
        links(Kind.STATE),
        signals.stream()
            .filter(signal -> signal.kind() == Kind.STATE)
            .map(signal -> signal.port().name())
            .collect(Collectors.toSet()),
        binding.initial().at(),
        false);
  }

  private Controller lower(CSettings settings) {
    return glue.blaming(() -> glue.parse(settings).lowerForReplay());
  }

  /** The front end's advice names options, which mean nothing under a binding. */
  private static Problem forBinding(Problem problem) {
    String message =
        CallWriter.asWritten(problem.message())
            .replaceFirst("(use|declare it with) " + Setting.INPUT + " .*", "bind it")
            .replaceFirst(
                ";[^;]*" + Setting.EXTERNAL + ".*",
                "; give its file with "
                    + Setting.SOURCE
                    + ", or a body in the binding's \"stubs\"");
    return new Problem(problem.severity(), problem.at(), message);
  }

  private boolean isGlue(Location at) {
    return glue.holds(at) || Path.of(at.file()).toAbsolutePath().normalize().equals(stubs);
  }

  private List<SignalLink> links(Kind kind) {
    return links.entrySet().stream()
        .filter(entry -> entry.getKey().kind() == kind)
        .map(Map.Entry::getValue)
        .toList();
  }

  private List<String> columns(Kind kind) {
    return links(kind).stream().map(SignalLink::column).toList();
  }
}
