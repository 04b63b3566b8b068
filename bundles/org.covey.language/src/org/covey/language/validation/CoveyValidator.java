package org.covey.language.validation;

import com.google.inject.Inject;
import java.util.function.UnaryOperator;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.language.assembly.ModelLowering;
import org.covey.language.external.ControllerLoader;
import org.covey.language.model.Model;
import org.covey.language.source.Source;
import org.covey.language.source.SourceParser;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.validation.Check;

/** Shows Covey's problems to tools that validate through EMF. */
public class CoveyValidator extends AbstractCoveyValidator {
  private final SourceParser parser;

  @Inject
  public CoveyValidator(SourceParser parser) {
    this.parser = parser;
  }

  @Check
  public void checkModel(Model model) {
    INode node = NodeModelUtils.getNode(model);
    if (node == null) {
      return;
    }
    Source source = parser.parse("", node.getRootNode().getText(), UnaryOperator.identity());
    for (Problem problem :
        ModelLowering.lower(source, ControllerLoader.NONE, Mutator.NONE, CancellationToken.NEVER)
            .problems()) {
      int offset = problem.at().offset();
      int length = problem.at().length();
      if (problem.isError()) {
        acceptError(problem.message(), model, offset, length, null);
      } else {
        acceptWarning(problem.message(), model, offset, length, null);
      }
    }
  }
}
