package org.covey.language.formula;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.util.ITextRegion;

/** Where a part of a formula is written, which Xtext's nodes do not know. */
public final class FormulaSpans extends AdapterImpl {
  private final ITextRegion whole;
  private final List<ITextRegion> names;

  FormulaSpans(ITextRegion whole, List<ITextRegion> names) {
    this.whole = whole;
    this.names = List.copyOf(names);
  }

  /** Empty for an element that is no part of a formula. */
  public static Optional<FormulaSpans> of(EObject element) {
    return Optional.ofNullable(
        (FormulaSpans) EcoreUtil.getExistingAdapter(element, FormulaSpans.class));
  }

  /** The smallest part of the element's formula that holds the offset, or else the element. */
  public static EObject innermost(EObject element, int offset) {
    for (EObject part : element.eContents()) {
      if (of(part).filter(span -> span.whole.contains(offset)).isPresent()) {
        return innermost(part, offset);
      }
    }
    return element;
  }

  public ITextRegion whole() {
    return whole;
  }

  /** Each name of a reference's path, or the function of a call. */
  public List<ITextRegion> names() {
    return names;
  }

  @Override
  public boolean isAdapterForType(Object type) {
    return FormulaSpans.class.equals(type);
  }
}
