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

/**
 * Merges a model's file into an editor's unsaved text. Sirius, like a text editor, would only offer
 * to drop one of the two.
 */
final class Reloads {
  private static final String SIRIUS = "Sirius";
  private static final String ACTION = "business.api.session.ReloadingPolicy$Action";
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
                // Not now, when a tool may be about to change the text.
                Sirius.whenIdle(Sirius.domainIn(session), () -> merge(session, model));
                return List.of();
              }
              List<Object> actions = Sirius.list(Object.class, usual, "getActions", asked);
              // Removing a deleted model would cost its positions, should the file come back.
              return actions.contains(Sirius.constant(ACTION, "REMOVE"))
                      && isOnlyFor(session, asked[1])
                  ? List.of(Sirius.constant(ACTION, "CLOSE_SESSION"))
                  : actions;
            });
    OWN_POLICIES.add(own);
    Sirius.call(session, "setReloadingPolicy", own);
  }

  private static boolean isOnlyFor(Object session, Object model) {
    return model instanceof TextResource
        && Sirius.list(Object.class, session, "getSemanticResources").equals(List.of(model));
  }

  private static void merge(Object session, TextResource model) {
    if (!isHeld(session, model)) {
      return;
    }
    try {
      String file = model.fileText();
      String text = merged(model, file);
      // It may be saved again while the user is being asked.
      for (String now = model.fileText(); !now.equals(file); now = model.fileText()) {
        text = ClashDialog.settle(TextMerge.of(file, text, now), model.getURI(), SIRIUS);
        file = now;
      }
      reload(session, model, text);
    } catch (IOException e) {
      Ui.refuse("Cannot read " + model.getURI().lastSegment(), e.getMessage());
    }
  }

  static boolean isHeld(Object session, TextResource model) {
    return model.isLoaded() && (Boolean) Sirius.call(session, "isOpen");
  }

  static String merged(TextResource model, String file) {
    String unsaved = model.isModified() ? model.text() : model.savedText();
    return ClashDialog.settle(
        TextMerge.of(model.savedText(), unsaved, file), model.getURI(), SIRIUS);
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

  /** Reloads a model that counts as saved, yet shows another text than its file. */
  static void returnToSaved(Object session, TextResource model) {
    if (isHeld(session, model) && !model.isModified() && !model.text().equals(model.savedText())) {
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
