package org.covey.c;

import java.util.List;
import java.util.Optional;
import org.covey.core.source.Location;

/**
 * A function, as code that calls it or stands in for it must spell it.
 *
 * @param result empty for {@code void}
 * @param head starts a definition, with the parameters named {@code covey_0}, {@code covey_1}…
 * @param body where its opening brace stands, if it has a body
 */
public record CPrototype(
    String name,
    Optional<Parameter> result,
    List<Parameter> parameters,
    String head,
    Optional<Location> body,
    Location at) {

  /** How a caller hands over the object. */
  public enum Passing {
    NUMBER,
    STRUCT,
    POINTER,
    ARRAY,
    /** It stands for no object that a caller could declare, as with {@code void *}. */
    OTHER
  }

  /**
   * A parameter or the result.
   *
   * @param type the object's type without its dimensions
   * @param dimensions those of an array that holds the object, or that is the object
   * @param writable whether the function can change the object
   */
  public record Parameter(
      CObject object, Passing passing, String type, List<Integer> dimensions, boolean writable) {
    public String name() {
      return object.name();
    }
  }
}
