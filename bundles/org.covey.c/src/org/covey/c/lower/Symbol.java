package org.covey.c.lower;

import org.covey.c.memory.Region;
import org.covey.c.memory.Value;
import org.covey.c.type.Declared;
import org.covey.core.source.InputException;

/** What an identifier stands for. */
public sealed interface Symbol
    permits Symbol.TypeName, Symbol.Known, Symbol.Stored, Symbol.Broken, Global, CFunction {
  /** A typedef, or the tag of a struct or an enum. */
  record TypeName(Declared declared) implements Symbol {}

  /** A value that has no storage, such as an enum's constant. */
  record Known(Value value) implements Symbol {}

  /** A parameter or a variable of a function. */
  record Stored(Region region) implements Symbol {}

  /** Something that could not be read, which matters only if the step uses it. */
  record Broken(InputException cause) implements Symbol {}
}
