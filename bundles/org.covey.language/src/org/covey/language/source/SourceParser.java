package org.covey.language.source;

import com.google.inject.Inject;
import com.google.inject.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.covey.core.source.Location;
import org.covey.language.formula.FormulaParser;
import org.covey.language.model.Model;
import org.covey.language.model.ModelFactory;
import org.eclipse.emf.common.util.URI;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.util.LazyStringInputStream;

/** Makes a {@link Source} of any text. One that is too new or too deep is not parsed at all. */
public final class SourceParser {
  private final Provider<XtextResource> resources;

  @Inject
  public SourceParser(Provider<XtextResource> resources) {
    this.resources = resources;
  }

  public Source parse(String file, String text, UnaryOperator<Location> relocate) {
    return parse(
        file,
        text,
        relocate,
        source -> new FileLinks(source, new ImportedFiles(this), List.of(), null));
  }

  Source parse(
      String file,
      String text,
      UnaryOperator<Location> relocate,
      java.util.function.Function<Source, FileLinks> links) {
    Optional<Source.Fault> refusal =
        FormatLine.refusal(text).or(() -> NestingLimit.firstExcess(text));
    XtextResource resource = load(refusal.isPresent() ? "" : text);
    List<Source.Fault> faults = new ArrayList<>();
    refusal.ifPresent(faults::add);
    for (INode node : resource.getParseResult().getSyntaxErrors()) {
      faults.add(
          new Source.Fault(
              node.getOffset(), node.getLength(), node.getSyntaxErrorMessage().getMessage()));
    }
    Source source = new Source(file, text, resource, relocate, faults);
    source.model().eAdapters().add(links.apply(source));
    return source;
  }

  private XtextResource load(String text) {
    XtextResource resource = resources.get();
    resource.setURI(URI.createURI("model.covey"));
    try {
      resource.load(new LazyStringInputStream(text), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (resource.getContents().isEmpty()) {
      resource.getContents().add(ModelFactory.eINSTANCE.createModel());
    }
    FormulaParser.readAllIn((Model) resource.getContents().get(0));
    // Linking later would change the model under its readers.
    EcoreUtil2.resolveLazyCrossReferences(resource, CancelIndicator.NullImpl);
    return resource;
  }
}
