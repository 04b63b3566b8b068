package org.covey.exchange.model;

import java.util.Map;

/**
 * What a user says about a model outside its file.
 *
 * @param ranges an input's name and its {@code LOW..HIGH}
 * @param initial a free state variable's name and the value it is pinned to
 */
public record ModelOptions(Map<String, String> ranges, Map<String, String> initial) {
  public static final ModelOptions NONE = new ModelOptions(Map.of(), Map.of());
}
