package org.covey.api.usecase;

import java.nio.file.Path;
import java.util.List;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.Setting;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.SuiteFolder;
import org.covey.target.java.JavaExport;

/** Writes a model as source code. */
record CodeExporting(ModelContext context, Request.Export request) {
  Result java() {
    if (!JavaExport.isPackageName(request.javaPackage())) {
      throw new InvalidRequestException(
          "'%s' is not the name of a Java package".formatted(request.javaPackage()));
    }
    SuiteFolder folder = context.folder(request.suite());
    boolean hasSuite = request.suite() != null || folder.exists();
    ModelOptions recorded =
        hasSuite ? folder.read().model().optionsFor(context.source()) : ModelOptions.NONE;
    JavaExport export = new JavaExport(context.load(recorded));
    if (hasSuite) {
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
    throw FileErrors.of(context.path(), "this build cannot write a model as C");
  }
}
