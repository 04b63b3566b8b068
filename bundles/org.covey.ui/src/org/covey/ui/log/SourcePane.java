package org.covey.ui.log;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.covey.core.machine.Port;
import org.covey.suite.Tolerances;
import org.covey.suite.log.SignalConversion;
import org.covey.suite.log.SignalSource;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ShownSignals;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** A list of the model's signals with their sources, and the fields of the one that is selected. */
final class SourcePane {
  private static final String NO_COLUMN = "(none)";
  private static final int SHOWN_ROWS = 11;
  private static final Map<String, Integer> WEIGHTS =
      ImmutableMap.of("Signal", 5, "Kind", 1, "Taken from", 5);

  private final LogForm form;
  private final Runnable changed;
  private final Table table;
  private final Combo column;
  private final Text value;
  private final Text conversion;
  private final Text tolerance;
  private boolean isFilling;

  /** The parent has a grid of four columns. */
  SourcePane(Composite parent, LogForm form, Runnable changed) {
    this.form = form;
    this.changed = changed;
    GridDataFactory.swtDefaults().span(3, 1).indent(0, 4).applyTo(Ui.label(parent, "&Signals:"));
    Button holds = Ui.button(parent, "Hold the Other &Inputs at Zero", this::holdTheRest);
    holds.setToolTipText(
        "Each input without a column gets the value of its range that is nearest to zero");
    GridDataFactory.swtDefaults().align(SWT.END, SWT.CENTER).applyTo(holds);
    Composite holder = new Composite(parent, SWT.NONE);
    TableColumnLayout layout = new TableColumnLayout();
    holder.setLayout(layout);
    table = new Table(holder, SWT.BORDER | SWT.SINGLE | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    WEIGHTS.forEach(
        (heading, weight) -> {
          TableColumn each = new TableColumn(table, SWT.NONE);
          each.setText(heading);
          layout.setColumnData(each, new ColumnWeightData(weight, 70));
        });
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .span(4, 1)
        .hint(1, (SHOWN_ROWS + 1) * table.getItemHeight())
        .applyTo(holder);
    column = new Combo(Ui.labelled(parent, "&Column:"), SWT.READ_ONLY);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(column);
    column.add(NO_COLUMN);
    form.proposal().headings().forEach(column::add);
    column.addListener(SWT.Selection, event -> read());
    value = field(parent, "&Held at:");
    conversion = field(parent, "Con&version:");
    tolerance = field(parent, "T&olerance:");
    for (int i = 0; i < form.ports().size(); i++) {
      new TableItem(table, SWT.NONE);
      show(i);
    }
    table.addListener(SWT.Selection, event -> fill());
    table.setSelection(
        IntStream.range(0, table.getItemCount())
            .filter(i -> form.problemOf(i).isPresent() || form.isGuess(i))
            .findFirst()
            .orElse(0));
    fill();
  }

  private Text field(Composite parent, String label) {
    Text text = new Text(Ui.labelled(parent, label), SWT.BORDER);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(text);
    text.addListener(SWT.Modify, event -> read());
    return text;
  }

  private void holdTheRest() {
    form.holdTheRest();
    IntStream.range(0, table.getItemCount()).forEach(this::show);
    fill();
    changed.run();
  }

  void setFocus() {
    table.setFocus();
  }

  private void show(int signal) {
    SignalSource source = form.source(signal);
    String words = source.isGiven() || form.isInput(signal) ? source.describe() : "not checked";
    TableItem item = table.getItem(signal);
    item.setText(
        new String[] {
          ShownSignals.filter().get().describe(source.signal()),
          form.isInput(signal) ? "input" : "output",
          words + (form.isGuess(signal) ? " (guessed by its name)" : "")
        });
    item.setForeground(form.problemOf(signal).isPresent() ? Colour.ERROR.color() : null);
  }

  private void fill() {
    int signal = table.getSelectionIndex();
    if (signal < 0) {
      return;
    }
    SignalSource source = form.source(signal);
    isFilling = true;
    column.select(1 + form.proposal().headings().indexOf(source.column()));
    value.setText(source.value());
    conversion.setText(source.conversion());
    tolerance.setText(source.tolerance());
    isFilling = false;
    enable(signal);
  }

  private void enable(int signal) {
    Port port = form.ports().get(signal);
    boolean hasColumn = column.getSelectionIndex() > 0;
    boolean isFloat = port.domain().type().isFloat();
    enable(value, form.isInput(signal) && !hasColumn, port.domain().toString());
    enable(conversion, hasColumn, "such as " + SignalConversion.exampleFor(port));
    enable(
        tolerance,
        hasColumn && !form.isInput(signal) && Tolerances.isNumber(port),
        isFloat ? "the log's rounding, or such as 2%" : "such as 1 or 2%");
  }

  private static void enable(Text field, boolean isEnabled, String hint) {
    field.setEnabled(isEnabled);
    field.setMessage(isEnabled ? hint : "");
  }

  private void read() {
    int signal = table.getSelectionIndex();
    if (isFilling || signal < 0) {
      return;
    }
    enable(signal);
    String heading = column.getSelectionIndex() > 0 ? column.getText() : "";
    form.setSource(
        signal,
        new SignalSource(
            form.source(signal).signal(),
            heading,
            textOf(value),
            textOf(conversion),
            textOf(tolerance)));
    show(signal);
    changed.run();
  }

  private static String textOf(Text field) {
    return field.getEnabled() ? field.getText().strip() : "";
  }
}
