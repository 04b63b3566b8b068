package org.covey.sirius.workbench;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.covey.language.resource.TextResource;
import org.covey.sirius.files.TextMerge;
import org.covey.ui.look.Ui;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.LocationKind;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.emf.edit.domain.EditingDomain;

/**
 * Merges a model's file into an editor's unsaved text. Sirius, like a text editor, would only offer
 * to drop one of the two.
 */
final class Reloads {
  private static final String SYNC = "common.tools.api.resource.";
  private static final Set<String> CHANGED = Set.of("EXTERNAL_CHANGED", "CONFLICTING_CHANGED");
  private static final Set<Object> OWN_POLICIES = Collections.newSetFromMap(new WeakHashMap<>());

  private Reloads() {}

  /** Answers for a session's Covey models, and leaves its other files to Sirius. */
  static void takeOver(Object session) {
    Object usual = Sirius.call(session, "getReloadingPolicy");
    if (OWN_POLICIES.contains(usual)) {
      return;
    }
    Object own =
        Sirius.implement(
            "business.api.session.ReloadingPolicy",
            asked -> {
              if (asked[1] instanceof TextResource model && CHANGED.contains(asked[2].toString())) {
                merge(session, model);
                return List.of();
              }
              return Sirius.call(usual, "getActions", asked);
            });
    OWN_POLICIES.add(own);
    Sirius.call(session, "setReloadingPolicy", own);
  }

  private static void merge(Object session, TextResource model) {
    EditingDomain domain = Sirius.domainIn(session);
    if (Sirius.isBusy(domain)) {
      Sirius.whenIdle(domain, () -> merge(session, model));
      return;
    }
    try {
      String file = model.fileText();
      String unsaved = model.isModified() ? model.text() : model.savedText();
      TextMerge merge = TextMerge.of(model.savedText(), unsaved, file);
      reload(session, model, ClashDialog.settle(merge, model.getURI(), "Sirius"));
    } catch (IOException e) {
      Ui.later(() -> Ui.refuse("Cannot read " + model.getURI().lastSegment(), e.getMessage()));
    }
  }

  /** Reads the file again but shows the given text, which is unsaved if it differs. */
  static void reload(Object session, TextResource model, String text) {
    model.carryOver(text);
    String status = SYNC + "ResourceSetSync$ResourceStatus";
    Object change =
        Sirius.create(
            SYNC + "ResourceSyncClient$ResourceStatusChange",
            model,
            Sirius.constant(status, "CHANGES_CANCELED"),
            Sirius.constant(status, "CHANGED"));
    Sirius.call(session, "statusesChanged", List.of(change));
    // What is on the stack was done to objects that the reload has replaced.
    Sirius.callStatic(
        "common.tools.api.util.CommandStackUtil",
        "flushOperations",
        Sirius.domainIn(session).getCommandStack());
  }

  /** Sirius discards edits by undoing them, which cannot reach those from before a reload. */
  static void dropDiscarded(Object session, TextResource model) {
    if ((Boolean) Sirius.call(session, "isOpen")
        && model.isLoaded()
        && !model.isModified()
        && !model.text().equals(model.savedText())) {
      reload(session, model, model.savedText());
    }
  }

  /** After the file has changed from the given text, as when Sirius has saved it. */
  static void updateSourceEditor(TextResource model, String before) {
    ITextFileBuffer buffer =
        FileBuffers.getTextFileBufferManager()
            .getTextFileBuffer(AirdFiles.fileAt(model.getURI()).getFullPath(), LocationKind.IFILE);
    if (buffer == null || !buffer.isDirty() || buffer.isSynchronized()) {
      return;
    }
    TextMerge merge = TextMerge.of(before, buffer.getDocument().get(), model.savedText());
    try {
      String text = ClashDialog.settle(merge, model.getURI(), "the built-in editor");
      buffer.revert(null);
      if (!buffer.getDocument().get().equals(text)) {
        buffer.getDocument().set(text);
      }
    } catch (CoreException e) {
      Ui.refuse("Cannot read " + model.getURI().lastSegment(), e.getMessage());
    }
  }
}
