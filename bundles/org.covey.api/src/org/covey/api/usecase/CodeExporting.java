package org.covey.api.usecase;

import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.Setting;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.OwnFiles;
import org.covey.suite.SuiteFolder;
import org.covey.target.ccode.CCodeExport;
import org.covey.target.java.JavaExport;

/** Writes a model as source code. */
record CodeExporting(ModelContext context, Request.Export request) {
  Result java() {
    if (!JavaExport.isPackageName(request.javaPackage())) {
      throw new InvalidRequestException(
          "'%s' is not the name of a Java package".formatted(request.javaPackage()));
    }
    SuiteFolder folder = context.folder(request.suite());
    JavaExport export = new JavaExport(context.load(recorded(folder)));
    if (hasSuite(folder)) {
      export.addTests(folder);
    } else {
      context.note("There is no suite in " + folder.path() + ", so no tests are exported.");
    }
    List<Path> files = export.write(request.out(), request.javaPackage());
    context.warn(export.warnings());
    return new Result.Exported(files);
  }

  Result c() {
    if (FrontEnd.of(context.source()).canImplement()) {
      throw FileErrors.of(
          context.path(),
          "this is C already; for a harness that tests it, use %s c".formatted(Setting.FORMAT));
    }
    SuiteFolder folder = context.folder(request.suite());
    ModelOptions recorded = recorded(folder);
    LoadedModel model =
        context.load(
            ModelOptions.NONE.withRanges(recorded.ranges()).withSimulink(recorded.simulink()));
    // The ranges of a suite narrow what was searched, and not what the code has to take.
    model =
        ModelLoader.withoutRanges(
            model,
            input ->
                input.domain().isEnumeration()
                    || !request.options().ranges().containsKey(input.name()));
    CCodeExport export = new CCodeExport(model.machine(), context.source(), request.out());
    for (Path file : export.files()) {
      model
          .others()
          .keySet()
          .forEach(read -> ModelContext.requireDistinct(file, context.path().resolveSibling(read)));
      ModelContext.requireOwn(file, OwnFiles::isMarked, request.force());
    }
    context.warn(export.write());
    return new Result.Exported(export.files());
  }

  private boolean hasSuite(SuiteFolder folder) {
    return request.suite() != null || folder.exists();
  }

  /** They say which part of a Simulink model is meant, and which of its parameters are free. */
  private ModelOptions recorded(SuiteFolder folder) {
    return hasSuite(folder)
        ? folder.read().model().optionsFor(context.source())
        : ModelOptions.NONE;
  }
}
