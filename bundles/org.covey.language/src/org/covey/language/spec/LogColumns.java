package org.covey.language.spec;

import java.util.HashSet;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Value;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a log, which have no declared types. Each is a number, and one that a formula uses
 * as a condition is noted, so that the log's reader can refuse a cell that is no truth value.
 */
public final class LogColumns {
  private final @Nullable Variable rowLength;
  private final Set<Variable> conditions = new HashSet<>();

  /** If the log has times, the variable tells for how many nanoseconds a row holds. */
  public LogColumns(@Nullable Variable rowLength) {
    this.rowLength = rowLength;
  }

  @Nullable Variable rowLength() {
    return rowLength;
  }

  public boolean isCondition(Variable column) {
    return conditions.contains(column);
  }

  /** A column, or its earlier value, stands for whether it is set. */
  Value asCondition(Value value) {
    if (value.type() != Type.F64 || value.untyped()) {
      return value;
    }
    if (value.code() instanceof Expr.Load load) {
      conditions.add(load.variable());
      Code code = new Code(load.at());
      return Value.of(code.compare(Relation.NE, load, code.real(0)));
    }
    return value;
  }
}
