package org.covey.target.java;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.SourceVersion;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.SealedSources;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;

/** A model and its suite as Java sources: an interface, a prototype, and tests. */
public final class JavaExport {
  private static final String MARK =
      "// Written by Covey, which replaces this file at the next export.\n";

  private final LoadedModel model;
  private final JavaInterface api;
  private final Map<String, String> classes = new LinkedHashMap<>();
  private final List<Problem> warnings = new ArrayList<>();
  private final boolean hasPrototype;

  /** Where there is no prototype, a warning says why. */
  public JavaExport(LoadedModel loaded) {
    // A range narrows what was searched, and not the labels that a type has.
    model = ModelLoader.withoutRanges(loaded, input -> input.domain().isEnumeration());
    Machine machine = model.machine();
    api = new JavaInterface(machine, model.source().baseName());
    classes.put(api.name(), api.source());
    hasPrototype = addPrototype();
  }

  private boolean addPrototype() {
    try {
      if (FrontEnd.of(model.source()).canImplement()) {
        throw FileErrors.of(
            model.source().path(), "a Java prototype is made of a model, and this is C");
      }
      JavaPrototype prototype = new JavaPrototype(model.machine(), api);
      classes.put(api.name() + "Prototype", prototype.source());
      warnings.addAll(prototype.warnings());
      return true;
    } catch (InputException e) {
      e.problems()
          .forEach(
              problem ->
                  warnings.add(
                      Problem.warning(problem.at(), problem.message() + ", so none is written")));
      return false;
    }
  }

  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** Adds the class that replays the suite, with the expected values that its files have. */
  public void addTests(SuiteFolder folder) {
    SuiteFile suite = folder.read();
    if (folder.isStale(suite, model.source())) {
      warnings.add(
          FileErrors.warning(
              folder.suiteFile(), "this suite was not made from the model as it is now"));
    }
    JUnitClass tests = new JUnitClass(api, hasPrototype);
    SuiteFolder followed = folder.following(suite, model);
    suite.tests().forEach(test -> tests.addTest(followed, test, model.machine()));
    classes.put(api.name() + "Test", tests.source());
  }

  public static boolean isPackageName(String name) {
    return name.isEmpty() || SourceVersion.isName(name);
  }

  /** Writes below a source folder, and gives the files. The package may be empty. */
  public List<Path> write(Path root, String packageName) {
    Path folder = root.resolve(packageName.replace('.', File.separatorChar));
    String head = MARK + (packageName.isEmpty() ? "" : "package " + packageName + ";\n") + "\n";
    Map<Path, String> files = new LinkedHashMap<>();
    classes.forEach((name, source) -> files.put(folder.resolve(name + ".java"), head + source));
    for (Path file : files.keySet()) {
      if (Files.exists(file) && !ModelSource.of(file).text().startsWith(MARK.strip())) {
        throw FileErrors.of(
            file,
            "Covey did not write this file, and will not replace it; export to another folder");
      }
    }
    files.forEach(
        (file, text) ->
            SealedSources.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)))
                .ifPresent(warnings::add));
    return List.copyOf(files.keySet());
  }
}
