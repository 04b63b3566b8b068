package org.covey.ui.log;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Shows how a log's columns are taken, lets the user change that, and adds the log as a test. */
final class LogDialog extends Dialog {
  private static final int WIDTH = 860;
  private static final int MOST_SLACK = 1_000_000;
  private static final int LONGEST_MESSAGE = 400;
  private static final List<String> UNITS = List.of("", "ns", "us", "ms", "s", "min", "h");

  private final Session session;
  private final Path log;
  private final LogForm form;
  private @Nullable Label message;
  private @Nullable SourcePane sources;
  private boolean isBusy;

  LogDialog(Session session, Path log, LogForm form) {
    super(Ui.shell());
    this.session = session;
    this.log = log;
    this.form = form;
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText(RecordedLogs.TITLE + ": " + log.getFileName());
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    GridLayoutFactory.createFrom((GridLayout) area.getLayout())
        .numColumns(4)
        .spacing(8, 4)
        .applyTo(area);
    text(area, "&Name:", form.name(), form::setName);
    Text period =
        text(
            area,
            "&Period (s):",
            form.periodOfModel().map(BigDecimal::toPlainString).orElse(form.period()),
            form::setPeriod);
    period.setEnabled(form.periodOfModel().isEmpty());
    addTiming(area);
    sources = new SourcePane(area, form, this::validate);
    Spinner slack = new Spinner(Ui.labelled(area, "S&lack (steps):"), SWT.BORDER);
    slack.setValues(form.slack(), 0, MOST_SLACK, 0, 1, 10);
    slack.setToolTipText(
        "An output is not checked so many steps before and after it changes in the log");
    slack.addListener(SWT.Modify, event -> form.setSlack(slack.getSelection()));
    Button fills = new Button(area, SWT.CHECK);
    GridDataFactory.swtDefaults().span(2, 1).applyTo(fills);
    fills.setText("&Fill in other outputs from the model");
    fills.addListener(SWT.Selection, event -> form.setFills(fills.getSelection()));
    message = new Label(area, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .span(4, 1)
        .hint(WIDTH, convertHeightInCharsToPixels(3))
        .applyTo(message);
    return area;
  }

  private Text text(Composite parent, String label, String value, Consumer<String> changed) {
    Text text = new Text(Ui.labelled(parent, label), SWT.BORDER);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(text);
    text.setText(value);
    text.addListener(
        SWT.Modify,
        event -> {
          changed.accept(text.getText());
          validate();
        });
    return text;
  }

  private void addTiming(Composite parent) {
    String found = form.proposal().timeHeading();
    List<String> headings = new ArrayList<>(form.proposal().headings());
    if (found.isEmpty()) {
      headings.add(0, "");
    }
    Combo column = combo(parent, "&Time column:", headings, found, "(none: a row is a step)");
    Combo unit =
        combo(parent, "Its &unit:", UNITS, form.timing().unit(), "as in the log, or else s");
    for (Combo each : List.of(column, unit)) {
      each.addListener(
          SWT.Selection,
          event -> {
            form.setTiming(
                headings.get(column.getSelectionIndex()), UNITS.get(unit.getSelectionIndex()));
            validate();
          });
    }
  }

  private static Combo combo(
      Composite parent, String label, List<String> choices, String chosen, String none) {
    Combo combo = new Combo(Ui.labelled(parent, label), SWT.READ_ONLY);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(combo);
    choices.forEach(each -> combo.add(each.isEmpty() ? none : each));
    combo.select(Math.max(0, choices.indexOf(chosen)));
    return combo;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, "Add", true);
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
    validate();
    Objects.requireNonNull(sources).setFocus();
  }

  private void validate() {
    Optional<String> problem = form.problem();
    String advice =
        form.proposal().warnings().stream()
            .map(warning -> StringUtils.capitalize(warning.message()) + ".")
            .findFirst()
            .orElse("The suite remembers these choices for later logs.");
    say(problem.orElse(advice), problem.isPresent());
    getButton(IDialogConstants.OK_ID).setEnabled(problem.isEmpty() && !isBusy);
  }

  private void say(String text, boolean isError) {
    Label label = Objects.requireNonNull(message);
    label.setForeground((isError ? Colour.ERROR : Colour.MUTED).color());
    Ui.setText(label, StringUtils.abbreviate(text, LONGEST_MESSAGE));
  }

  @Override
  protected void okPressed() {
    setBusy(true);
    say("Reading the log…", false);
    RecordedLogs.add(
        session,
        log,
        form,
        () -> {
          isBusy = false;
          close();
        },
        reason -> {
          setBusy(false);
          say(reason.replace(log.toString(), String.valueOf(log.getFileName())), true);
        });
  }

  /** Once it is being written, the test cannot be called off. */
  private void setBusy(boolean now) {
    isBusy = now;
    getButton(IDialogConstants.OK_ID).setEnabled(!now);
    getButton(IDialogConstants.CANCEL_ID).setEnabled(!now);
  }

  @Override
  public boolean close() {
    return !isBusy && super.close();
  }
}
