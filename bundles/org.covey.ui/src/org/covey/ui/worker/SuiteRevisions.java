package org.covey.ui.worker;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.nio.file.Path;
import org.covey.api.request.Request;
import org.covey.suite.SuiteFolder;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/**
 * The suites that a worker has read and is about to write back, as for an update. What the user
 * saved there meanwhile would be lost. It lives on the UI thread.
 */
public final class SuiteRevisions {
  private static final Multiset<Path> FOLDERS = HashMultiset.create();
  private static final ListenerList<Runnable> LISTENERS = new ListenerList<>();

  private SuiteRevisions() {}

  public static boolean isUnderWay(SuiteFolder folder) {
    return FOLDERS.contains(folder.path());
  }

  /** Runs the action whenever one starts or ends, until the widget is disposed. */
  public static void watch(Widget owner, Runnable action) {
    LISTENERS.add(action);
    owner.addListener(SWT.Dispose, event -> LISTENERS.remove(action));
  }

  /** If the request is one of them, it counts as under way until the result is run. */
  static Runnable begin(Request request) {
    Path folder =
        request instanceof Request.Update update
            ? update.suite()
            : request instanceof Request.Justify justify ? justify.suite() : null;
    if (folder == null) {
      return () -> {};
    }
    FOLDERS.add(folder);
    LISTENERS.forEach(Runnable::run);
    return () -> {
      FOLDERS.remove(folder);
      LISTENERS.forEach(Runnable::run);
    };
  }
}
