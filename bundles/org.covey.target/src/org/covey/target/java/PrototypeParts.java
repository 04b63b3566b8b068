package org.covey.target.java;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.LabelTypes;
import org.covey.target.readable.ModelNotes;
import org.covey.target.readable.ReadableProgram;

/**
 * What the writers of one prototype share.
 *
 * @param ownEnums those of states and events, which the interface does not have
 * @param constants the field for each of the model's constants that the code has named so far
 */
record PrototypeParts(
    ReadableProgram program,
    ModelNotes notes,
    LabelTypes labels,
    JavaInterface api,
    MemberNames members,
    JavaHelpers helpers,
    Map<Object, JavaInterface.EnumType> ownEnums,
    Map<Constant, String> constants) {
  /** One of the model's constants may be a number of several types. */
  record Constant(String name, String type, String value) {}

  static PrototypeParts of(Machine machine, JavaInterface api) {
    ReadableProgram program = new ReadableProgram(machine);
    ModelNotes notes = new ModelNotes(program);
    return new PrototypeParts(
        program,
        notes,
        new LabelTypes(program, notes),
        api,
        new MemberNames(),
        new JavaHelpers(),
        new LinkedHashMap<>(),
        new LinkedHashMap<>());
  }

  JavaInterface.EnumType enumOf(Variable variable) {
    return api.enumOf(variable.domain())
        .filter(shared -> JavaInterface.shows(variable) && !variable.equals(LabelTypes.PATH_RESULT))
        .orElseGet(
            () ->
                ownEnums.computeIfAbsent(
                    notes.enumKeyOf(variable),
                    key -> api.newEnum(notes.typeNameOf(variable), variable.domain().labels())));
  }

  /** A number, by the name of the model's constant if it is one. */
  ExprText named(Expr.Const c) {
    ExprText number = JavaOperators.constant(c);
    if (c.name().isEmpty()) {
      return number;
    }
    Constant key = new Constant(c.name(), JavaInterface.typeOf(c.type()), number.text());
    return ExprText.atom(constants.computeIfAbsent(key, unused -> api.newConstant(c.name())));
  }

  String typeOf(Optional<Variable> labelled, Type type) {
    return labelled.map(variable -> enumOf(variable).name()).orElse(JavaInterface.typeOf(type));
  }
}
