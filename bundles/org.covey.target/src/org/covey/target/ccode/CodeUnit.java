package org.covey.target.ccode;

import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.target.harness.CText;
import org.covey.target.readable.ColumnProcedures;
import org.covey.target.readable.Helper;
import org.covey.target.readable.LabelTypes;
import org.covey.target.readable.ModelNotes;
import org.covey.target.readable.ReadableProgram;

/**
 * What the writers of one model's C files share.
 *
 * @param withInstance the procedures that take the instance
 * @param stops whether a C controller in the model can end the run
 */
record CodeUnit(
    ReadableProgram program,
    ModelNotes notes,
    LabelTypes labels,
    CodeNames names,
    RuntimeHelpers helpers,
    Set<Procedure> withInstance,
    boolean stops) {
  /** A wider table gets a function for each column. */
  private static final int COLUMNS_OF_A_FUNCTION = 40;

  static CodeUnit of(Machine machine, String modelName) {
    ReadableProgram program =
        new ReadableProgram(ColumnProcedures.in(machine, COLUMNS_OF_A_FUNCTION));
    ModelNotes notes = new ModelNotes(program);
    CodeNames names = new CodeNames(program, notes, modelName);
    Set<Procedure> withInstance =
        program.reaching(
            node ->
                (node instanceof Expr.Load load && load.variable().role() != Variable.Role.CONSTANT)
                    || node instanceof Stmt.Fail
                    || program.helpers().helperOf(node).filter(Helper::isCheck).isPresent());
    return new CodeUnit(
        program,
        notes,
        new LabelTypes(program, notes),
        names,
        new RuntimeHelpers(names),
        withInstance,
        program.has(Stmt.Stop.class::isInstance));
  }

  boolean needsInstance(Procedure procedure) {
    return withInstance.contains(procedure);
  }

  boolean canFault() {
    return !names.faults().isEmpty();
  }

  boolean countsWork() {
    return names.faults().containsKey(Limits.ENDLESS);
  }

  /** What init and step return when they come to their end. */
  String status() {
    return canFault() ? "self->" + names.own("fault") : names.own("OK");
  }

  /** A comment of one line, in which the text stays text. */
  static String comment(String text) {
    return "/* " + CText.comment(text) + " */";
  }
}
