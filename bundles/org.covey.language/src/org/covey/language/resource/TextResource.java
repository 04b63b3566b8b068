package org.covey.language.resource;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.covey.core.source.Problem;
import org.covey.language.assist.Formatter;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.model.Model;
import org.covey.language.model.ModelFactory;
import org.covey.language.source.Source;
import org.eclipse.emf.common.CommonPlugin;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .covey} file for editors that hold on to EMF objects. The text stays the model: an edit
 * is a {@link Change} to it, after which the <em>live</em> objects are made to match its parse.
 * Saving writes that text, so comments survive.
 */
public final class TextResource extends ResourceImpl {
  private Source parse = Language.parse("", "");

  /** The file, while it has a syntax error. The live objects then keep to the last good text. */
  private @Nullable Source broken;

  /** Where the elements that the last reload renamed or moved are now, by their old fragment. */
  private final Map<String, EObject> formerly = new HashMap<>();

  private volatile String saved = "";
  private @Nullable String carried;
  private volatile Optional<UnaryOperator<String>> merger = Optional.empty();

  public TextResource(URI uri) {
    super(uri);
  }

  public static TextResource of(EObject live) {
    return (TextResource) live.eResource();
  }

  public Model model() {
    return (Model) getContents().get(0);
  }

  /** What saving would write. */
  public synchronized String text() {
    return broken == null ? source().text() : broken.text();
  }

  /** What the file held when it was last read or written. */
  public String savedText() {
    return saved;
  }

  /** What the file holds now. */
  public String fileText() throws IOException {
    try (InputStream input = getURIConverter().createInputStream(getURI())) {
      return read(input);
    }
  }

  /** Has the next load show a text in place of the file's, as an edit that is not saved yet. */
  public synchronized void carryOver(String text) {
    carried = text;
  }

  /**
   * What gives the text to save, from that of a file that has changed unseen. Without it, such a
   * file is not overwritten.
   */
  public void setMerger(Optional<UnaryOperator<String>> merger) {
    this.merger = merger;
  }

  /** The parse that the live objects are a copy of. */
  public synchronized Source source() {
    // Undo and redo change the text behind our back.
    if (!getContents().isEmpty() && !parse.text().equals(model().getText())) {
      parse = parse(model().getText());
    }
    return parse;
  }

  public synchronized Optional<Problem> syntaxError() {
    return Optional.ofNullable(broken).map(file -> file.syntaxProblems().get(0));
  }

  /** A live element's counterpart in {@link #source}, for the operations to work on. */
  public EObject parsed(EObject live) {
    return Change.counterpartIn(source().model(), live);
  }

  /**
   * Makes a change to {@link #source} and formats the result.
   *
   * @throws EditRefusal while the file has a syntax error
   */
  public void apply(Change change) {
    Optional.ofNullable(broken).ifPresent(EditRefusal::ifBroken);
    if (change.edits().isEmpty()) {
      return;
    }
    Source result = change.result();
    List<TextEdit> spacing = Formatter.format(result);
    become(spacing.isEmpty() ? result : parse(TextEdit.apply(result.text(), spacing)));
  }

  /**
   * Takes a text that was edited elsewhere, as it is.
   *
   * @throws EditRefusal if it or the file has a syntax error
   */
  public void replace(String text) {
    Optional.ofNullable(broken).ifPresent(EditRefusal::ifBroken);
    Source after = parse(text);
    EditRefusal.ifBroken(after);
    become(after);
  }

  private void become(Source after) {
    Map<EObject, EObject> kept = new HashMap<>();
    ElementMatcher.of(source(), after)
        .forEach((now, was) -> kept.put(now, Change.counterpartIn(model(), was)));
    LiveMerge.into(model(), after, kept);
    synchronized (this) {
      parse = after;
    }
  }

  private String read(InputStream input) throws IOException {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(input.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw new IOException(getURI().lastSegment() + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }

  @Override
  public void load(@Nullable Map<?, ?> options) throws IOException {
    super.load(options);
    if (!text().equals(saved)) {
      setModified(true);
    }
  }

  @Override
  protected void doLoad(InputStream input, @Nullable Map<?, ?> options) throws IOException {
    saved = read(input);
    Model live;
    synchronized (this) {
      Source file = parse(Objects.requireNonNullElse(carried, saved));
      carried = null;
      Source before = parse;
      broken = file.syntaxProblems().isEmpty() ? null : file;
      // A partial model would cost the diagram the layout of everything after the error.
      parse = broken == null || before.text().isEmpty() ? file : before;
      live = copyOf(parse);
      formerly.clear();
      ElementMatcher.of(before, parse)
          .forEach(
              (now, was) -> {
                if (NameFragments.isByName(was)) {
                  formerly.put(NameFragments.of(was), Change.counterpartIn(live, now));
                }
              });
    }
    getContents().add(live);
  }

  @Override
  protected void doUnload() {
    source();
    super.doUnload();
  }

  /** Checks before the file is opened, which would empty it. */
  @Override
  public void save(@Nullable Map<?, ?> options) throws IOException {
    if (!EcoreUtil.equals(model(), copyOf(source()))) {
      throw new IOException(
          getURI().lastSegment() + " was changed by a tool that is not Covey's. Undo that change.");
    }
    String before = saved;
    String file = getURIConverter().exists(getURI(), null) ? fileText() : before;
    String text =
        file.equals(before)
            ? text()
            : merger
                .orElseThrow(
                    () ->
                        new IOException(getURI().lastSegment() + " has changed since it was read."))
                .apply(file);
    // Whoever hears of the save may ask what was saved.
    saved = text;
    try (OutputStream output = getURIConverter().createOutputStream(getURI(), options)) {
      output.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      saved = before;
      throw e;
    }
    setModified(false);
  }

  @Override
  protected void doSave(OutputStream output, @Nullable Map<?, ?> options) throws IOException {
    output.write(text().getBytes(UTF_8));
  }

  @Override
  public String getURIFragment(EObject element) {
    return NameFragments.of(element);
  }

  @Override
  public @Nullable EObject getEObject(String fragment) {
    return getContents().isEmpty()
        ? null
        : NameFragments.find(model(), fragment)
            .or(() -> Optional.ofNullable(formerly.get(fragment)))
            .filter(found -> found.eResource() == this)
            .orElse(null);
  }

  private Source parse(String text) {
    // Imports are found from the file's own folder.
    URI file = CommonPlugin.resolve(getURI());
    return Language.parse(file.isFile() ? file.toFileString() : getURI().lastSegment(), text);
  }

  private static Model copyOf(Source source) {
    Model copy = ModelFactory.eINSTANCE.createModel();
    LiveMerge.into(copy, source, Map.of());
    return copy;
  }
}
