package org.covey.ui.diagram.label;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Problem;
import org.covey.language.assist.MissingPeriod;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.load.Language;
import org.covey.language.model.Period;
import org.covey.language.model.Tagged;
import org.covey.language.source.Source;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.report.diagram.layout.Scene;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** A text field on the diagram in which a label is typed, with its errors below it. */
public final class LabelEditor {
  private static final int CHECK_DELAY_MS = 350;
  private static final int LEAST_WIDTH = 150;
  private static final int NOTE_WIDTH = 320;
  private static final String NO_PERIOD =
      "The model has no period yet. Enter keeps this and asks for one.";

  private final DiagramView view;
  private final Drawing drawing;
  private final LabelText label;
  private final Rect place;
  private final Text text;
  private final Label note;
  private final Completer completer;
  private final Runnable check = this::check;

  private LabelEditor(DiagramView view, LabelText label, Rect place) {
    this.view = view;
    this.label = label;
    this.place = place;
    drawing = view.drawing();
    text = new Text(view.canvas(), SWT.MULTI | SWT.BORDER);
    note = new Label(view.canvas(), SWT.WRAP);
    completer = new Completer(text, label, drawing.source().file());
  }

  /** Does nothing for a wire, which has no label. */
  public static void open(DiagramView view, Part part) {
    LabelText.of(view.drawing().source(), part).ifPresent(label -> open(view, part, label));
  }

  /** For a state or a transition. */
  public static void openTags(DiagramView view, Part part) {
    open(view, part, LabelText.ofTags(view.drawing().source(), (Tagged) part.element()));
  }

  private static void open(DiagramView view, Part part, LabelText label) {
    Scene scene = view.drawing().scene();
    Rect place = scene.bounds(part);
    if (part instanceof Edge edge) {
      place =
          scene
              .linkOf(edge)
              .flatMap(scene::route)
              .map(
                  route ->
                      route.hasLabel()
                          ? route.label().grown(3)
                          : Size.NONE.at(route.line().at(route.line().length() / 2).plus(6, 4)))
              .orElse(place);
    }
    new LabelEditor(view, label, place).start();
  }

  private void start() {
    text.setFont(view.fonts().font(TextStyle.BODY));
    text.setText(label.text());
    text.setSelection(0, label.nameLength());
    note.setFont(view.fonts().font(TextStyle.BODY));
    note.setVisible(false);
    text.addListener(SWT.Modify, event -> typed());
    text.addListener(SWT.KeyDown, this::key);
    text.addListener(SWT.Traverse, event -> event.doit &= event.detail != SWT.TRAVERSE_ESCAPE);
    text.addListener(SWT.FocusOut, event -> leave());
    Source opened = drawing.source();
    drawing
        .shown()
        .watch(
            text,
            shown -> {
              if (!shown.source().equals(opened)) {
                close();
              }
            });
    view.viewport().watch(text, any -> fit());
    view.hint().set(label.hint());
    text.setFocus();
  }

  private void key(Event event) {
    if (!event.doit || text.isDisposed() || completer.isProposalPopupOpen()) {
      return;
    }
    if (event.character == SWT.ESC) {
      event.doit = false;
      close();
    } else if (event.character == SWT.CR && (event.stateMask & SWT.SHIFT) == 0) {
      event.doit = false;
      commit(true);
    }
  }

  /** What was only offered is not taken by clicking elsewhere. */
  private void leave() {
    if (text.isDisposed() || completer.isProposalPopupOpen()) {
      return;
    }
    if (typedText().equals(label.text())) {
      close();
    } else {
      commit(false);
    }
  }

  /** What is refused stays open, so that nothing typed is lost. */
  private void commit(boolean byKey) {
    try {
      String typed = typedText();
      Change change = label.change().apply(typed);

      close();
      if (drawing.attempt(() -> drawing.draw(change))
          && byKey
          && lacksPeriod(typed, change.result())) {
        askForPeriod();
      }
    } catch (EditRefusal refusal) {
      show(Objects.requireNonNullElse(refusal.getMessage(), ""));
    }
  }

  private void askForPeriod() {
    Rect below = place.moved(new Point(0, place.height() + TextStyle.BODY.lineHeight()));
    LabelEditor period = new LabelEditor(view, LabelText.ofPeriod(drawing.source()), below);
    period.start();
    period.show("The model's period, in seconds");
  }

  /** Only a label that names a unit of time is worth the check. */
  private static boolean lacksPeriod(String typed, Source source) {
    return typed.contains("sec")
        && source.topLevel(Period.class).isEmpty()
        && Language.lower(source).problems().stream().anyMatch(MissingPeriod::isCauseOf);
  }

  private String typedText() {
    return text.getText().replace("\r\n", "\n");
  }

  private void close() {
    if (text.isDisposed()) {
      return;
    }
    boolean hadFocus = text.isFocusControl();
    Stream.of(text.getListeners(SWT.FocusOut))
        .forEach(listener -> text.removeListener(SWT.FocusOut, listener));
    view.hint().set("");
    if (hadFocus) {
      view.canvas().forceFocus();
    }
    text.dispose();
    note.dispose();
  }

  private void typed() {
    fit();
    text.getDisplay().timerExec(CHECK_DELAY_MS, check);
  }

  /** Shows a syntax error, or else the first error that the model would have anew. */
  private void check() {
    if (text.isDisposed()) {
      return;
    }
    String typed = typedText();
    Set<String> known =
        drawing.session().checked().get().problems().stream()
            .map(Problem::message)
            .collect(Collectors.toSet());
    try {
      Source result = label.change().apply(typed).result();
      Job.createSystem(
              "Checking a label",
              monitor -> {
                String message =
                    Language.lower(result).problems().stream()
                        .filter(Problem::isError)
                        .map(
                            problem ->
                                MissingPeriod.isCauseOf(problem) ? NO_PERIOD : problem.message())
                        .filter(each -> !known.contains(each))
                        .findFirst()
                        .orElse("");
                Ui.later(() -> showIfStill(typed, message));
              })
          .schedule();
    } catch (EditRefusal refusal) {
      show(Objects.requireNonNullElse(refusal.getMessage(), ""));
    }
  }

  private void showIfStill(String typed, String message) {
    if (!text.isDisposed() && typedText().equals(typed)) {
      show(message);
    }
  }

  private void show(String message) {
    note.setText(message.replace("&", "&&"));
    note.setBackground(Colour.ERROR_FILL.color());
    note.setForeground(Colour.TEXT.color());
    note.setVisible(!message.isEmpty());
    fit();
  }

  private void fit() {
    Composite canvas = view.canvas();
    Viewport viewport = view.viewport().get();
    Point corner = viewport.toWindow(place.corner());
    Size content = view.fonts().size(List.of(typedText().split("\n", -1)), TextStyle.BODY);
    int width =
        (int)
            Math.max(
                Math.max(LEAST_WIDTH, Math.min(place.width() * viewport.zoom(), NOTE_WIDTH)),
                content.width() + 30);
    int height = text.getLineCount() * text.getLineHeight() + 12;
    int x = (int) Math.max(0, Math.min(corner.x(), canvas.getClientArea().width - width));
    int y = (int) Math.max(0, Math.min(corner.y(), canvas.getClientArea().height - height));
    text.setBounds(x, y, width, height);
    note.setSize(
        note.computeSize(
            Math.min(NOTE_WIDTH, note.computeSize(SWT.DEFAULT, SWT.DEFAULT).x), SWT.DEFAULT));
    int below = y + height + 2;
    note.setLocation(
        Math.max(0, Math.min(x, canvas.getClientArea().width - note.getSize().x)),
        below + note.getSize().y > canvas.getClientArea().height - 40
            ? y - note.getSize().y - 2
            : below);
  }
}
