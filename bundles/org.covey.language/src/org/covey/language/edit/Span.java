package org.covey.language.edit;

import org.covey.core.source.Location;
import org.covey.language.formula.FormulaSpans;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** The characters from start up to, but without, end. */
record Span(int start, int end) {
  static Span of(Location location) {
    return new Span(location.offset(), location.offset() + location.length());
  }

  static Span of(INode node) {
    return new Span(node.getOffset(), node.getEndOffset());
  }

  static Span of(EObject element) {
    return FormulaSpans.of(element)
        .map(FormulaSpans::whole)
        .map(whole -> new Span(whole.getOffset(), whole.getOffset() + whole.getLength()))
        .orElseGet(() -> of(NodeModelUtils.getNode(element)));
  }

  boolean holds(int offset) {
    return start <= offset && offset < end;
  }

  String in(String text) {
    return text.substring(start, end);
  }

  TextEdit replacedBy(String text) {
    return new TextEdit(start, end - start, text);
  }
}
