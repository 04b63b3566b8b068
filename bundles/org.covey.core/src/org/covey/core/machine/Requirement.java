package org.covey.core.machine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.Location;

/**
 * A requirement of a model. Its name is the word that tags use.
 *
 * @param text empty if it has none
 * @param formula the sentence or formula as written, on one line; empty if it has text alone
 * @param attributes what else its file says of it, in that order
 * @param property what the formula means
 */
public record Requirement(
    String name,
    String text,
    String formula,
    Location at,
    Map<String, String> attributes,
    Optional<TemporalProperty> property) {
  public Requirement {
    attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
  }

  public boolean isFormal() {
    return property.isPresent();
  }

  /** The same requirement with another meaning. */
  public Requirement meaning(TemporalProperty other) {
    return new Requirement(name, text, formula, at, attributes, Optional.of(other));
  }

  public Requirement rewrittenBy(Rewriter rewriter) {
    return new Requirement(
        name, text, formula, at, attributes, property.map(each -> each.rewrittenBy(rewriter)));
  }
}
