package org.covey.core.machine;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A state, some inputs, and a step that runs again and again: what every kind of model is lowered
 * to. It is immutable.
 *
 * <p>A run starts from the variables' initial values, with inputs at zero, and calls {@link
 * #reset}. Each step then sets the inputs, zeroes the scratch variables, calls {@link #step} and
 * reads the outputs.
 */
public final class Machine {
  private final String name;
  private final @Nullable BigDecimal period;
  private final Procedure reset;
  private final Procedure step;
  private final Map<Procedure, Stmt> bodies;
  private final List<Port> outputs;
  private final List<Goal> goals;
  private final Map<String, Integer> goalIndex = new HashMap<>();
  private final Structure structure;
  private final Specification specification;
  private final List<NamedConstant> constants;
  private final Supplier<MutantSchemata> mutants;
  private final Layout layout;
  private final Set<Procedure> recursive;

  private Machine(Builder builder) {
    name = builder.name;
    period = builder.period;
    reset = builder.reset;
    step = builder.step;
    bodies = Collections.unmodifiableMap(new LinkedHashMap<>(builder.bodies));
    outputs = List.copyOf(builder.outputs);
    structure = builder.structure;
    specification = builder.specification;
    constants = builder.constants;
    mutants = builder.mutants;
    Set<Variable> variables = new LinkedHashSet<>(builder.variables);
    outputs.forEach(port -> variables.add(port.variable()));
    structure.modes().forEach(mode -> variables.add(mode.variable()));
    Map<String, Goal> allGoals = new LinkedHashMap<>();
    builder.goals.forEach(goal -> allGoals.putIfAbsent(goal.id(), goal));
    for (Stmt body : bodies.values()) {
      Trees.forEach(
          body,
          node -> {
            switch (node.behaviour()) {
              case LOAD -> variables.add(((Expr.Load) node).variable());
              case PROBE -> {
                Goal goal = ((Stmt.Probe) node).goal();
                allGoals.putIfAbsent(goal.id(), goal);
              }
              case PLAIN, BRANCH, SHORT_CIRCUIT, GET, CALL, ASSIGN, PRINT -> {}
              case BLOCK, EXIT, LOOP, RETURN, FAIL, STOP -> {}
            }
          });
    }
    goals = List.copyOf(allGoals.values());
    goals.forEach(goal -> goalIndex.put(goal.id(), goalIndex.size()));
    layout = new Layout(variables);
    recursive = Recursion.find(bodies);
  }

  public static Builder builder(String name, Procedure reset, Procedure step) {
    return new Builder(name, reset, step);
  }

  /** A builder that starts out as this machine. */
  public Builder toBuilder() {
    Builder builder =
        new Builder(name, reset, step)
            .period(period)
            .structure(structure)
            .specification(specification)
            .constants(constants)
            .mutants(mutants);
    bodies.forEach(builder::define);
    layout.variables().forEach(builder::variable);
    outputs.forEach(builder::output);
    return builder.goals(goals);
  }

  public String name() {
    return name;
  }

  /** Seconds per step, if the model says. */
  public Optional<BigDecimal> period() {
    return Optional.ofNullable(period);
  }

  public Procedure reset() {
    return reset;
  }

  public Procedure step() {
    return step;
  }

  public Map<Procedure, Stmt> bodies() {
    return bodies;
  }

  public Stmt body(Procedure procedure) {
    return Objects.requireNonNull(bodies.get(procedure), procedure.name());
  }

  /** Whether it lies on a cycle of calls, so that calls of it count against the {@link Limits}. */
  public boolean isRecursive(Procedure procedure) {
    return recursive.contains(procedure);
  }

  public Layout layout() {
    return layout;
  }

  /** What a test sets at each step, in the order of the variables' declaration. */
  public List<Port> inputs() {
    return layout.inputs();
  }

  /** The state that a test sets once, before reset. */
  public List<Port> presets() {
    return layout.presets();
  }

  public List<Port> outputs() {
    return outputs;
  }

  public List<Goal> goals() {
    return goals;
  }

  /** The goal's place in {@link #goals}, which is its bit in a coverage set. */
  public int indexOf(Goal goal) {
    return Objects.requireNonNull(goalIndex.get(goal.id()), goal.id());
  }

  public Structure structure() {
    return structure;
  }

  /** Those of the model that this machine was lowered from. The first call makes them. */
  public MutantSchemata mutants() {
    return mutants.get();
  }

  public Specification specification() {
    return specification;
  }

  /** For a condition that is written apart from the model. */
  public List<NamedConstant> constants() {
    return constants;
  }

  /** Collects a machine. Variables and goals that the code names need not be added. */
  public static final class Builder {
    private final String name;
    private final Procedure reset;
    private final Procedure step;
    private final Map<Procedure, Stmt> bodies = new LinkedHashMap<>();
    private final Set<Variable> variables = new LinkedHashSet<>();
    private final List<Port> outputs = new ArrayList<>();
    private List<Goal> goals = List.of();
    private @Nullable BigDecimal period;
    private Structure structure = Structure.NONE;
    private Specification specification = Specification.NONE;
    private List<NamedConstant> constants = List.of();
    private Supplier<MutantSchemata> mutants =
        () -> {
          throw new IllegalStateException("this machine was given no mutants");
        };

    private Builder(String name, Procedure reset, Procedure step) {
      this.name = name;
      this.reset = reset;
      this.step = step;
    }

    public Builder period(@Nullable BigDecimal seconds) {
      period = seconds;
      return this;
    }

    public Builder define(Procedure procedure, Stmt body) {
      bodies.put(procedure, body);
      return this;
    }

    /** For a procedure that nothing calls. */
    public Builder remove(Procedure procedure) {
      bodies.remove(procedure);
      return this;
    }

    /** Replaces every body by what the function makes of it. */
    public Builder rewrite(UnaryOperator<Stmt> function) {
      bodies.replaceAll((procedure, body) -> function.apply(body));
      return this;
    }

    /** Puts other code in the place of each probe, and leaves only the goals that this code has. */
    public Builder replaceProbes(Function<Stmt.Probe, Stmt> replacement) {
      Rewriter rewriter =
          new Rewriter() {
            @Override
            public Stmt stmt(Stmt stmt) {
              return stmt instanceof Stmt.Probe probe ? replacement.apply(probe) : super.stmt(stmt);
            }
          };
      return rewrite(rewriter::stmt).goals(List.of());
    }

    public Builder variable(Variable variable) {
      variables.add(variable);
      return this;
    }

    public Builder output(Port port) {
      outputs.add(port);
      return this;
    }

    /** Sets the goals that come first, whether or not they have probes. */
    public Builder goals(List<Goal> first) {
      goals = List.copyOf(first);
      return this;
    }

    public Builder structure(Structure drawn) {
      structure = drawn;
      return this;
    }

    /** The supplier must give the same each time. */
    public Builder mutants(Supplier<MutantSchemata> onDemand) {
      mutants = onDemand;
      return this;
    }

    public Builder specification(Specification stated) {
      specification = stated;
      return this;
    }

    public Builder constants(List<NamedConstant> named) {
      constants = List.copyOf(named);
      return this;
    }

    public Machine build() {
      return new Machine(this);
    }
  }
}
