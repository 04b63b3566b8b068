package org.covey.ui.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.load.Language;
import org.covey.ui.help.Welcome;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.problems.ClosedModelChecks;
import org.covey.ui.wizard.ExampleProject;
import org.covey.ui.worker.Workers;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.application.ActionBarAdvisor;
import org.eclipse.ui.application.IActionBarConfigurer;
import org.eclipse.ui.application.IWorkbenchConfigurer;
import org.eclipse.ui.application.IWorkbenchWindowConfigurer;
import org.eclipse.ui.application.WorkbenchAdvisor;
import org.eclipse.ui.application.WorkbenchWindowAdvisor;
import org.eclipse.ui.ide.IDE;

/** Sets up the workbench and takes it down. */
final class CoveyAdvisor extends WorkbenchAdvisor {
  private static final Point WINDOW = new Point(1920, 1080);

  /** Images that the stock views and wizards expect the application to declare. */
  private static final Map<String, String> STOCK_IMAGES =
      Map.of(
          IDE.SharedImages.IMG_OBJ_PROJECT,
          "obj16/prj_obj",
          IDE.SharedImages.IMG_OBJ_PROJECT_CLOSED,
          "obj16/cprj_obj");

  private final List<Path> files;
  private Runnable stopChecks = () -> {};

  CoveyAdvisor(List<Path> files) {
    this.files = files;
  }

  @Override
  public String getInitialWindowPerspectiveId() {
    return Perspective.MODELLING.id();
  }

  @Override
  public IAdaptable getDefaultPageInput() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }

  @Override
  public void initialize(IWorkbenchConfigurer configurer) {
    configurer.setSaveAndRestore(true);
    // The parser takes a second to set up, which the window need not wait for.
    Job.createSystem("Loading the language", (ICoreRunnable) monitor -> Language.parse("", ""))
        .schedule();
    IDE.registerAdapters();
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(new CompanionFiles(), IResourceChangeEvent.POST_CHANGE);
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(new TestFileWatch(), IResourceChangeEvent.POST_CHANGE);
    STOCK_IMAGES.forEach(
        (key, name) ->
            ResourceLocator.imageDescriptorFromBundle(
                    "org.eclipse.ui.ide", "icons/full/" + name + ".svg")
                .ifPresent(image -> configurer.declareImage(key, image, true)));
  }

  @Override
  public WorkbenchWindowAdvisor createWorkbenchWindowAdvisor(IWorkbenchWindowConfigurer window) {
    return new WorkbenchWindowAdvisor(window) {
      @Override
      public void preWindowOpen() {
        Rectangle screen = Display.getCurrent().getPrimaryMonitor().getClientArea();
        window.setInitialSize(
            new Point(Math.min(WINDOW.x, screen.width), Math.min(WINDOW.y, screen.height)));
        window.setTitle("Covey");
        window.setShowCoolBar(true);
        window.setShowStatusLine(true);
        window.setShowProgressIndicator(true);
        // A text editor hands the end of each drag to this listener, and fails if there is none.
        window.configureEditorAreaDropListener(new DropTargetAdapter());
      }

      @Override
      public void postWindowOpen() {

        PerspectiveSwitch.follow(window.getWindow());
        NativeTheme.follow(window.getWindow().getShell());
        fitScreen(window.getWindow().getShell());
        keepKeyboard(window.getWindow());
      }

      @Override
      public ActionBarAdvisor createActionBarAdvisor(IActionBarConfigurer bars) {
        return new Menus(bars);
      }
    };
  }

  /** The control that had the keyboard may be replaced behind a dialog, and then no key works. */
  private static void keepKeyboard(IWorkbenchWindow window) {
    Shell shell = window.getShell();
    Display display = shell.getDisplay();
    Runnable restore =
        () -> {
          if (shell.equals(display.getActiveShell()) && display.getFocusControl() == null) {
            Optional.ofNullable(window.getPartService().getActivePart())
                .ifPresent(IWorkbenchPart::setFocus);
          }
        };
    shell.addListener(SWT.Activate, event -> Ui.later(restore));
  }

  @Override
  public void postStartup() {
    if (PerspectiveLayouts.isOutdated(Ui.page())) {
      Ui.page().resetPerspective();
    }
    PreferencePages.prune(PlatformUI.getWorkbench().getPreferenceManager());
    ExampleProject.createAtFirstStart();
    files.forEach(FileOpener::open);
    if (Ui.page().getEditorReferences().length == 0) {
      Welcome.open();
    }
    FileOpener.refresh(ResourcesPlugin.getWorkspace().getRoot());
    stopChecks = ClosedModelChecks.start(Display.getCurrent());
  }

  @Override
  public void postShutdown() {
    stopChecks.run();
    Workers.close();
    try {
      ResourcesPlugin.getWorkspace().save(true, null);
    } catch (CoreException e) {
      ILog.of(CoveyAdvisor.class).log(e.getStatus());
    }
  }

  /** Only the window manager knows how much of a small screen is left inside the frame. */
  private static void fitScreen(Shell shell) {
    Rectangle screen = shell.getMonitor().getClientArea();
    if (shell.getSize().x >= screen.width || shell.getSize().y >= screen.height) {
      shell.setMaximized(true);
    }
  }
}
