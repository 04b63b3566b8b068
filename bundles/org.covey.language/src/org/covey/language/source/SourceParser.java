package org.covey.language.source;

import com.google.inject.Inject;
import com.google.inject.MembersInjector;
import com.google.inject.Provider;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.covey.core.source.Location;
import org.covey.language.formula.FormulaParser;
import org.covey.language.model.Container;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.ModelFactory;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.parser.antlr.CoveyParser;
import org.covey.language.syntax.PathSegments;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.xtext.linking.ILinkingService;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.resource.XtextResource;

/** Makes a {@link Source} of any text. One that is too new or too deep is not parsed at all. */
public final class SourceParser {
  private static final URI FILE = URI.createURI("model.covey");

  private final Provider<XtextResource> resources;
  private final IParser parser;
  private final MembersInjector<CoveyParser> parserSetup;
  private final ILinkingService linker;

  @Inject
  public SourceParser(
      Provider<XtextResource> resources,
      IParser parser,
      MembersInjector<CoveyParser> parserSetup,
      ILinkingService linker) {
    this.resources = resources;
    this.parser = parser;
    this.parserSetup = parserSetup;
    this.linker = linker;
  }

  public Source parse(String file, String text, UnaryOperator<Location> relocate) {
    return parse(file, text, relocate, this::linksOfMain);
  }

  Source parse(
      String file,
      String text,
      UnaryOperator<Location> relocate,
      java.util.function.Function<Source, FileLinks> links) {
    return sourceOf(file, text, relocate, links, () -> whole(text));
  }

  /** Gives what a parse of the text would, but copies what is unchanged since an earlier one. */
  public Source reparse(Source earlier, String text) {
    return sourceOf(
        earlier.file(),
        text,
        UnaryOperator.identity(),
        this::linksOfMain,
        () ->
            earlier.syntaxProblems().isEmpty()
                ? reusing(earlier, text).attempt().orElseGet(() -> whole(text))
                : whole(text));
  }

  ReusingParser reusing(Source earlier, String text) {
    ReusingParser reusing = new ReusingParser(new EarlierBodies(earlier), text);
    parserSetup.injectMembers(reusing);
    return reusing;
  }

  private IParseResult whole(String text) {
    return parser.parse(new StringReader(text));
  }

  private FileLinks linksOfMain(Source source) {
    return new FileLinks(source, new ImportedFiles(this), List.of(), null);
  }

  private Source sourceOf(
      String file,
      String text,
      UnaryOperator<Location> relocate,
      java.util.function.Function<Source, FileLinks> links,
      Supplier<IParseResult> parsing) {
    Optional<Source.Fault> refusal =
        FormatLine.refusal(text).or(() -> NestingLimit.firstExcess(text));
    IParseResult parsed = refusal.isPresent() ? whole("") : parsing.get();
    List<Source.Fault> faults = new ArrayList<>();
    refusal.ifPresent(faults::add);
    for (INode node : parsed.getSyntaxErrors()) {
      faults.add(
          new Source.Fault(
              node.getOffset(), node.getLength(), node.getSyntaxErrorMessage().getMessage()));
    }
    Source source = new Source(file, text, resourceOf(parsed), relocate, faults);
    source.model().eAdapters().add(links.apply(source));
    return source;
  }

  /** Xtext's own loading would watch every element for changes, and search each for references. */
  private XtextResource resourceOf(IParseResult parsed) {
    Model model =
        parsed.getRootASTElement() instanceof Model root
            ? root
            : ModelFactory.eINSTANCE.createModel();
    XtextResource resource = resources.get();
    resource.setURI(FILE);
    resource.setCache(new LastingCache());
    resource.setParseResult(parsed);
    resource.getContents().add(model);
    FormulaParser.readAllIn(model);
    // Linking later would change the model under its readers.
    linkAllIn(model);
    return resource;
  }

  private void linkAllIn(Container container) {
    for (Member member : container.getMembers()) {
      if (member instanceof Container inner) {
        linkAllIn(inner);
      } else if (member instanceof Transition transition) {
        PathSegments.targetNode(transition).ifPresent(path -> link(transition, path));
      }
    }
  }

  /** A target that does not exist is a proxy, as it is in any Xtext model. */
  private void link(Transition transition, INode path) {
    List<EObject> found =
        PathSegments.of(path).isEmpty()
            ? List.of()
            : linker.getLinkedObjects(transition, ModelPackage.Literals.TRANSITION__TARGET, path);
    if (!found.isEmpty() && found.get(0) instanceof Vertex target) {
      transition.setTarget(target);
    } else {
      Vertex missing = ModelFactory.eINSTANCE.createState();
      ((InternalEObject) missing).eSetProxyURI(URI.createURI("missing"));
      transition.setTarget(missing);
    }
  }
}
