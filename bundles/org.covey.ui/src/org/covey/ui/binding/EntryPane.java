package org.covey.ui.binding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Problem;
import org.covey.target.binding.Binding.Entry;
import org.covey.target.binding.Binding.Word;
import org.covey.target.binding.BindingForm.Part;
import org.covey.target.binding.BindingForm.Row;
import org.covey.target.binding.BindingReview;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The fields of one row of a binding. Only those show that apply to it, or that hold something. */
final class EntryPane {
  private final ScrolledComposite scroller;
  private final Composite pane;
  private final Row row;
  private final Consumer<Optional<Entry>> changed;
  private final List<Use> uses;
  private final Label problems;
  private final Combo use;
  private final OfferField target;
  private final OfferField mask;
  private final Text factor;
  private final Text offset;
  private final Text tolerance;
  private final Map<String, OfferField> values = new LinkedHashMap<>();

  /** What the code has for a name. */
  private enum Use {
    VALUE("A variable or an expression"),
    CALL("A call of a function"),
    NOTHING("Nothing"),
    UNLISTED("Leave it out of the binding");

    private final String label;

    Use(String label) {
      this.label = label;
    }

    static Use of(Optional<Entry> entry) {
      return entry
          .map(own -> own.isLeftOut() ? NOTHING : own.call().isEmpty() ? VALUE : CALL)
          .orElse(UNLISTED);
    }

    boolean fits(Row row) {
      return switch (this) {
        case VALUE -> true;
        case CALL -> row.part() == Part.INPUT;
        case NOTHING -> row.port().isPresent();
        case UNLISTED -> !row.isRequired();
      };
    }
  }

  /** It replaces what the scroller holds. */
  EntryPane(
      ScrolledComposite scroller,
      Row row,
      Optional<Entry> given,
      Consumer<Optional<Entry>> changed) {
    this.scroller = scroller;
    this.row = row;
    this.changed = changed;
    Entry entry = given.orElse(Entry.leftOut(Word.NONE));
    Stream.of(scroller.getChildren()).forEach(Control::dispose);
    pane = new Composite(scroller, SWT.NONE);
    GridLayoutFactory.swtDefaults().numColumns(2).applyTo(pane);
    uses = Stream.of(Use.values()).filter(each -> each.fits(row) || each == Use.of(given)).toList();
    use = new Combo(Ui.labelled(pane, "The code &has:"), SWT.READ_ONLY);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(use);
    uses.forEach(each -> use.add(each.label));
    use.select(uses.indexOf(Use.of(given)));
    use.addListener(SWT.MouseWheel, event -> event.doit = false);
    use.addListener(SWT.Selection, event -> change());
    target =
        new OfferField(pane, "In &C:", "C, as if it stood at the end of the file", this::change);
    target.setText((entry.call().isEmpty() ? entry.c() : entry.call()).text());
    problems = new Label(pane, SWT.WRAP);
    GridDataFactory.fillDefaults().span(2, 1).hint(1, SWT.DEFAULT).applyTo(problems);
    Ui.setShown(problems, false);
    mask =
        new OfferField(
            pane, "&Mask:", "The bits that stand for it, if not the whole value", this::change);
    mask.setText(entry.mask().text());
    factor = number("Fact&or:", "model's value = C value × factor + offset", entry.factor());
    offset = number("O&ffset:", "0", entry.offset());
    tolerance = number("To&lerance:", "such as 0.5 or 2%", entry.tolerance());
    for (String label : row.labelsFor(entry)) {
      OfferField value =
          new OfferField(
              pane,
              LegacyActionTools.escapeMnemonics(label) + " is:",
              "Its constant in C",
              this::change);
      value.setText(entry.values().getOrDefault(label, Word.NONE).text());
      values.put(label, value);
    }
    scroller.setContent(pane);
    adapt();
  }

  private Text number(String title, String hint, Word word) {
    GridDataFactory.swtDefaults().applyTo(Ui.label(pane, title));
    Text text = new Text(pane, SWT.BORDER);
    GridDataFactory.fillDefaults().hint(1, SWT.DEFAULT).applyTo(text);
    text.setMessage(hint);
    text.setText(word.text());
    text.addModifyListener(event -> change());
    return text;
  }

  private Use use() {
    return uses.get(use.getSelectionIndex());
  }

  private void change() {
    changed.accept(entry());
    adapt();
  }

  private Optional<Entry> entry() {
    Word name = Word.of(row.name());
    return switch (use()) {
      case UNLISTED -> Optional.empty();
      case NOTHING -> Optional.of(Entry.leftOut(name));
      case VALUE ->
          Optional.of(entry(name, Word.of(target.text()), Word.NONE, Word.of(mask.text())));
      case CALL -> Optional.of(entry(name, Word.NONE, Word.of(target.text()), Word.NONE));
    };
  }

  private Entry entry(Word name, Word c, Word call, Word bits) {
    Map<String, Word> constants = new LinkedHashMap<>();
    values.forEach((label, field) -> constants.put(label, Word.of(field.text())));
    constants.entrySet().removeIf(each -> each.getValue().isEmpty() && !row.needs(each.getKey()));
    return new Entry(
        name, false, c, call, bits, wordOf(factor), wordOf(offset), wordOf(tolerance), constants);
  }

  private static Word wordOf(Text text) {
    return Word.of(text.getText().strip());
  }

  private void adapt() {
    boolean isBound = use() == Use.VALUE || use() == Use.CALL;
    target.setShown(isBound);
    mask.setShown(use() == Use.VALUE && (row.isBoolean() || !mask.text().isEmpty()));
    show(factor, isBound, row.isNumber());
    show(offset, isBound, row.isNumber());
    show(tolerance, isBound, row.isNumber() && row.part() == Part.OUTPUT);
    values.values().forEach(value -> value.setShown(isBound));
    fit();
  }

  private void show(Text text, boolean isBound, boolean applies) {
    boolean shown = isBound && (applies || text.getCharCount() > 0 || text.isFocusControl());
    List<Control> all = List.of(pane.getChildren());
    Ui.setShown(all.get(all.indexOf(text) - 1), shown);
    Ui.setShown(text, shown);
  }

  void show(BindingReview next) {
    target.offer(
        use() == Use.CALL
            ? next.functionsLike(row.name())
            : row.part() == Part.CONSTANT
                ? next.constantsLike(row.name(), row.name())
                : next.variablesLike(row.name()));
    mask.offer(row.isBoolean() ? next.constantsLike(row.name(), "") : List.of());
    values.forEach((label, value) -> value.offer(next.constantsLike(label, target.text())));
    List<Problem> own = next.problemsOf(row);
    Ui.setText(
        problems, own.stream().map(BindingDialog::inWords).collect(Collectors.joining("\n")));
    problems.setForeground(
        (own.stream().anyMatch(Problem::isError) ? Colour.ERROR : Colour.UNDECIDED).color());
    Ui.setShown(problems, !own.isEmpty());
    fit();
  }

  void fit() {
    scroller.setMinHeight(
        pane.computeSize(Math.max(1, scroller.getClientArea().width), SWT.DEFAULT).y);
    pane.layout();
  }

  void setFocus() {
    if (use() == Use.VALUE || use() == Use.CALL) {
      target.setFocus();
    } else {
      use.setFocus();
    }
  }
}
