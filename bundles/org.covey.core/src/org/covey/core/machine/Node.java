package org.covey.core.machine;

import org.covey.core.source.Location;

/** A piece of code. */
public sealed interface Node permits Expr, Stmt {
  Location at();
}
