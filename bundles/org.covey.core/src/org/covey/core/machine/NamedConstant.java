package org.covey.core.machine;

/**
 * A number or truth value that the model gives a name. The code has only the value.
 *
 * @param isTyped if not, it takes the type of what it meets, as a plain number does
 */
public record NamedConstant(String name, Type type, long value, boolean isTyped) {}
