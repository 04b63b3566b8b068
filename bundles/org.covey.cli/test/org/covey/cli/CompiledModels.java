package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.c.harness.CSettings;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Binder;
import org.covey.target.binding.Binding;
import org.covey.target.binding.BindingFile;
import org.covey.target.binding.CodeFile;
import org.covey.target.binding.Implementation;
import org.covey.target.ccode.CCodeExport;
import org.covey.target.harness.CText;

/**
 * Exports models as C, builds them into one program under the sanitizers, and holds it to their
 * runs.
 */
record CompiledModels(Bench bench) {
  static final String SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow";

  private static final String SHARED =
      """
      int scanf(const char *, ...);
      int printf(const char *, ...);
      unsigned long long take(void);
      double take_real(void);
      void give(unsigned long long value);
      void give_real(double value);
      """;
  private static final String MAIN =
      """
      union bits { unsigned long long whole; double real; };
      unsigned long long take(void) { unsigned long long v = 0; return scanf("%llx", &v) == 1 ? v : 0; }
      double take_real(void) { union bits b; b.whole = take(); return b.real; }
      void give(unsigned long long value) { printf(" %llx", value); }
      void give_real(double value) { union bits b; b.real = value; give(b.whole); }
      """;
  private static final String DRIVER =
      """
      void run%1$d(void);
      void run%1$d(void) {
        %2$s self;
        for (int left = %3$d; left > 0; left--) {
          int status;
          if (take()) { status = (int) %4$s(&self); %5$s %6$s } else { %7$s status = (int) %8$s(&self); }
          printf("\\1%%d", status);
          %9$s
          printf("\\2");
        }
      }
      """;

  void check(List<ModelRuns> models) {
    List<Object> arguments =
        new ArrayList<>(List.of(SANITIZERS, "-fno-sanitize-recover=all", "main.c"));
    StringBuilder rows = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int i = 0; i < models.size(); i++) {
      arguments.add(bench.write("run" + i + ".c", driver(models.get(i), i)));
      calls.append("{ void run%1$d(void); run%1$d(); }\n".formatted(i));
      for (ModelRuns.Call call : models.get(i).calls()) {
        rows.append(call.isReset() ? "\n1" : "\n0");
        call.given().forEach(value -> rows.append(' ').append(Long.toHexString(value)));
      }
    }
    bench.write("main.c", SHARED + MAIN + "int main(void) {\n" + calls + "return 0;\n}\n");
    bench.write("rows", rows.toString());
    bench.gcc(arguments.toArray());
    // The leak check needs rights that a container may lack, and the code has no heap.
    Bench.Ended ended = bench.run("sh", "-c", "ASAN_OPTIONS=detect_leaks=0 ./program < rows");
    assertThat(ended.status()).as(StringUtils.right(ended.output(), 2000)).isZero();
    Iterator<String> answers = Splitter.on('\2').split(ended.output()).iterator();
    for (int i = 0; i < models.size(); i++) {
      compare(models.get(i), i, answers);
    }
  }

  private Path fileOf(ModelRuns model, int number, String ending) {
    return bench.file("m" + number).resolve(ModelSource.of(model.file()).baseName() + ending);
  }

  private String driver(ModelRuns model, int number) {
    Machine machine = model.machine();
    CCodeExport export =
        new CCodeExport(machine, ModelSource.of(model.file()), bench.file("m" + number));
    export.write();
    Binding binding = BindingFile.read(fileOf(model, number, ".binding.json"));
    BiFunction<List<Port>, String, String> each =
        (ports, statement) ->
            ports.stream()
                .map(
                    port ->
                        statement.formatted(
                            export.memberOf(port.variable()).orElseThrow()
                                + port.variable()
                                    .nameOf(port.element())
                                    .substring(port.variable().name().length()),
                            port.domain().type().isFloat() ? "_real" : ""))
                .collect(Collectors.joining("\n"));
    String take = "self.%s = take%s();";
    String instance =
        Pattern.compile("\\((\\w+) \\*self\\);")
            .matcher(bench.read(fileOf(model, number, ".h").toString()))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    return "#include \"%s\"\n".formatted(fileOf(model, number, ".c"))
        + SHARED
        + DRIVER.formatted(
            number,
            instance,
            model.calls().size(),
            binding.init().text(),
            each.apply(machine.presets(), take),
            binding.start().isEmpty()
                ? ""
                : "status = (int) " + binding.start().text() + "(&self);",
            each.apply(machine.inputs(), take),
            binding.step().text(),
            each.apply(machine.outputs(), "give%2$s(self.%1$s);"));
  }

  private void compare(ModelRuns model, int number, Iterator<String> answers) {
    // Each status is on a line of the header, with its fault's message.
    List<String> statuses =
        StringUtils.substringBetween(
                bench.read(fileOf(model, number, ".h").toString()), "typedef enum {\n", "\n}")
            .lines()
            .toList();
    double tolerance =
        bench.read(fileOf(model, number, ".binding.json").toString()).contains("tolerance")
            ? 1e-6
            : 0;
    for (int i = 0; i < model.calls().size(); i++) {
      ModelRuns.Call call = model.calls().get(i);
      List<String> answer = Splitter.on('\1').splitToList(answers.next());
      List<String> values = Splitter.on(' ').splitToList(answer.get(1));
      String status = statuses.get(Integer.parseInt(values.get(0)));
      if (!call.fault().isEmpty()) {
        assertThat(status).as(model.where(i)).contains(CText.comment(call.fault()));
        continue;
      }
      assertThat(status).as(model.where(i)).containsPattern("_(OK|STOPPED),");
      assertThat(answer.get(0)).as(model.where(i)).isEqualTo(call.printed());
      for (int k = 0; k < call.outputs().size(); k++) {
        Port port = model.machine().outputs().get(k);
        Type type = port.domain().type();
        long actual = Long.parseUnsignedLong(values.get(k + 1), 16);
        long expected = call.outputs().get(k);
        boolean isNear =
            type.isFloat()
                && (type.encode(type.decode(actual)) == expected
                    || Math.abs(type.decode(actual) - type.decode(expected))
                        < tolerance * (1 + Math.abs(type.decode(expected))));
        if (actual != expected && !isNear) {
          fail(
              "%s: %s is %s, expected %s",
              model.where(i),
              port.name(),
              port.domain().format(actual),
              port.domain().format(expected));
        }
      }
    }
  }

  /**
   * In Covey's own reading of C, as no compiler here has such an {@code int}. Faults must match
   * too.
   */
  void checkWith16BitInt(ModelRuns model, int number) {
    ModelSource source = ModelSource.of(fileOf(model, number, ".c"));
    CSettings narrow = CSettings.NONE.toBuilder().intBits(16).longBits(32).build();
    Implementation bound =
        Binder.bind(
            model.machine(),
            CodeFile.of(source, narrow, source.path()),
            fileOf(model, number, ".binding.json"),
            Tolerances.NONE);
    assertThat(bound.code().warnings()).isEmpty();
    Interpreter code = new Interpreter(bound.code().machine());
    Observer strict =
        new Observer() {
          @Override
          public void overflowed(Location at) {
            fail("signed overflow at " + at);
          }
        };
    for (int i = 0; i < model.calls().size(); i++) {
      ModelRuns.Call call = model.calls().get(i);
      long[] given = Longs.toArray(call.given());
      if (call.isReset()) {
        code.reset(given, strict);
        continue;
      }
      Outcome outcome = code.step(given, strict);
      assertThat(outcome instanceof Outcome.Fault)
          .as("%s: %s", model.where(i), outcome)
          .isEqualTo(!call.fault().isEmpty());
      if (call.fault().isEmpty()) {
        assertThat(Longs.asList(code.outputs())).as(model.where(i)).isEqualTo(call.outputs());
      }
    }
  }
}
