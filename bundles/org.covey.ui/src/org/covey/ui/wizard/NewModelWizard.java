package org.covey.ui.wizard;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.covey.frontend.file.ModelSource;
import org.covey.language.syntax.Spelling;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.ModelsView;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.WizardNewFileCreationPage;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** Creates a model with a chart or a table: an empty one, or a small example to start from. */
public final class NewModelWizard extends Wizard implements INewWizard, IExecutableExtension {
  public static final String CHART_ID = "org.covey.ui.newChart";
  public static final String TABLE_ID = "org.covey.ui.newTable";

  private static final String CHART =
      """
      input button: bool
      output lamp: bool

      chart %s (enterAtReset) {
        default -> Off

        state Off {
          entry: lamp = false
          -> On : [button]
        }

        state On {
          entry: lamp = true
          -> Off : after(10, tick)
        }
      }
      """;
  private static final String TABLE =
      """
      input temperature: -40..125
      output heater: {off, on} = off

      table %s {
        columns cold, warm

        when temperature {
          < 18: cold
          >= 18: warm
        }

        then heater {
          on: cold
          off: warm
        }
      }
      """;

  private static final String EMPTY_CHART = "chart %s (enterAtReset) {\n}\n";
  private static final String EMPTY_TABLE = "table %s {\n}\n";
  private static final String STARTS_EMPTY = "newModelStartsEmpty";

  private final IDialogSettings settings =
      PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(NewModelWizard.class))
          .getDialogSettings();
  private boolean isChart;
  private @Nullable WizardNewFileCreationPage page;

  public static void open(String id) {
    NewModelWizard wizard = new NewModelWizard();
    wizard.isChart = id.equals(CHART_ID);
    wizard.init(PlatformUI.getWorkbench(), StructuredSelection.EMPTY);
    new WizardDialog(Ui.shell(), wizard).open();
  }

  @Override
  public void setInitializationData(IConfigurationElement element, String property, Object data) {
    isChart = element.getAttribute("id").equals(CHART_ID);
  }

  @Override
  public void init(IWorkbench workbench, IStructuredSelection selection) {
    String noun = isChart ? "Chart" : "Table";
    setWindowTitle("New " + noun);
    page = new FilePage(place(selection));
    page.setTitle(noun);
    page.setDescription("Choose a folder and a name.");
    page.setFileExtension("covey");
    page.setFileName(noun.toLowerCase(Locale.ROOT) + ".covey");
    addPage(page);
  }

  /** Beside the file that is selected or being edited, or else in the first project. */
  private static IStructuredSelection place(IStructuredSelection selection) {
    IEditorPart editor = Ui.page().getActiveEditor();
    ISelection inModels = Ui.page().getSelection(ModelsView.ID);
    Stream<IResource> near =
        Stream.of(
                selection.getFirstElement(),
                editor == null ? null : editor.getEditorInput(),
                inModels instanceof IStructuredSelection chosen ? chosen.getFirstElement() : null)
            .map(candidate -> Adapters.adapt(candidate, IResource.class));
    return new StructuredSelection(
        Stream.concat(near, Stream.of(ResourcesPlugin.getWorkspace().getRoot().getProjects()))
            .filter(
                resource ->
                    resource != null
                        && resource.getType() != IResource.ROOT
                        && resource.isAccessible())
            .limit(1)
            .toList());
  }

  @Override
  public boolean performFinish() {
    IFile file = Objects.requireNonNull(page).createNewFile();
    if (file != null) {
      Perspective.MODELLING.showInPlaceOfOther();
      FileOpener.open(file);
    }
    return file != null;
  }

  private final class FilePage extends WizardNewFileCreationPage {
    FilePage(IStructuredSelection selection) {
      super("file", selection);
    }

    @Override
    protected InputStream getInitialContents() {
      String base = ModelSource.of(Path.of(getFileName())).baseName();
      String name =
          base.isEmpty() ? "Main" : Character.toUpperCase(base.charAt(0)) + base.substring(1);
      String template =
          settings.getBoolean(STARTS_EMPTY)
              ? (isChart ? EMPTY_CHART : EMPTY_TABLE)
              : (isChart ? CHART : TABLE);
      String text = template.formatted(Spelling.quote(name));
      return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    // A new model is never a link, so this takes the place of the controls for one.
    @Override
    protected void createAdvancedControls(Composite parent) {
      Button empty = new Button(parent, SWT.CHECK);
      empty.setText("&Start empty, without the small example");
      empty.setSelection(settings.getBoolean(STARTS_EMPTY));
      empty.addListener(SWT.Selection, event -> settings.put(STARTS_EMPTY, empty.getSelection()));
    }

    @Override
    protected IStatus validateLinkedResource() {
      return Status.OK_STATUS;
    }

    @Override
    protected void createLinkTarget() {}
  }
}
