package org.covey.core.bytecode;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/** Where everything goes: variables into fields, code into methods, and methods into classes. */
final class ClassPlan {
  /** The generated subclass of {@link Registers}. */
  static final String STATE = "State";

  /** Further scalars stay in the memory, which keeps the code that copies the fields small. */
  private static final int MOST_FIELDS = 300;

  /** Each word of probes is compared after every step; further probes test a flag of their own. */
  private static final int MOST_WORDS = 64;

  /** Keeps a class's constant pool under its limit. */
  private static final int BYTES_PER_CLASS = 60_000;

  /** The static method for a procedure or for a part of one. Its first parameter is the state. */
  record Method(String owner, String name, MethodSplit outline, MethodSplit.@Nullable Part part) {}

  final Machine machine;
  final boolean traced;

  private final Map<Variable, String> fields = new LinkedHashMap<>();
  private final List<Method> methods = new ArrayList<>();
  private final IdentityHashMap<Object, Method> methodOf = new IdentityHashMap<>();
  private final Map<Outcome, Integer> endings = new LinkedHashMap<>();
  private final List<Integer> frameSizes = new ArrayList<>();
  private final Map<Integer, Integer> words = new LinkedHashMap<>();
  private long bytes;

  ClassPlan(Machine machine, boolean traced) {
    this.machine = machine;
    this.traced = traced;
    machine.layout().variables().stream()
        .filter(v -> v.length() == 1 && (v.role().isState() || v.role() == Role.SCRATCH))
        .limit(MOST_FIELDS)
        .forEach(variable -> fields.put(variable, "v" + fields.size()));
    machine.bodies().forEach((procedure, body) -> add(new MethodSplit(procedure, body)));
  }

  private void add(MethodSplit outline) {
    methodOf.put(outline.procedure(), add(outline, null, outline.root().bytes()));
    outline.parts().forEach(part -> methodOf.put(part, add(outline, part, part.bytes())));
  }

  private Method add(MethodSplit outline, MethodSplit.@Nullable Part part, int size) {
    Method method =
        new Method("Code" + bytes / BYTES_PER_CLASS, "m" + methods.size(), outline, part);
    methods.add(method);
    bytes += size + Long.BYTES;
    return method;
  }

  Map<Variable, String> fields() {
    return fields;
  }

  List<Method> methods() {
    return methods;
  }

  Method methodOf(Procedure procedure) {
    return Objects.requireNonNull(methodOf.get(procedure));
  }

  Method methodOf(MethodSplit.Part part) {
    return Objects.requireNonNull(methodOf.get(part));
  }

  /** The number of the word that has the goal's bit, or -1 if no word is left for it. */
  int wordOf(int goal) {
    int first = goal - goal % Long.SIZE;
    if (words.size() < MOST_WORDS) {
      words.putIfAbsent(first, words.size());
    }
    return words.getOrDefault(first, -1);
  }

  /** Of each word that was given out. */
  int[] firstGoals() {
    return words.keySet().stream().mapToInt(Integer::intValue).toArray();
  }

  /** The number by which generated code names a way to end a step early. */
  int ending(Outcome outcome) {
    return endings.computeIfAbsent(outcome, key -> endings.size());
  }

  int fault(Location at, String message) {
    return ending(new Outcome.Fault(at, message));
  }

  List<Outcome> endings() {
    return List.copyOf(endings.keySet());
  }

  /** The number of a new frame, which every call of one procedure reuses. */
  int newFrame(int size) {
    frameSizes.add(size);
    return frameSizes.size() - 1;
  }

  List<Integer> frameSizes() {
    return List.copyOf(frameSizes);
  }
}
