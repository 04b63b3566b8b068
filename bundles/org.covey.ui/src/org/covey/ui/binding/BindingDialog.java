package org.covey.ui.binding;

import com.google.common.collect.Iterables;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.suite.ReportPhrases;
import org.covey.target.binding.Binding;
import org.covey.target.binding.BindingForm;
import org.covey.target.binding.BindingForm.Field;
import org.covey.target.binding.BindingForm.Row;
import org.covey.target.binding.BindingReview;
import org.covey.ui.look.Background;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Navigation;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Edits the binding of a C file to a model, and checks it as it is typed. */
@SuppressWarnings("NullAway.Init") // The controls are made before anything is asked of them.
final class BindingDialog extends Dialog {
  static final String TITLE = "Binding";
  private static final int SAVE_ID = IDialogConstants.CLIENT_ID;
  private static final int CHECK_DELAY_MS = 300;
  private static final int WIDTH = 940;
  private static final int LIST_HEIGHT = 270;

  private final BindingForm form;
  private final Binding given;
  private final String verb;
  private final Map<Field, OfferField> functions = new EnumMap<>(Field.class);
  private final Runnable check = this::check;
  private BindingReview review;
  private Table table;
  private ScrolledComposite scroller;
  private @Nullable EntryPane pane;
  private Label verdict;
  private Text remarks;
  private boolean isChecking;
  private boolean isOutdated;

  BindingDialog(Shell parent, BindingForm form, BindingReview review, String verb) {
    super(parent);
    this.form = form;
    given = form.binding();
    this.review = review;
    this.verb = verb;
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText(TITLE);
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    createFields(area);
    SashForm sash = new SashForm(area, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).hint(WIDTH, LIST_HEIGHT).applyTo(sash);
    createList(sash);
    scroller = new ScrolledComposite(sash, SWT.V_SCROLL);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> Optional.ofNullable(pane).ifPresent(EntryPane::fit));
    Composite foot = new Composite(area, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(foot);
    GridDataFactory.fillDefaults().applyTo(foot);
    verdict = new Label(foot, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(verdict);
    Ui.button(foot, "&Add Constant…", this::addConstant);
    remarks = new Text(area, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().hint(1, 3 * remarks.getLineHeight()).applyTo(remarks);
    return area;
  }

  private void createFields(Composite area) {
    Composite top = new Composite(area, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(6).applyTo(top);
    GridDataFactory.fillDefaults().applyTo(top);
    function(top, Field.STEP, "S&tep:", "Runs once in each step");
    function(top, Field.INIT, "&Init:", "Runs at the start of each test");
    function(
        top, Field.START, "Start:", "Runs after init, once the state that a test presets is set");
    text(top, Field.FAULT, "Fault:", "such as result != 0");
    text(top, Field.STUBS, "Stubs:", "a C file with drivers' bodies");
    text(top, Field.COMMENT, "Comment:", "");
  }

  private void function(Composite parent, Field field, String title, String tip) {
    OfferField box =
        new OfferField(
            parent,
            title,
            tip,
            () -> set(field, Objects.requireNonNull(functions.get(field)).text()));
    box.setText(form.get(field));
    functions.put(field, box);
  }

  private void text(Composite parent, Field field, String title, String hint) {
    Text text = new Text(Ui.labelled(parent, title), SWT.BORDER);
    GridDataFactory.fillDefaults().hint(1, SWT.DEFAULT).applyTo(text);
    text.setMessage(hint);
    text.setText(form.get(field));
    text.addModifyListener(event -> set(field, text.getText()));
  }

  private void set(Field field, String text) {
    form.set(field, text);
    changed();
  }

  private void createList(Composite parent) {
    Composite frame = new Composite(parent, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    frame.setLayout(layout);
    table = new Table(frame, SWT.BORDER | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    for (String title : List.of("Name", "Kind", "In C")) {
      TableColumn column = new TableColumn(table, SWT.LEFT);
      column.setText(title);
      layout.setColumnData(column, new ColumnWeightData(title.equals("Kind") ? 2 : 5));
    }
    table.addListener(SWT.Selection, event -> select(table.getSelectionIndex()));
    table.addListener(
        SWT.Traverse,
        event -> {
          if (event.detail == SWT.TRAVERSE_RETURN && pane != null) {
            event.doit = false;
            pane.setFocus();
          }
        });
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    if (!verb.isEmpty()) {
      createButton(parent, IDialogConstants.OK_ID, "Save and " + verb, true);
    }
    createButton(parent, SAVE_ID, "&Save", verb.isEmpty());
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
    show();
    select(Math.max(0, Iterables.indexOf(form.rows(), row -> !review.problemsOf(row).isEmpty())));
    table.setFocus();
  }

  private void select(int index) {
    if (index >= 0 && index < table.getItemCount()) {
      Row row = form.rows().get(index);
      table.setSelection(index);
      pane =
          new EntryPane(
              scroller,
              row,
              form.entry(row),
              entry -> {
                form.set(row, entry);
                fill(table.getItem(index), row);
                changed();
              });
      pane.show(review);
    }
  }

  private void addConstant() {
    InputDialog dialog =
        new InputDialog(
            getShell(),
            "Add Constant",
            "The parameter or variable that is to have a fixed value:",
            "",
            name -> name.isBlank() ? "" : null);
    if (dialog.open() == OK) {
      Row row = form.addConstant(dialog.getValue());
      show();
      select(form.rows().indexOf(row));
      Objects.requireNonNull(pane).setFocus();
      changed();
    }
  }

  private void changed() {
    isOutdated = true;
    verdict.setForeground(Colour.MUTED.color());
    verdict.setText("Checking…");
    allowGoingOn(false);
    verdict.getDisplay().timerExec(CHECK_DELAY_MS, check);
  }

  private void allowGoingOn(boolean allowed) {
    Optional.ofNullable(getButton(IDialogConstants.OK_ID))
        .ifPresent(button -> button.setEnabled(allowed));
  }

  /** One at a time, since a big program takes seconds. */
  private void check() {
    if (!isChecking && !verdict.isDisposed()) {
      isChecking = true;
      isOutdated = false;
      Background.run(
          "Checking the binding", form.review(), this::checked, reason -> checked(review));
    }
  }

  private void checked(BindingReview next) {
    isChecking = false;
    if (isOutdated) {
      check();
    } else if (!verdict.isDisposed()) {
      review = next;
      show();
    }
  }

  private void show() {
    List<Row> rows = form.rows();
    table.setItemCount(rows.size());
    IntStream.range(0, rows.size()).forEach(i -> fill(table.getItem(i), rows.get(i)));
    functions.forEach(
        (field, box) -> {
          box.offer(review.functionsLike(wordFor(field)));
          box.setWrong(review.problemsOf(field).stream().anyMatch(Problem::isError));
        });
    if (pane != null) {
      pane.show(review);
    }
    remarks.setText(
        Stream.concat(
                Stream.of(Field.values())
                    .flatMap(
                        field ->
                            review.problemsOf(field).stream()
                                .map(
                                    problem ->
                                        StringUtils.capitalize(wordFor(field))
                                            + ": "
                                            + inWords(problem))),
                review.otherProblems().stream().map(problem -> placeOf(problem) + inWords(problem)))
            .collect(Collectors.joining("\n")));
    long errors = review.errors();
    verdict.setForeground((errors == 0 ? Colour.COVERED : Colour.ERROR).color());
    Ui.setText(
        verdict,
        (errors == 0 ? "✓ " : "✗ ")
            + form.file().getFileName()
            + (errors == 0
                ? " is complete."
                : " has " + ReportPhrases.count(errors, "error") + "."));
    allowGoingOn(errors == 0);
  }

  private String placeOf(Problem problem) {
    return problem.at().file().equals(form.file().toString())
        ? ""
        : Navigation.name(problem.at()) + ": ";
  }

  private static String wordFor(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private void fill(TableItem item, Row row) {
    List<Problem> problems = review.problemsOf(row);
    boolean isWrong = problems.stream().anyMatch(Problem::isError);
    String inC =
        form.entry(row)
            .map(entry -> entry.isLeftOut() ? "(nothing)" : entry.c().text() + entry.call().text())
            .orElse("(left out)");
    item.setText(
        new String[] {
          (isWrong ? "✗ " : problems.isEmpty() ? "" : "⚠ ") + row.name(), wordFor(row.part()), inC
        });
    item.setForeground(
        0, (isWrong ? Colour.ERROR : problems.isEmpty() ? Colour.TEXT : Colour.UNDECIDED).color());
  }

  /** The checker advises in the file's terms, and lists what the form offers anyway. */
  static String inWords(Problem problem) {
    return problem
        .message()
        .replace("give it null", "choose Nothing")
        .replaceFirst("; candidates: .*", "");
  }

  /** Esc is easily pressed once too often, as to close a list. */
  @Override
  protected boolean canHandleShellCloseEvent() {
    return form.binding().equals(given)
        || MessageDialog.openConfirm(getShell(), TITLE, "Discard the changes to the binding?");
  }

  @Override
  protected void buttonPressed(int id) {
    if (id != IDialogConstants.CANCEL_ID) {
      try {
        form.save();
      } catch (InputException e) {
        Ui.refuse("Cannot save the binding", e.getMessage());
        return;
      }
      FileOpener.refresh(form.file());
    }
    setReturnCode(id);
    close();
  }
}
