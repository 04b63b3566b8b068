package org.covey.c.memory;

/**
 * What a pointer can point into. A pointer is a 64-bit integer: the number of a row in its upper
 * half, plus an offset in that row. A row is one array, or one variable that is not an array, so no
 * offset reaches a neighbour.
 */
public interface Pointee {
  int ROW_SHIFT = Integer.SIZE;

  /** What the null pointer points into. */
  Pointee NULL = () -> 0;

  long firstRow();

  default int rows() {
    return 1;
  }

  default long address() {
    return firstRow() << ROW_SHIFT;
  }
}
