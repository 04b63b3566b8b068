package org.covey.simulink.action;

import java.util.ArrayList;
import java.util.List;

/** An expression of an action language. */
public sealed interface Syntax {
  /** As written, with any suffix. */
  record Numeral(String text) implements Syntax {}

  /** A string. */
  record Quoted(String value) implements Syntax {}

  /** A variable, a function, an event or a state. */
  record Name(String name) implements Syntax {}

  /** {@code owner.name}. */
  record Field(Syntax owner, String name) implements Syntax {}

  /** A call, or MATLAB's indexing. */
  record Apply(Syntax target, List<Syntax> arguments) implements Syntax {}

  /** C's indexing. */
  record Subscript(Syntax array, Syntax index) implements Syntax {}

  /** A prefix operator, or the transposing quote. */
  record Unary(String operator, Syntax operand) implements Syntax {}

  /** An infix operator. */
  record Binary(String operator, Syntax left, Syntax right) implements Syntax {}

  /** {@code first:step:last}. */
  record Range(Syntax first, Syntax step, Syntax last) implements Syntax {}

  /** A matrix, or the list of a {@code case}. */
  record Matrix(List<List<Syntax>> rows) implements Syntax {}

  /** The names of a dotted path; empty for anything else. */
  default List<String> path() {
    if (this instanceof Field field && !field.owner().path().isEmpty()) {
      List<String> path = new ArrayList<>(field.owner().path());
      path.add(field.name());
      return path;
    }
    return this instanceof Name name ? List.of(name.name()) : List.of();
  }
}
