package org.covey.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.target.java.JavaExport;

/** Exports models as Java, compiles them together, and holds each prototype to its model's runs. */
record CompiledPrototypes(Path folder) {
  void check(List<ModelRuns> models) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            Covey.words("-proc:none", "-encoding", "ascii", "-cp", folder, "-d", folder));
    List<String> classes = new ArrayList<>();
    for (ModelRuns model : models) {
      JavaExport export =
          new JavaExport(ModelLoader.load(ModelSource.of(model.file()), ModelOptions.NONE));
      assertThat(export.warnings()).isEmpty();
      List<Path> files = export.write(folder, "p" + classes.size());
      classes.add("p" + classes.size() + "." + ModelSource.of(files.get(1)).baseName());
      arguments.addAll(Covey.words(files.toArray()));
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(status).as("%s", errors).isZero();
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (int i = 0; i < models.size(); i++) {
        compare(
            models.get(i),
            loader.loadClass(classes.get(i)).getConstructor().newInstance(),
            printed);
      }
    } finally {
      System.setOut(console);
    }
  }

  private static void compare(ModelRuns model, Object prototype, ByteArrayOutputStream printed)
      throws Exception {
    for (int i = 0; i < model.calls().size(); i++) {
      ModelRuns.Call call = model.calls().get(i);
      Method method =
          Stream.of(prototype.getClass().getMethods())
              .filter(each -> each.getName().equals(call.isReset() ? "reset" : "step"))
              .findAny()
              .orElseThrow();
      Object given = method.getParameterTypes()[0].getConstructor().newInstance();
      Field[] fields = given.getClass().getFields();
      for (int k = 0; k < fields.length; k++) {
        fields[k].set(given, boxed(fields[k].getType(), call.given().get(k)));
      }
      try {
        printed.reset();
        Object outputs = method.invoke(prototype, given);
        assertThat(printed.toString(UTF_8)).as(model.where(i)).isEqualTo(call.printed());
        assertThat(call.fault()).as(model.where(i)).isEmpty();
        Field[] checked = outputs == null ? new Field[0] : outputs.getClass().getFields();
        for (int k = 0; k < checked.length; k++) {
          assertThat(checked[k].get(outputs))
              .as("%s: %s", model.where(i), checked[k])
              .isEqualTo(boxed(checked[k].getType(), call.outputs().get(k)));
        }
      } catch (InvocationTargetException e) {
        assertThat(e.getCause()).as(model.where(i)).isInstanceOf(IllegalStateException.class);
        assertThat(call.fault()).as("%s: %s", model.where(i), e.getCause()).isNotEmpty();
      }
    }
  }

  private static Object boxed(Class<?> type, long value) {
    return switch (type.getName()) {
      case "boolean" -> Boolean.valueOf(value != 0);
      case "int" -> Integer.valueOf((int) value);
      case "long" -> Long.valueOf(value);
      case "float" -> Float.valueOf((float) Double.longBitsToDouble(value));
      case "double" -> Double.valueOf(Double.longBitsToDouble(value));
      default -> type.getEnumConstants()[(int) value];
    };
  }
}
