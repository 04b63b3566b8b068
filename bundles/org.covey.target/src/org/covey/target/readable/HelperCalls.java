package org.covey.target.readable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;

/** Stands for a {@link Helper} by a call of a procedure without a body, which any walk can pass. */
public final class HelperCalls {
  private record Meaning(Helper helper, String fault) {}

  private final Map<Procedure, Meaning> meanings = new HashMap<>();

  /** The fault is the message for when the check fails. */
  Expr check(Helper helper, String fault, Code code, Expr... arguments) {
    boolean tells = helper == Helper.REPEAT || helper == Helper.DESCEND || helper == Helper.COUNT;
    List<Local> parameters =
        Arrays.stream(arguments).map(each -> new Local("x", each.type())).toList();
    Procedure procedure =
        new Procedure(helper.name(), parameters, tells ? Type.BOOL : arguments[0].type());
    meanings.put(procedure, new Meaning(helper, fault));
    return code.call(procedure, arguments);
  }

  Expr call(Helper helper, Code code, Expr... arguments) {
    return check(helper, "", code, arguments);
  }

  /** Empty unless it is a call of a helper. */
  public Optional<Helper> helperOf(Node node) {
    return node instanceof Expr.Call call
        ? Optional.ofNullable(meanings.get(call.procedure())).map(Meaning::helper)
        : Optional.empty();
  }

  public boolean is(Helper helper, Node node) {
    return helperOf(node).equals(Optional.of(helper));
  }

  /** The message of a check. */
  public String faultOf(Expr.Call check) {
    return Objects.requireNonNull(meanings.get(check.procedure())).fault();
  }

  /** Whether it only computes a value, given that its faults have been made checks. */
  public boolean isQuiet(Expr expr) {
    boolean itself =
        switch (expr.kind()) {
          case CONST, GET, LOAD, UNARY, BINARY, COMPARE, LOGIC, CHOOSE, CAST, DECISION, CONDITION ->
              true;
          case CALL -> helperOf(expr).filter(helper -> !helper.isCheck()).isPresent();
          case AFTER -> false;
        };
    return itself && Trees.children(expr).stream().allMatch(operand -> isQuiet((Expr) operand));
  }
}
