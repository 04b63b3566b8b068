package org.covey.language.names;

import java.util.Optional;
import org.covey.language.model.Callable;
import org.covey.language.model.Claim;
import org.covey.language.model.Column;
import org.covey.language.model.Definition;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Event;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Setting;
import org.covey.language.model.StructType;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.model.Vertex;

/**
 * The kinds of name. Where a name stands tells its kind, so a state, a variable and a label may all
 * be called {@code on}.
 */
public enum Namespace {
  VALUE("variable"),
  LABEL("label"),
  EVENT("event"),
  VERTEX("state or junction"),
  FUNCTION("function"),
  TYPE("type"),
  TASK("task"),
  TABLE("table"),
  COLUMN("column"),
  CLAIM("assumption or invariant"),
  /** What a {@code tag} line names, which is declared in one of the others. */
  TAGGED("state, column or function");

  private final String noun;

  Namespace(String noun) {
    this.noun = noun;
  }

  /** Empty for a setting, which declares nothing, and for a requirement, which only tags name. */
  public static Optional<Namespace> of(Named element) {
    if (element instanceof Setting || element instanceof RequirementClause) {
      return Optional.empty();
    } else if (element instanceof Literal) {
      return Optional.of(LABEL);
    } else if (element instanceof Event) {
      return Optional.of(EVENT);
    } else if (element instanceof Callable) {
      return Optional.of(FUNCTION);
    } else if (element instanceof Vertex) {
      return Optional.of(VERTEX);
    } else if (element instanceof Task) {
      return Optional.of(TASK);
    } else if (element instanceof Enumeration || element instanceof StructType) {
      return Optional.of(TYPE);
    } else if (element instanceof Claim && !(element instanceof Definition)) {
      return Optional.of(CLAIM);
    } else if (element instanceof Table) {
      return Optional.of(TABLE);
    }
    return Optional.of(element instanceof Column ? COLUMN : VALUE);
  }

  public String noun() {
    return noun;
  }
}
