package org.covey.ui.requirements;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.core.source.WrittenRequirement;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.RequirementEdits;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.covey.ui.link.RequirementHome;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.covey.ui.text.SentenceField;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/**
 * Writes a requirement's text and formula, and goes on to the next, so a list is formalised in one
 * go.
 */
@SuppressWarnings("NullAway.Init") // The dialog has its fields made before it asks anything.
final class RequirementDialog extends Dialog {
  private static final int WIDTH = 720;
  private static final int TEXT_LINES = 3;

  private final RequirementHome home;
  private final List<String> order;
  private WrittenRequirement shown;
  private Text name;
  private Text text;
  private SentenceField formula;
  private Label complaint;

  /** The order is that of Back and Next. An empty name is for a new requirement. */
  RequirementDialog(Session session, List<String> order, String name) {
    super(Ui.shell());
    this.order = order;
    home = new RequirementHome(session);
    shown = find(name).orElse(blank(name));
  }

  private Optional<WrittenRequirement> find(String wanted) {
    Source source = home.source();
    EditRefusal.ifBroken(source);
    return RequirementText.in(source).stream()
        .filter(each -> each.name().equals(wanted))
        .findFirst();
  }

  private static WrittenRequirement blank(String name) {
    return new WrittenRequirement(name, "", "", Map.of(), Location.NONE, Location.NONE);
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 2;
    name = new Text(Ui.labelled(area, "&ID:"), SWT.BORDER);
    GridDataFactory.fillDefaults().grab(true, false).hint(WIDTH, SWT.DEFAULT).applyTo(name);
    name.addListener(SWT.Modify, event -> complaint.setText(""));
    labelAtTop(area, "&Text:");
    text = new Text(area, SWT.BORDER | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().hint(1, TEXT_LINES * text.getLineHeight()).applyTo(text);
    text.addListener(SWT.Traverse, event -> event.doit = true);
    labelAtTop(area, "&Formula:");
    formula = new SentenceField(area, home.session(), () -> home.isTheModel() ? "" : home.text());
    complaint = new Label(area, SWT.NONE);
    complaint.setForeground(Colour.ERROR.color());
    GridDataFactory.fillDefaults().span(2, 1).applyTo(complaint);
    return area;
  }

  private static void labelAtTop(Composite parent, String label) {
    GridDataFactory.swtDefaults()
        .align(SWT.BEGINNING, SWT.BEGINNING)
        .indent(0, 3)
        .applyTo(Ui.label(parent, label));
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    if (order.size() > 1) {
      createButton(parent, IDialogConstants.BACK_ID, IDialogConstants.BACK_LABEL, false);
      createButton(parent, IDialogConstants.NEXT_ID, IDialogConstants.NEXT_LABEL, false);
    }
    super.createButtonsForButtonBar(parent);
  }

  /** Once the buttons have their places, which follow the default button's. */
  @Override
  public void create() {
    super.create();
    getShell().addListener(SWT.Traverse, this::enter);
    show();
  }

  /**
   * GTK presses the default button after a pause, in which the next formula's first letters would
   * go to this one.
   */
  private void enter(Event key) {
    if (key.detail == SWT.TRAVERSE_RETURN
        && key.doit
        && !(key.display.getFocusControl() instanceof Button)) {
      key.detail = SWT.TRAVERSE_NONE;
      buttonPressed((Integer) getShell().getDefaultButton().getData());
    }
  }

  private void show() {
    int index = order.indexOf(shown.name());
    boolean isNew = shown.name().isEmpty();
    getShell()
        .setText(
            isNew ? "New Requirement" : "Requirement %d of %d".formatted(index + 1, order.size()));
    name.setText(shown.name());
    name.setEditable(isNew);
    text.setText(shown.text());
    formula.setText(shown.formula());
    if (order.size() > 1) {
      boolean hasNext = index + 1 < order.size();
      getButton(IDialogConstants.BACK_ID).setEnabled(index > 0);
      getButton(IDialogConstants.NEXT_ID).setEnabled(hasNext);
      // Enter leads through those that have no formula yet.
      getShell()
          .setDefaultButton(
              getButton(
                  hasNext && shown.formula().isEmpty()
                      ? IDialogConstants.NEXT_ID
                      : IDialogConstants.OK_ID));
    }
    if (isNew) {
      name.setFocus();
    } else {
      formula.setFocus();
    }
  }

  @Override
  protected void buttonPressed(int button) {
    if (button == IDialogConstants.CANCEL_ID) {
      cancelPressed();
    } else {
      RequirementHome.attempt(getShell().getText(), () -> saveAndGo(button));
    }
  }

  private void saveAndGo(int button) {
    String id = name.getText().strip();
    if (shown.name().isEmpty() && (id.isEmpty() || find(id).isPresent())) {
      Ui.setText(complaint, id.isEmpty() ? "Give it an ID." : "Another requirement has this ID.");
      return;
    }
    WrittenRequirement typed =
        new WrittenRequirement(
            id,
            text.getText().strip(),
            formula.getText().strip(),
            shown.attributes(),
            shown.at(),
            shown.formulaAt());
    if (!typed.equals(shown)) {
      home.edit(source -> RequirementEdits.write(source, Map.of(), List.of(typed)));
    }
    if (button == IDialogConstants.OK_ID) {
      okPressed();
    } else {
      String next = order.get(order.indexOf(id) + (button == IDialogConstants.NEXT_ID ? 1 : -1));
      shown = find(next).orElse(blank(next));
      show();
    }
  }
}
