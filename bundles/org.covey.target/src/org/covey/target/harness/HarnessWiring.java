package org.covey.target.harness;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.covey.c.CObject;
import org.covey.c.CPrototype;
import org.covey.c.CUnit;
import org.covey.c.DeclarationIndex;
import org.covey.c.harness.CSettings;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.target.binding.Binder;
import org.covey.target.binding.CallWriter;

/** Writes the C that starts the controller, sets its inputs, calls it and reads its outputs. */
final class HarnessWiring {
  private final CSettings settings;
  private final DeclarationIndex inventory;
  private final CPrototype step;
  private final HarnessStubs standIns;
  private final RunnerSlots slots;
  private final HarnessRegisters registers;
  private final CallWriter caller = new CallWriter();
  private final List<Part> parts = new ArrayList<>();
  private final Set<String> unlocked = new LinkedHashSet<>();
  private final List<String> presetting = new ArrayList<>();

  /** The statements that must stand in one file, since only that can name its statics. */
  private record Part(List<String> start, List<String> set, List<String> get) {}

  /** An object, C for it, and the part that can name it. */
  private record Home(CObject object, String c, Part part, Location at) {}

  HarnessWiring(
      CSettings settings,
      DeclarationIndex inventory,
      String stepName,
      RunnerSlots slots,
      HarnessStubs standIns,
      HarnessRegisters registers) {
    this.registers = registers;
    this.settings = settings;
    this.inventory = inventory;
    this.standIns = standIns;
    this.slots = slots;
    step = callable(stepName);
    step.parameters().forEach(caller::own);
    step.result().filter(result -> !result.object().numbers(1).isEmpty()).ifPresent(caller::own);
    inventory
        .units()
        .forEach(
            unit -> parts.add(new Part(new ArrayList<>(), new ArrayList<>(), new ArrayList<>())));
    slots.inputs().forEach(this::set);
    slots.outputs().forEach((column, slot) -> get(column.replaceFirst(" after$", ""), slot));
    slots.presets().forEach((column, slot) -> presetting.add(column + " = " + slot + ";"));
    FixedValues constants = new FixedValues(settings.constants());
    settings.constants().keySet().stream()
        .map(RunnerSlots::root)
        .distinct()
        .flatMap(name -> homeOf(name).stream())
        .forEach(home -> fix(home, constants));
  }

  private void set(String column, String slot) {
    registers
        .setting(column, slot)
        .ifPresentOrElse(
            parts.get(0).set::add,
            () -> wire(column, (home, c) -> home.part.set.add(assignment(home, column, slot))));
  }

  private void get(String column, String slot) {
    registers
        .value(column)
        .ifPresentOrElse(
            c -> parts.get(0).get.add(slot + " = " + c + ";"),
            () -> wire(column, (home, c) -> home.part.get.add(slot + " = " + c + ";")));
  }

  private CPrototype callable(String name) {
    CUnit main = inventory.units().get(0);
    CPrototype function = inventory.function(name).orElseThrow();
    if (main.functions().stream().noneMatch(declared -> declared.name().equals(name))) {
      throw new InputException(
          function.at(),
          "the harness calls %s from %s; declare it there"
              .formatted(name, main.file().getFileName()));
    }
    return function;
  }

  private void wire(String column, BiConsumer<Home, String> statement) {
    String root = RunnerSlots.root(column);
    if (settings.entries().contains(root)) {
      return;
    }
    if (standIns.isExternal(root) && caller.object(root).isEmpty()) {
      standIns.requireDeclared(root, step.at());
      return;
    }
    Optional<Home> home = homeOf(root);
    String c =
        home.flatMap(found -> found.object.access(found.c, column))
            .orElseThrow(
                () ->
                    new InputException(
                        home.map(Home::at).orElse(step.at()),
                        "the harness cannot reach %s: no file uses it, or it lies in a union that C gives no name or address"
                            .formatted(column)));
    statement.accept(home.orElseThrow(), c);
  }

  private Optional<Home> homeOf(String name) {
    Optional<Home> home =
        caller
            .object(name)
            .map(p -> new Home(p.object(), CallWriter.whole(p), parts.get(0), step.at()));
    for (int i = 0; home.isEmpty() && i < parts.size(); i++) {
      Part part = parts.get(i);
      home = variable(i, name).map(v -> new Home(v.object(), name, part, v.at()));
    }
    return home;
  }

  private Optional<CUnit.Variable> variable(int unit, String name) {
    return inventory.units().get(unit).variables().stream()
        .filter(variable -> variable.object().name().equals(name))
        .findFirst();
  }

  private String assignment(Home home, String column, String value) {
    if (home.object.isConst()) {
      unlocked.add(home.object.name());
    }
    return home.object
        .assignment(home.c, column, value)
        .orElseThrow(
            () ->
                new InputException(
                    home.at, "the harness cannot set " + column + ", which is a const bit-field"));
  }

  /** The variables that are set although they are {@code const}. */
  Set<String> unlocked() {
    return unlocked;
  }

  private void fix(Home home, FixedValues constants) {
    String name = home.object.name();
    if (constants.isIncomplete(home.object)) {
      throw new InputException(
          home.at, "the harness cannot fix single bytes of " + name + "; make them inputs");
    }
    boolean isStandIn =
        variable(parts.indexOf(home.part), name).filter(v -> !v.isDefined()).isPresent();
    if (isStandIn && home.object.isConst() && !unlocked.contains(name)) {
      return;
    }
    constants
        .in(home.object)
        .forEach((number, value) -> home.part.start.add(assignment(home, number.name(), value)));
  }

  /** What follows the unit's own text. */
  String after(int index) {
    CUnit unit = inventory.units().get(index);
    List<String> kept = new ArrayList<>();
    unit.variables().stream()
        .filter(
            variable ->
                variable.isDefinedHere()
                    && (!variable.object().isConst()
                        || unlocked.contains(variable.object().name())))
        .forEach(variable -> kept.add(variable.object().name()));
    List<String> text = new ArrayList<>(standIns.definitions(unit, kept, unlocked));
    if (index == 0) {
      text.add(String.join("\n", caller.declarations()));
      kept.addAll(caller.variables());
    }
    Part part = parts.get(index);
    List<String> start = new ArrayList<>();
    kept.forEach(name -> start.add("COVEY_KEEP(" + name + ")"));
    start.addAll(part.start);
    text.add(function("void covey_start_" + index + "(void)", start));
    text.add(function("void covey_set_" + index + "(void)", part.set));
    text.add(function("void covey_get_" + index + "(void)", part.get));
    if (index == 0) {
      text.addAll(List.of(start(), step()));
    }
    text.removeIf(String::isEmpty);
    return String.join("\n\n", text) + "\n";
  }

  List<String> prototypes() {
    return List.of("start", "set", "get").stream()
        .flatMap(phase -> each(phase).stream())
        .map(call -> "void " + call.replace("()", "(void)"))
        .toList();
  }

  private List<String> each(String phase) {
    List<String> calls = new ArrayList<>();
    parts.forEach(part -> calls.add("covey_" + phase + "_" + calls.size() + "();"));
    return calls;
  }

  private String start() {
    List<String> body = new ArrayList<>(registers.start());
    body.add("(void) covey_presets;");
    body.addAll(List.of("#ifdef errno", "errno = 0;", "#endif"));
    body.addAll(each("start"));
    body.addAll(presetting);
    FixedValues constants = new FixedValues(settings.constants());
    for (String init : settings.inits()) {
      body.add(call(init, number -> constants.argumentOf(init, number)));
    }
    return function("static void covey_start(const covey_value *covey_presets)", body);
  }

  private String call(String function, Function<CObject, String> number) {
    return CallWriter.call(
            callable(function),
            p ->
                p.passing() == CPrototype.Passing.NUMBER
                    ? number.apply(p.object())
                    : CallWriter.argument(caller.shared(p).orElseThrow()))
        + ";";
  }

  private String step() {
    List<String> body = new ArrayList<>(each("set"));
    for (String entry : settings.entries()) {
      body.add(
          "if ("
              + slots.input(entry)
              + ") "
              + call(entry, number -> slots.input(entry + "." + number.name())));
    }
    String call = CallWriter.call(step, CallWriter::argument);
    body.add(
        step.result()
            .flatMap(result -> caller.object(result.name()))
            .map(result -> keeping(result, call))
            .orElse(call + ";"));
    body.addAll(each("get"));
    String stop = settings.stopWhen();
    String sign = stop.equals(Binder.FAULT) ? "-" : "";
    body.add(
        stop.isBlank()
            ? "return 0;"
            : "return " + sign + "!!(" + caller.rewrite(stop) + "\n    );");
    return function("static int covey_step(void)", body);
  }

  /** A struct with a const member can be initialised, and not assigned. */
  private static String keeping(CPrototype.Parameter result, String call) {
    String place = CallWriter.whole(result);
    if (result.passing() == CPrototype.Passing.NUMBER || !result.object().hasConst()) {
      return place + " = " + call + ";";
    }
    return ("{ %s covey_result = %s; unsigned long covey_i; for (covey_i = 0; covey_i < sizeof"
            + " covey_result; covey_i++) ((unsigned char *) &%s)[covey_i] = ((unsigned char *)"
            + " &covey_result)[covey_i]; }")
        .formatted(result.type(), call, place);
  }

  private static String function(String head, List<String> body) {
    StringBuilder text = new StringBuilder(head).append("\n{\n");
    body.forEach(line -> text.append("    ").append(line).append('\n'));
    return text.append('}').toString();
  }
}
