package org.covey.report.diagram.graph;

import org.eclipse.emf.ecore.EObject;

/** Something on a diagram that can be selected. */
public sealed interface Part extends Markable permits GraphNode, Edge {
  EObject element();

  /** Its place in the order of execution, from 1; 0 if there is none to show. */
  int rank();
}
