package org.covey.core.source;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A requirement as a file states it, before any model gives its names a meaning.
 *
 * @param text empty if it has none
 * @param formula a sentence of FRETish or a temporal formula; empty if it has text alone
 * @param attributes its other columns, in their order
 * @param formulaAt where a problem in the formula is reported
 */
public record WrittenRequirement(
    String name,
    String text,
    String formula,
    Map<String, String> attributes,
    Location at,
    Location formulaAt) {
  public WrittenRequirement {
    attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
  }
}
