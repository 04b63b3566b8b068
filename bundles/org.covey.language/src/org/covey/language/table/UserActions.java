package org.covey.language.table;

import java.util.List;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Settings;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Setting;
import org.covey.language.names.Paths;

/** Inputs that remember: a toggle switch, and a value that the user enters. */
public final class UserActions {
  private static final String TOGGLE = "toggle";
  private static final String ENTERED = "entered";

  private UserActions() {}

  /**
   * What the test sets, and the code that applies it at the start of a step.
   *
   * @param inputs in the order of their columns
   */
  public record Action(List<Variable> inputs, Stmt apply) {}

  /** For data that has options. */
  public static Action lower(Data data, Lowering lowering) {
    List<String> known = data.getKind() == DataKind.INPUT ? List.of(TOGGLE, ENTERED) : List.of();
    Map<String, Setting> settings =
        Settings.of(data.getSettings(), known, List.of(), lowering.report());
    Code code = lowering.code(data);
    if (settings.isEmpty()) {
      return new Action(List.of(), code.nothing());
    }
    Variable held = lowering.storage().variableOf(data);
    if (settings.size() > 1 || !held.shape().isEmpty()) {
      throw lowering.reject(data, "a user action is one value, either toggled or entered");
    }
    String verb = settings.containsKey(TOGGLE) ? " toggled" : " entered";
    Variable acts =
        Variable.of(Paths.ownName(data) + verb, Role.EVENT, Domain.of(Type.BOOL), code.at());
    if (settings.containsKey(TOGGLE)) {
      return new Action(
          List.of(acts), code.when(code.load(acts), code.assign(held, next(held, data, lowering))));
    }
    Variable value = Variable.of(Paths.ownName(data), Role.INPUT, held.domain(), code.at());
    return new Action(
        List.of(acts, value), code.when(code.load(acts), code.assign(held, code.load(value))));
  }

  private static Expr next(Variable held, Data data, Lowering lowering) {
    Code code = lowering.code(data);
    Expr position = code.load(held);
    if (held.type() == Type.BOOL) {
      return code.not(position);
    }
    if (!held.domain().isEnumeration()) {
      throw lowering.reject(data, "a toggle is a bool, or has labels to step through");
    }
    return code.choose(
        code.compare(Relation.LT, position, code.constant(Type.I32, held.domain().high())),
        code.binary(BinaryOp.ADD, position, code.int32(1)),
        code.int32(0));
  }
}
