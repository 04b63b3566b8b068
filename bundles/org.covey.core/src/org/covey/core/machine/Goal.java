package org.covey.core.machine;

import org.covey.core.source.Location;

/**
 * Something for a test to do.
 *
 * @param id unique in the model, and unchanged by edits elsewhere in it
 * @param label how it reads to the user; for a column, just the column's name
 */
public record Goal(String id, Criterion criterion, String label, Location at) {

  /** Whether it has this id, or was derived from the decision, column or function that has it. */
  public boolean isOf(String key) {
    int start = id.indexOf(':') + 1;
    return id.equals(key)
        || (id.startsWith(key, start) && id.startsWith(":", start + key.length()));
  }
}
