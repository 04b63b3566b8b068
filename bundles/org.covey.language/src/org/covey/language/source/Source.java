package org.covey.language.source;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.formula.FormulaSpans;
import org.covey.language.model.Claim;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.Names;
import org.covey.language.names.StructPart;
import org.covey.language.syntax.TextToken;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.util.ITextRegion;

/**
 * A text and the model parsed from it. With syntax problems the model is partial, and any of its
 * features may be null. Nobody changes the model, so several threads may read it.
 */
public final class Source {
  private final String file;
  private final String text;
  private final XtextResource resource;
  private final Model model;
  private final UnaryOperator<Location> relocate;
  private final UnaryOperator<String> respell;
  private final int[] lineStarts;
  private final List<Problem> syntaxProblems;

  /** A syntax error, before it has a line and a column. */
  record Fault(int offset, int length, String message) {}

  Source(
      String file,
      String text,
      XtextResource resource,
      UnaryOperator<Location> relocate,
      List<Fault> faults) {
    this.file = file;
    this.text = text;
    this.resource = resource;
    this.relocate = relocate;
    respell = UnaryOperator.identity();
    model = (Model) resource.getContents().get(0);
    lineStarts = lineStartsOf(text);
    syntaxProblems =
        faults.stream()
            .map(
                fault -> Problem.error(locationOf(fault.offset(), fault.length()), fault.message()))
            .toList();
  }

  private Source(Source other, UnaryOperator<String> respell) {
    file = other.file;
    text = other.text;
    resource = other.resource;
    model = other.model;
    relocate = other.relocate;
    lineStarts = other.lineStarts;
    syntaxProblems = other.syntaxProblems;
    this.respell = respell;
  }

  private static int[] lineStartsOf(String text) {
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (letter == '\n' || (letter == '\r' && !text.startsWith("\n", at + 1))) {
        starts.add(at + 1);
      }
    }
    return starts.build().toArray();
  }

  /** For a generated text, whose goals are to be named without what only its generator needs. */
  public Source spelled(UnaryOperator<String> inGoals) {
    return new Source(this, inGoals);
  }

  public String file() {
    return file;
  }

  public String text() {
    return text;
  }

  public Model model() {
    return model;
  }

  /** All that runs: its own, and after each instance those of that instance's body. */
  public List<Member> members() {
    return Components.membersOf(model);
  }

  /** Those of one kind, in this file and in the files beside it. */
  public <T> List<T> topLevel(Class<T> kind) {
    return EcoreUtil2.typeSelect(Components.topLevelOf(model), kind);
  }

  public XtextResource resource() {
    return resource;
  }

  public Names names() {
    return Names.of(model);
  }

  public List<Problem> syntaxProblems() {
    return syntaxProblems;
  }

  /** This, or the source of another of the model's files if the element stands there. */
  public Source sourceOf(EObject element) {
    return FileContext.of(element) instanceof FileLinks links && !links.source().model.equals(model)
        ? links.source()
        : this;
  }

  /** The element's whole text, less the comments and space before it. */
  public Location locationOf(EObject element) {
    EObject written = element instanceof Named named ? StructPart.wholeOf(named) : element;
    return sourceOf(written).ownLocationOf(written);
  }

  private Location ownLocationOf(EObject element) {
    INode node = NodeModelUtils.getNode(element);
    return node != null
        ? locationOf(node)
        : FormulaSpans.of(element)
            .map(span -> locationOf(span.whole()))
            .orElseGet(() -> locationOf(0, 0));
  }

  /** The text of one of the element's features, or of the element if that was not written. */
  public Location locationOf(EObject element, EStructuralFeature feature) {
    List<ITextRegion> words = wordsOf(element, feature);
    return words.isEmpty() ? locationOf(element) : sourceOf(element).locationOf(words.get(0));
  }

  /** Where each value of one of the element's features is written. */
  public static List<ITextRegion> wordsOf(EObject element, EStructuralFeature feature) {
    return FormulaSpans.of(element)
        .map(FormulaSpans::names)
        .orElseGet(
            () ->
                NodeModelUtils.findNodesForFeature(element, feature).stream()
                    .map(INode::getTextRegion)
                    .toList());
  }

  public Location locationOf(ITextRegion region) {
    return locationOf(region.getOffset(), region.getLength());
  }

  public Location locationOfName(Named element) {
    return locationOf(StructPart.wholeOf(element), ModelPackage.Literals.NAMED__NAME);
  }

  public Location locationOf(INode node) {
    return locationOf(node.getOffset(), node.getLength());
  }

  public Location locationOf(int offset, int length) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return relocate.apply(
        new Location(file, line + 1, offset - lineStarts[line] + 1, offset, length));
  }

  /** The innermost element that holds the offset; the space before an element counts as its own. */
  public Optional<EObject> elementAt(int offset) {
    return Optional.ofNullable(
            NodeModelUtils.findLeafNodeAtOffset(resource.getParseResult().getRootNode(), offset))
        .map(NodeModelUtils::findActualSemanticObjectFor)
        .map(element -> FormulaSpans.innermost(element, offset));
  }

  /** The element's text on one line, without comments. */
  public String textOf(EObject element) {
    INode node = NodeModelUtils.getNode(element);
    if (node != null) {
      String tokens = NodeModelUtils.getTokenText(node);
      return respell.apply(element instanceof Claim ? TextToken.oneLine(tokens) : tokens);
    }
    return FormulaSpans.of(element)
        .map(FormulaSpans::whole)
        .map(
            span ->
                sourceOf(element)
                    .text
                    .substring(span.getOffset(), span.getOffset() + span.getLength()))
        .map(TextToken::oneLine)
        .orElse("");
  }
}
