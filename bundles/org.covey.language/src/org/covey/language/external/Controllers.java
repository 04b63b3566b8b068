package org.covey.language.external;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.language.lower.Builtin;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Argument;
import org.covey.language.model.Block;
import org.covey.language.model.Call;
import org.covey.language.model.Expression;
import org.covey.language.model.StringLiteral;
import org.covey.language.names.FileContext;
import org.eclipse.xtext.EcoreUtil2;

/**
 * The C controllers that a model runs as blocks. The rest of the model is then their plant: it has
 * no goals, and tests record what it fed them, so that they replay on the C file alone.
 */
public final class Controllers {
  private static final String CALL = "c";
  private static final Set<String> OPTIONS = Set.of("step", "init");

  private final Lowering lowering;
  private final ControllerLoader loader;
  private final Map<Block, ControllerInstance> instances = new LinkedHashMap<>();
  private final Set<Path> files = new LinkedHashSet<>();
  private final Variable stepping = flag("stepping");
  private final Variable stopping = flag("stopping");

  public Controllers(Lowering lowering, ControllerLoader loader) {
    this.loader = loader;
    this.lowering = lowering;
  }

  private static Variable flag(String name) {
    return Variable.of(name, Variable.Role.SCRATCH, Domain.of(Type.BOOL), Location.NONE);
  }

  /** The functions that a block may call. */
  public Map<String, Builtin> functions() {
    return Map.of(CALL, this::run, "port", this::port);
  }

  /** The C files, headers and settings that were read. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  private Value run(Invocation call) {
    if (!(call.syntax().eContainer() instanceof Block block)) {
      throw call.reject(
          "a controller runs once in every step, so c(...) is all of its block, as in 'block y = c(\"pump.c\", x: 1)'");
    }
    ControllerInstance instance = new ControllerInstance(load(call), prefixOf(block));
    Code code = call.code();
    List<Stmt> steps = feeding(call, instance);
    steps.add(code.run(instance.machine().step()));
    instances.put(block, instance);
    List<Port> outputs = instance.machine().outputs();
    Expr first = outputs.isEmpty() ? code.bool(false) : read(outputs.get(0), code);
    // A chart that enters at reset may have blocks computed early, which must not run a step.
    return Value.of(code.after(code.when(code.load(stepping), code.sequence(steps)), first));
  }

  private static Expr read(Port port, Code code) {
    return code.load(port.variable(), code.int32(port.element()));
  }

  /** With one controller, columns have the names that they have for the C file alone. */
  private String prefixOf(Block block) {
    long count =
        EcoreUtil2.typeSelect(lowering.names().declarations(), Block.class).stream()
            .filter(each -> each.getValue() instanceof Call call && CALL.equals(call.getFunction()))
            .count();
    return count == 1 ? "" : block.getName() + ".";
  }

  private static boolean isOption(Argument argument) {
    return argument.getName() != null
        && OPTIONS.contains(argument.getName())
        && argument.getValue() instanceof StringLiteral;
  }

  private Machine load(Invocation call) {
    List<Argument> arguments = call.syntax().getArguments();
    if (FileContext.of(call.syntax()).instance().isPresent()) {
      throw call.reject("a component cannot run a C controller; put this block in the main file");
    }
    if (arguments.isEmpty()
        || arguments.get(0).getName() != null
        || !(arguments.get(0).getValue() instanceof StringLiteral name)) {
      throw call.reject("c takes the file first, as in c(\"pump.c\", step: \"supervise\", key: k)");
    }
    Map<String, String> options = new HashMap<>();
    arguments.stream()
        .filter(Controllers::isOption)
        .forEach(each -> options.put(each.getName(), ((StringLiteral) each.getValue()).getValue()));
    try {
      Path file = Path.of(lowering.source().file()).resolveSibling(name.getValue());
      ControllerLoader.Loaded controller =
          loader.load(file, options.getOrDefault("step", ""), options.getOrDefault("init", ""));
      controller
          .warnings()
          .forEach(warning -> lowering.warn(name, warning.at() + ": " + warning.message()));

      files.addAll(controller.files());

      return controller.machine();
    } catch (InputException | InvalidPathException e) {
      throw lowering.reject(name, String.valueOf(e.getMessage()));
    }
  }

  private List<Stmt> feeding(Invocation call, ControllerInstance instance) {
    Map<String, Port> open = new LinkedHashMap<>();
    instance.machine().inputs().forEach(port -> open.put(port.name(), port));
    String usage = "the controller's inputs are (" + String.join(", ", open.keySet()) + ")";
    List<Stmt> steps = new ArrayList<>();
    for (Argument argument :
        call.syntax().getArguments().stream().skip(1).filter(each -> !isOption(each)).toList()) {
      Port input = open.remove(argument.getName());
      if (input == null) {
        throw lowering.reject(argument, "give each input once, by its name: " + usage);
      }
      Expression written = argument.getValue();
      Value value = call.expressions().value(written);
      steps.add(
          instance.feed(
              input,
              value.code(),
              lowering
                  .conversions()
                  .store(value, ControllerInstance.typeOf(input), input.name(), written)));
    }
    if (!open.isEmpty()) {
      throw call.reject(open.keySet().iterator().next() + " is missing: " + usage);
    }
    return steps;
  }

  private Value port(Invocation call) {
    call.takes("block", "name");
    // Reading the block lowers it, and has it run first.
    Expr block = call.value("block").code();
    ControllerInstance instance =
        call.named("block") instanceof Block named ? instances.get(named) : null;
    if (instance == null) {
      throw call.reject("block", "this must be a block that is a c(...), and has no declared type");
    }
    List<Port> outputs = instance.machine().outputs();
    String wanted = call.argument("name") instanceof StringLiteral name ? name.getValue() : "";
    Port port =
        outputs.stream()
            .filter(each -> each.name().equals(wanted))
            .findFirst()
            .orElseThrow(
                () ->
                    call.reject(
                        "name",
                        "name one of the controller's outputs, in double quotes: "
                            + outputs.stream().map(Port::name).toList()));
    return Value.of(call.code().after(call.code().evaluate(block), read(port, call.code())));
  }

  /** Joins the controllers to the machine of the rest of the model. */
  public Machine close(Machine plant) {
    if (instances.isEmpty()) {
      return plant;
    }
    Code code = new Code(Location.NONE);
    Rewriter unmarked = new ProbeStripper();
    Machine.Builder whole = plant.toBuilder().rewrite(unmarked::stmt);
    List<Port> columns = Stream.concat(plant.inputs().stream(), plant.outputs().stream()).toList();
    List<Stmt> resets = new ArrayList<>();
    List<Goal> goals = new ArrayList<>();
    instances.forEach(
        (block, instance) -> {
          Machine controller = instance.machine();
          instance.addTo(whole, stopping);
          instance.recorded(columns).forEach(whole::output);
          controller
              .outputs()
              .forEach(
                  port ->
                      whole.output(
                          new Port(
                              prefixOf(block) + port.name(), port.variable(), port.element())));
          resets.add(code.run(controller.reset()));
          goals.addAll(controller.goals());
        });
    resets.add(unmarked.stmt(plant.body(plant.reset())));
    Stmt step = unmarked.stmt(plant.body(plant.step()));
    return whole
        .define(plant.reset(), code.sequence(resets))
        .define(
            plant.step(),
            code.sequence(
                code.assign(stepping, code.bool(true)),
                step,
                code.when(code.load(stopping), new Stmt.Stop(code.at()))))
        .goals(goals)
        .build();
  }

  /** Lets the plant's machine be built before the controllers join it. */
  public void declareIn(Machine.Builder plant) {
    instances
        .values()
        .forEach(
            instance -> plant.define(instance.machine().step(), new Code(Location.NONE).nothing()));
  }
}
