package org.covey.report.diagram.graph;

import java.util.List;
import org.covey.language.model.Transition;
import org.covey.language.names.Paths;
import org.covey.report.diagram.geometry.Size;
import org.eclipse.emf.ecore.EObject;

/**
 * A transition, or a wire of the block diagram.
 *
 * @param source for a default transition, the state that it is in
 * @param label its lines of text
 */
public record Edge(
    String key,
    Kind kind,
    GraphNode source,
    GraphNode target,
    EObject element,
    List<String> label,
    Size labelSize,
    int rank)
    implements Part {
  public enum Kind {
    OUTER,
    INNER,
    DEFAULT,
    WIRE
  }

  @Override
  public String goal() {
    return element instanceof Transition transition ? Paths.goalId(transition) : "";
  }

  /** Its key if its ends had these keys. */
  public String keyBetween(String sourceKey, String targetKey) {
    return key(kind, sourceKey, targetKey)
        + key.substring(key(kind, source.key(), target.key()).length());
  }

  static String key(Kind kind, String source, String target) {
    String word = kind == Kind.INNER ? " inner" : kind == Kind.DEFAULT ? " default" : "";
    return (source + word + " -> " + target).strip();
  }
}
