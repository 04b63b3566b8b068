package org.covey.target.ccode;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Printf;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.harness.CText;
import org.covey.target.readable.ReadableProgram;
import org.covey.target.readable.StatementLists;
import org.covey.target.readable.StatementWriter;
import org.covey.target.readable.WholeRange;

/** Writes one procedure as a C function. */
final class FunctionCode extends StatementWriter {
  private static final Set<BinaryOp> COMPOUND =
      Set.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.DIVIDE);

  private final CodeUnit unit;
  private final ReadableProgram program;
  private final CodeNames names;
  private final Procedure procedure;
  private final ExpressionCode expressions;

  FunctionCode(CodeUnit unit, Procedure procedure) {
    super(unit.program(), unit.notes(), procedure);
    this.unit = unit;
    this.procedure = procedure;
    program = unit.program();
    names = unit.names();
    expressions = new ExpressionCode(unit, procedure);
  }

  /** For any procedure but reset and step, as is the next. */
  String signature() {
    List<String> parameters =
        new ArrayList<>(
            unit.needsInstance(procedure) ? List.of(names.own("instance") + " *self") : List.of());
    procedure
        .parameters()
        .forEach(
            local ->
                parameters.add(
                    names.typeOf(unit.labels().of(local), local.type())
                        + " "
                        + expressions.nameOf(local)));
    // Where each event calls the chart, this lets the compiler fit the code to the event.
    boolean dispatches =
        procedure.duty() == Procedure.Duty.RUN || procedure.duty() == Procedure.Duty.WAKE;
    return "static %s%s %s(%s)"
        .formatted(
            dispatches && !program.isRecursive(procedure) ? "inline " : "",
            program.hasResult(procedure)
                ? names.typeOf(unit.labels().ofResult(procedure), procedure.result())
                : "void",
            names.of(procedure),
            parameters.isEmpty() ? "void" : String.join(", ", parameters));
  }

  List<String> definition() {
    List<String> lines =
        new ArrayList<>(List.of(comment(unit.notes().purposeOf(procedure)), signature(), "{"));
    Multiset<Local> read = StatementLists.localsReadIn(program.body(procedure));
    procedure.parameters().stream()
        .filter(local -> !read.contains(local))
        .forEach(local -> lines.add("(void) " + expressions.nameOf(local) + ";"));
    lines.addAll(lines());
    lines.add("}");
    return lines;
  }

  @Override
  protected String condition(Expr condition) {
    return expressions.of(condition).toString();
  }

  @Override
  protected String declaration(Local local, Expr value) {
    return "%s %s = %s"
        .formatted(
            names.typeOf(unit.labels().of(local), expressions.typeOf(local)),
            expressions.nameOf(local),
            expressions.storedIn(new Expr.Get(local, value.at()), value));
  }

  @Override
  protected String assignment(Stmt.Assign assign) {
    CodeTerm target = expressions.place(assign.target());
    if (unconverted(assign.value()) instanceof Expr.Binary e
        && COMPOUND.contains(e.op())
        && unconverted(e.left()) instanceof Expr.Place left
        && program.helpers().isQuiet(e)
        && expressions.place(left).equals(target)
        && unit.labels().of(left).isEmpty()) {
      if (e.type().isFloat() && e.type() == target.type()) {
        return target + " " + e.op().symbol() + "= " + expressions.of(e.right());
      }
      // Without a sign, it wraps as the model's sum does when that is stored.
      boolean counts =
          target.type().isInteger()
              && !target.type().isSigned()
              && e.type().isInteger()
              && e.type().bits() >= target.type().bits();
      if (counts
          && e.op() == BinaryOp.ADD
          && e.right() instanceof Expr.Const c
          && c.value() == 1
          && c.name().isEmpty()) {
        return target + "++";
      }
    }
    return target + " = " + expressions.storedIn(assign.target(), assign.value());
  }

  private static Expr unconverted(Expr expr) {
    return expr instanceof Expr.Cast cast ? cast.operand() : expr;
  }

  @Override
  protected String counting(Expr.Get counter, Expr first, Expr last) {
    CodeTerm name = expressions.place(counter);
    return "%s; %s <= %s; %2$s++"
        .formatted(
            declaration(counter.local(), first),
            name,
            expressions.of(last).stored(counter.type()).bracketed());
  }

  @Override
  protected List<String> simple(Stmt stmt) {
    if (stmt instanceof Stmt.Evaluate run) {
      Procedure callee = ((Expr.Call) run.value()).procedure();
      boolean dropsResult =
          program.hasResult(callee) || program.helpers().helperOf(run.value()).isPresent();
      return List.of((dropsResult ? "(void) " : "") + expressions.typed(run.value()) + ";");
    } else if (stmt instanceof Stmt.Print print) {
      return List.of(print(print));
    } else if (stmt instanceof Stmt.Fail fail) {
      String note =
          "%s(self, %s);"
              .formatted(
                  unit.helpers().use("note_fault", Type.BOOL), names.faultOf(fail.message()));
      return List.of(note, leave(new Code(stmt.at()).constant(procedure.result(), 0)));
    } else if (stmt instanceof Stmt.Return last) {
      return List.of(leave(last.value()));
    }
    String stopped = names.own("STOPPED");
    Preconditions.checkState(
        procedure.equals(program.machine().step()), "only the step stops a run");
    return List.of(
        "return "
            + (unit.canFault()
                ? "%1$s == %2$s ? %3$s : %1$s".formatted(unit.status(), names.own("OK"), stopped)
                : stopped)
            + ";");
  }

  private String leave(Expr value) {
    if (procedure.equals(program.machine().step()) || procedure.equals(program.machine().reset())) {
      return "return " + unit.status() + ";";
    }
    return program.hasResult(procedure)
        ? "return "
            + expressions.as(unit.labels().ofResult(procedure), procedure.result(), value)
            + ";"
        : "return;";
  }

  /** Any conversion of the model takes any type, so each is chosen again for its value. */
  private String print(Stmt.Print print) {
    List<Object> arguments = new ArrayList<>();
    Iterator<Expr> values = print.values().iterator();
    String format =
        Printf.respelled(
            print.format(),
            conversion -> {
              Expr value = values.next();
              CodeTerm term = expressions.of(value);
              if (!conversion.equals("%d") || value.type().isFloat()) {
                arguments.add(term.type() == Type.F64 ? term : term.cast(Type.F64));
                return conversion.equals("%d") ? "%.15g" : conversion;
              }
              boolean isLong = WholeRange.of(term.type()).fits(Type.I32);
              arguments.add(
                  term.text()
                      .after(
                          isLong
                              ? "(long) "
                              : term.type() == Type.U64
                                  ? "(unsigned long long) "
                                  : "(long long) "));
              return isLong ? "%ld" : term.type() == Type.U64 ? "%llu" : "%lld";
            });
    arguments.add(0, CText.whole(format.isEmpty() ? "%s" : format));
    if (format.isEmpty()) {
      arguments.add("\"\"");
    }
    return ExprText.call(names.own("PRINT"), arguments.toArray()) + ";";
  }

  @Override
  protected List<String> select(Stmt.Switch select, Function<Stmt, List<String>> branch) {
    Optional<Variable> labels = unit.labels().of(select);
    List<String> lines =
        new ArrayList<>(
            List.of("switch (" + expressions.as(labels, Type.I32, select.value()) + ") {"));
    Code code = new Code(select.at());
    select
        .cases()
        .forEach(
            (key, body) ->
                addCase(
                    "case " + expressions.as(labels, Type.I32, code.int32(key)) + ":",
                    body,
                    branch.apply(body),
                    lines));
    addCase("default:", select.otherwise(), branch.apply(select.otherwise()), lines);
    lines.add("}");
    return lines;
  }

  private static void addCase(String head, Stmt body, List<String> written, List<String> lines) {
    // A declaration cannot follow a label.
    boolean needsBraces =
        !Trees.find(body, Stmt.Assign.class).stream()
            .allMatch(assign -> assign.target() instanceof Expr.Load);
    lines.add(head);
    lines.addAll(needsBraces ? List.of("{") : List.of());
    lines.addAll(written);
    lines.addAll(needsBraces ? List.of("}") : List.of());
    if (StatementLists.completes(body)) {
      lines.add("break;");
    }
  }

  @Override
  protected String jump(Label label) {
    return "goto " + expressions.nameOf(label) + ";";
  }

  @Override
  protected List<String> labelled(Label label, List<String> lines) {
    return ImmutableList.<String>builder()
        .addAll(lines)
        .add(expressions.nameOf(label) + ": ;")
        .build();
  }

  @Override
  protected String comment(String text) {
    return CodeUnit.comment(text);
  }
}
