package org.covey.ui.requirements;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.exchange.RequirementImport;
import org.covey.ui.launch.OptionsDialog;
import org.covey.ui.link.RequirementHome;
import org.covey.ui.look.Background;
import org.covey.ui.look.PathField;
import org.covey.ui.look.Transcript;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.dialogs.ListSelectionDialog;

/** File > Import Requirements: into the model in front, or into the file beside it. */
public final class RequirementImports extends OptionsDialog {
  private static final String TITLE = "Import Requirements";

  private final Session session;

  private RequirementImports(Session session) {
    super(TITLE, "Import", session.path());
    this.session = session;
  }

  public static void askForModelInFront() {
    Focus.session()
        .ifPresentOrElse(
            RequirementImports::ask,
            () ->
                Ui.refuse(
                    TITLE, "Open the model that the requirements are for, and then import them."));
  }

  public static void ask(Session session) {
    RequirementImports dialog = new RequirementImports(session);
    if (dialog.open() == Window.OK) {
      Path file = dialog.pathOf("file");
      boolean takesFormulas = dialog.isOn("formulas");
      Background.run(
          TITLE,
          () -> RequirementDocument.read(file),
          whole -> narrow(whole, part -> merge(session, part, takesFormulas)));
    }
  }

  @Override
  protected void createFields(Composite parent) {
    note(
        parent,
        "From a spreadsheet (.csv, .xlsx), ReqIF (.reqif, .reqifz) or FRET (.json) into %s. Importing again updates the texts, and keeps your formulas and links."
            .formatted(new RequirementHome(session).path().getFileName()));
    PathField file = path(parent, "&File:", "file", PathField.Kind.FILE, likelyFile());
    flag(parent, "&Replace my formulas where the file has others", "formulas", false)
        .setSelection(false);
    require(
        () -> file.path().filter(Files::isRegularFile).isPresent(),
        "Choose the file that has the requirements.");
    require(
        () -> file.path().filter(RequirementDocument::isOne).isPresent(),
        "Requirements are not read from this kind of file.");
    require(() -> !file.path().equals(Optional.of(session.path())), "That is the model itself.");
  }

  /** One that has the model's name. */
  private String likelyFile() {
    return RequirementDocument.EXTENSIONS.stream()
        .map(
            extension ->
                session.path().resolveSibling(session.modelSource().baseName() + "." + extension))
        .filter(file -> Files.isRegularFile(file) && !file.equals(session.path()))
        .map(file -> String.valueOf(file.getFileName()))
        .findFirst()
        .orElse("");
  }

  /** A project of FRET may be about several models. */
  private static void narrow(RequirementDocument whole, Consumer<RequirementDocument> then) {
    List<String> components = whole.components();
    if (components.size() < 2) {
      then.accept(whole);
      return;
    }
    ListSelectionDialog dialog =
        ListSelectionDialog.of(components)
            .title(TITLE)
            .message("The components that this model implements:")
            .create(Ui.shell());
    if (dialog.open() == Window.OK && dialog.getResult().length > 0) {
      List<String> chosen = Stream.of(dialog.getResult()).map(String.class::cast).toList();
      Background.run(TITLE, () -> RequirementDocument.read(whole.file(), chosen), then);
    }
  }

  private static void merge(Session session, RequirementDocument document, boolean takesFormulas) {
    List<String> report = new ArrayList<>();
    boolean isDone =
        Focus.openSessions().anyMatch(session::equals)
            && RequirementHome.attempt(
                TITLE,
                () ->
                    new RequirementHome(session)
                        .edit(
                            source -> {
                              RequirementImport made =
                                  RequirementImport.of(document, source, takesFormulas);
                              if (!made.isPlain()) {
                                report.addAll(made.summary());
                                made.warnings()
                                    .forEach(
                                        each ->
                                            report.add(
                                                Navigation.name(each.at()) + ": " + inWords(each)));
                              }
                              return made.edits();
                            }));
    if (isDone) {
      Ui.showView(RequirementsView.ID);
    }
    if (isDone && !report.isEmpty()) {
      new Transcript("Imported", String.join("\n", report), IDialogConstants.CLOSE_LABEL).open();
    }
  }

  private static String inWords(Problem warning) {
    return warning.message().replace(Setting.FORCE.toString(), "the box 'Replace my formulas'");
  }
}
