package org.covey.ui.export;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.ExportFormat;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.ui.session.Session;
import org.jspecify.annotations.Nullable;

/** What a model and its suite can be written as. */
enum ExportChoice {
  HARNESS("C harness, to run the tests on the target", ExportFormat.C, "-harness"),
  UNITY("Tests for Unity, with a C harness", ExportFormat.UNITY, "-unity"),
  GTEST("Tests for GoogleTest, with a C harness", ExportFormat.GTEST, "-gtest"),
  C_CODE("C code of the model, to run on the target", ExportFormat.C_CODE, "-c"),
  JAVA("Java prototype and JUnit tests", ExportFormat.JAVA, "-java"),
  WORKBOOK("The suite as a spreadsheet", ExportFormat.XLSX, "-tests.xlsx"),
  JUNIT("The results of a replay as JUnit XML", ExportFormat.JUNIT, "-results.xml"),
  REPORT("HTML report", null, "-report.html"),
  REQUIREMENTS(
      "The requirements with their verdicts and tests (.xlsx or .csv)",
      ExportFormat.REQUIREMENTS,
      "-requirements.xlsx"),
  REQIF("The same as ReqIF (.reqif or .reqifz)", ExportFormat.REQIF, "-requirements.reqif"),
  TABLES("The model's tables as a spreadsheet (.xlsx or .csv)", ExportFormat.XLSX, "-tables.xlsx");

  private final String label;
  private final @Nullable ExportFormat export;
  private final String suffix;

  ExportChoice(String label, @Nullable ExportFormat export, String suffix) {
    this.label = label;
    this.export = export;
    this.suffix = suffix;
  }

  String label() {
    return label;
  }

  String usualName(ModelSource model) {
    return model.baseName() + suffix;
  }

  boolean isHarness() {
    return export != null && export.isHarness();
  }

  boolean isFolder() {
    return !suffix.contains(".");
  }

  boolean fits(Session session) {
    return switch (this) {
      case C_CODE -> !session.frontEnd().canImplement();
      case JAVA -> true;
      case REQUIREMENTS, REQIF ->
          session
              .checked()
              .get()
              .machine()
              .filter(machine -> !machine.specification().stated().isEmpty())
              .isPresent();
      case TABLES ->
          session.frontEnd().isShownInLanguage()
              && session
                  .checked()
                  .get()
                  .machine()
                  .filter(machine -> !machine.structure().tables().isEmpty())
                  .isPresent();
      default -> session.suite().get().isPresent();
    };
  }

  /** The subject is the session's model, or the code that implements it. */
  Request request(Session session, ModelSource subject, Path out, boolean force) {
    Optional<Path> suite =
        session.suite().get().filter(any -> this != TABLES).map(shown -> shown.folder().path());
    if (export == null) {
      return new Request.Report(
          subject,
          ModelOptions.NONE,
          suite.stream().toList(),
          out,
          BindingChoice.NONE,
          GoalChoice.NONE,
          BigDecimal.ZERO,
          session.checkRun().get().errorsOf(session.checked().get()).isPresent(),
          force);
    }
    boolean isCsv = this == TABLES && ModelSource.of(out).extension().equals("csv");
    return new Request.Export(
        subject,
        ModelOptions.NONE,
        suite.orElse(null),
        isCsv ? ExportFormat.CSV : export,
        out,
        "",
        BindingChoice.NONE,
        force);
  }
}
