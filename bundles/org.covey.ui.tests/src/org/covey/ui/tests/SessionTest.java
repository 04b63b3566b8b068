package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.api.worker.WorkerClient;
import org.covey.api.worker.WorkerJob;
import org.covey.frontend.file.ModelSource;
import org.covey.language.edit.TextEdit;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Session;
import org.covey.ui.session.UndoStack;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SessionTest {
  @AfterEach
  void close() {
    Workbench.closeEditors();
  }

  @Test
  void editsAndExtrasUndoInOrderAsSingleSteps() {
    CoveyEditor editor = Workbench.open("undo.covey", "input a: bool\n");
    Session session = editor.session();
    List<String> layout = new ArrayList<>();
    session.apply(
        List.of(new TextEdit(6, 1, "b"), new TextEdit(9, 4, "int8")),
        new UndoStack.Extra(() -> layout.add("renamed"), () -> layout.remove("renamed")));
    session.apply(
        List.of(), new UndoStack.Extra(() -> layout.add("moved"), () -> layout.remove("moved")));
    assertThat(session.current().text()).isEqualTo("input b: int8\n");

    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
    assertThat(layout).containsExactly("renamed");
    assertThat(session.document().get()).isEqualTo("input b: int8\n");
    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
    assertThat(layout).isEmpty();
    assertThat(session.document().get()).isEqualTo("input a: bool\n");

    Workbench.run(IWorkbenchCommandConstants.EDIT_REDO);
    Workbench.run(IWorkbenchCommandConstants.EDIT_REDO);
    assertThat(layout).containsExactly("renamed", "moved");
  }

  @Test
  void keepsTheLastGoodParse() {
    CoveyEditor editor = Workbench.open("good.covey", "input a: bool\n");
    Session session = editor.session();
    session.document().set("input a: {");
    Workbench.awaitChecked(editor);
    assertThat(session.parsed().get().syntaxProblems()).isNotEmpty();
    assertThat(session.lastGood().get().orElseThrow().text()).isEqualTo("input a: bool\n");
  }

  @Test
  void aCancelledCheckIsNotShownAsFinished() {
    Request request = Request.Check.previewed(new ModelSource(Path.of("m.covey"), ""));
    WorkerClient closed = new WorkerClient(List.of(), Duration.ZERO);
    closed.close();
    WorkerJob job = closed.submit(request, event -> {});
    CheckRun run = CheckRun.started(CheckedText.NOTHING, job, Duration.ZERO);
    Event.Done empty = new Event.Done(0, "", List.of(), Result.Checked.of(List.of()));
    assertThat(run.after(empty).failure()).isEmpty();
    job.cancel();
    assertThat(run.after(empty).failure()).contains("cancelled");
  }
}
