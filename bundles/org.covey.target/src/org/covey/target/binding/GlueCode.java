package org.covey.target.binding;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Word;
import org.covey.target.binding.ModelSignal.Kind;

/**
 * Writes an init and a step function around the user's, with a variable for each of the model's
 * scalars. Those hold the values as C has them, so the glue converts nothing.
 */
record GlueCode(Glue glue, Binding binding, BoundCalls calls, Map<ModelSignal, SignalLink> links) {
  static final String INIT = "covey_bound_init";
  static final String STEP = "covey_bound_step";

  void write() {
    Location start = binding.step().at();
    links.forEach(
        (signal, link) ->
            glue.add(
                signal.at(),
                "static " + typeFor(link.conversion().code().type()) + " " + link.column() + ";"));
    if (!binding.fault().isEmpty()) {
      glue.add(binding.fault().at(), "static int " + Binder.FAULT + ";");
    }
    // Only once every call is written is it known which constants are arguments.
    Glue step = glue.blank();
    writeStep(step);
    String init = binding.init().isEmpty() ? "" : calls.call(binding.init());

    String then = binding.start().isEmpty() ? "" : calls.call(binding.start());
    glue.add(start, "static void " + INIT + "(void) {");
    setConstants();
    if (!init.isEmpty()) {
      glue.add(binding.init().at(), "  (void) " + init + ";");
    }
    of(Kind.STATE).forEach(signal -> assign(signal, glue));
    if (!then.isEmpty()) {
      glue.add(binding.start().at(), "  (void) " + then + ";");
    }
    glue.add(start, "}");
    glue.add(start, "static void " + STEP + "(void) {");
    setConstants();
    glue.addAll(step);
    glue.add(start, "}");
  }

  private void writeStep(Glue body) {
    List<ModelSignal> inputs = of(Kind.INPUT);
    inputs.stream().filter(input -> input.entry().call().isEmpty()).forEach(s -> assign(s, body));
    inputs.stream()
        .filter(input -> !input.entry().call().isEmpty())
        .sorted(Comparator.comparing(ModelSignal::isEvent))
        .forEach(input -> body.add(input.entry().call().at(), "  " + call(input) + ";"));
    if (!binding.step().isEmpty()) {
      body.add(binding.step().at(), "  " + calls.step(binding.step()) + ";");
    }
    if (!binding.fault().isEmpty()) {
      body.add(binding.fault().at(), "  " + Binder.FAULT + " = !!" + c(binding.fault()) + ";");
    }
    for (ModelSignal output : of(Kind.OUTPUT)) {
      Entry entry = output.entry();
      String value =
          entry.mask().isEmpty()
              ? c(entry.c())
              : "(" + c(entry.c()) + " & " + c(entry.mask()) + ") != 0";
      body.add(entry.c().at(), "  " + output.column() + " = " + value + ";");
    }
  }

  private String call(ModelSignal input) {
    Word call = input.entry().call();
    return input.isEvent() || calls.valueParameter(call).isEmpty()
        ? "if (" + input.column() + ") (void) " + calls.call(call)
        : "(void) " + calls.call(call, input.column());
  }

  private void assign(ModelSignal signal, Glue body) {
    Entry entry = signal.entry();
    String place = c(entry.c());
    body.add(
        entry.c().at(),
        entry.mask().isEmpty()
            ? "  " + place + " = " + signal.column() + ";"
            : "  if (%s) %s |= %s; else %2$s &= ~(unsigned long long) %3$s;"
                .formatted(signal.column(), place, c(entry.mask())));
  }

  private void setConstants() {
    for (Entry constant : binding.constants().entries()) {
      if (!calls.isArgument(constant.name().text())) {
        glue.add(constant.c().at(), "  " + c(constant.name()) + " = " + c(constant.c()) + ";");
      }
    }
  }

  private String c(Word word) {
    return "(" + calls.caller().rewrite(Glue.expression(word)) + ")";
  }

  private List<ModelSignal> of(Kind kind) {
    return links.keySet().stream().filter(signal -> signal.kind() == kind).toList();
  }

  private static String typeFor(Type type) {
    return switch (type) {
      case F32 -> "float";
      case F64 -> "double";
      case U64 -> "unsigned long long";
      default -> "long long";
    };
  }
}
