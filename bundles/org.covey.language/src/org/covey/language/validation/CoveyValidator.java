package org.covey.language.validation;

import org.covey.core.source.Problem;
import org.covey.language.Language;
import org.covey.language.model.Model;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.validation.Check;

/** Shows Covey's problems to tools that validate through EMF. */
public class CoveyValidator extends AbstractCoveyValidator {
  @Check
  public void checkModel(Model model) {
    INode node = NodeModelUtils.getNode(model);
    if (node == null) {
      return;
    }
    for (Problem problem :
        Language.lower(Language.parse("", node.getRootNode().getText())).problems()) {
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
