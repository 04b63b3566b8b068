package org.covey.core.machine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.covey.core.source.Location;

/**
 * What the user drew, for analyses and views that speak of more than code.
 *
 * @param instances the file of each instance's component, by the instance's path
 */
public record Structure(
    List<Mode> modes, List<Edge> edges, List<Table> tables, Map<String, String> instances) {
  public Structure(List<Mode> modes, List<Edge> edges, List<Table> tables) {
    this(modes, edges, tables, Map.of());
  }

  public static final Structure NONE = new Structure(List.of(), List.of(), List.of());

  public Structure {
    modes = List.copyOf(modes);
    edges = List.copyOf(edges);
    tables = List.copyOf(tables);
    instances = Collections.unmodifiableMap(new LinkedHashMap<>(instances));
  }

  /**
   * A chart's state, active while the variable has the value.
   *
   * @param path its qualified name, such as {@code Chart.Parent.Child}
   */
  public record Mode(String path, Goal goal, Variable variable, long value) {}

  /**
   * A transition segment between two states or junctions, given by qualified name. The source of a
   * default transition is its parent.
   */
  public record Edge(Goal goal, String source, String target) {}

  /**
   * A requirement table. Its procedure fires the first rule whose condition holds on entry; the
   * conditions read only variables.
   */
  public record Table(String name, Procedure procedure, List<Rule> rules, Location at) {
    public Table {
      rules = List.copyOf(rules);
    }
  }

  /** A table's column. */
  public record Rule(Goal goal, Expr condition) {
    /** The texts of the conditions that it marks, sorted. */
    public SortedSet<String> rows() {
      SortedSet<String> rows = new TreeSet<>();
      Trees.find(condition, Expr.Condition.class).forEach(row -> rows.add(row.text()));
      return rows;
    }
  }
}
