package org.covey.ui.generate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.ui.look.Ui;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.DialogSettings;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.IDialogSettings;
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
import org.eclipse.ui.PlatformUI;
import org.osgi.framework.FrameworkUtil;

/** A dialog whose fields become a command's options. It remembers them for each model. */
public abstract class OptionsDialog extends Dialog {
  private static final int LARGEST = 1_000_000_000;

  private final String title;
  private final String verb;
  private final IDialogSettings settings;
  private final Map<String, Supplier<String>> fields = new LinkedHashMap<>();
  private final List<BooleanSupplier> requirements = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();

  protected OptionsDialog(String title, String verb, Path model) {
    super(Ui.shell());
    this.title = title;
    this.verb = verb;
    IDialogSettings all =
        PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(OptionsDialog.class))
            .getDialogSettings();
    settings = DialogSettings.getOrCreateSection(all, title + " " + model);
  }

  /** Adds the fields, to a layout of two columns. */
  protected abstract void createFields(Composite parent);

  /** A field's value, once the dialog was accepted. */
  protected final String value(String key) {
    return Objects.requireNonNull(values.get(key), key);
  }

  /** The time limit and the fields with these keys, as a command line has them. */
  protected final List<String> options(List<String> keys) {
    return Stream.concat(
            Stream.of("--budget", value("budget") + "s"),
            keys.stream().flatMap(key -> Stream.of("--" + key, value(key))))
        .toList();
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText(title);
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 2;
    createFields(area);
    return area;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, verb, true).setFocus();
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
    validate();
  }

  private void validate() {
    getButton(IDialogConstants.OK_ID)
        .setEnabled(requirements.stream().allMatch(BooleanSupplier::getAsBoolean));
  }

  @Override
  protected void okPressed() {
    fields.forEach((key, field) -> values.put(key, field.get()));
    values.forEach(settings::put);
    super.okPressed();
  }

  private String remembered(String key, String otherwise) {
    return Objects.requireNonNullElse(settings.get(key), otherwise);
  }

  /** Check boxes, of which one at least must be on. The value is their names between commas. */
  protected final void several(
      Composite parent, String label, String key, List<String> names, List<String> usual) {
    GridDataFactory.swtDefaults()
        .align(SWT.BEGINNING, SWT.BEGINNING)
        .indent(0, 3)
        .applyTo(label(parent, label));
    Composite group = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(12, 2).applyTo(group);
    List<String> chosen = List.of(remembered(key, String.join(",", usual)).split(","));
    List<Button> boxes = new ArrayList<>();
    for (String name : names) {
      Button box = new Button(group, SWT.CHECK);
      box.setText(name);
      box.setSelection(chosen.contains(name));
      box.addListener(SWT.Selection, event -> validate());
      boxes.add(box);
    }
    requirements.add(() -> boxes.stream().anyMatch(Button::getSelection));
    fields.put(
        key,
        () ->
            boxes.stream()
                .filter(Button::getSelection)
                .map(Button::getText)
                .collect(Collectors.joining(",")));
  }

  /**
   * A choice among texts that each start with the value and a colon. The first is the usual one.
   */
  protected final void one(Composite parent, String label, String key, List<String> choices) {
    label(parent, label);
    Combo combo = new Combo(parent, SWT.READ_ONLY);
    GridDataFactory.fillDefaults().applyTo(combo);
    choices.forEach(combo::add);
    List<String> names = choices.stream().map(choice -> choice.split(":")[0]).toList();
    combo.select(Math.max(0, names.indexOf(remembered(key, ""))));
    fields.put(key, () -> names.get(combo.getSelectionIndex()));
  }

  protected final Spinner number(Composite parent, String label, String key, int least, int usual) {
    label(parent, label);
    Spinner spinner = new Spinner(parent, SWT.BORDER);
    spinner.setValues(
        Integer.parseInt(remembered(key, Integer.toString(usual))), least, LARGEST, 0, 1, 10);
    fields.put(key, () -> Integer.toString(spinner.getSelection()));
    return spinner;
  }

  protected final void criteria(Composite parent, Machine machine, Criterion... more) {
    several(
        parent,
        "Criteria:",
        "criteria",
        Stream.concat(Criteria.fitting(machine).stream(), Stream.of(more))
            .map(Criterion::toString)
            .toList(),
        Criteria.defaults(machine).stream().map(Criterion::toString).toList());
  }

  private static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(text);
    return label;
  }
}
