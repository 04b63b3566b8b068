package org.covey.language.lower;

/** Lowers the calls of a built-in function. */
@FunctionalInterface
public interface Builtin {
  Value lower(Invocation call);
}
