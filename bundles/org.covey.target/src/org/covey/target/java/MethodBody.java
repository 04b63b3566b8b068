package org.covey.target.java;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Printf;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.StatementWriter;

/** Writes one procedure's statements in Java. */
final class MethodBody extends StatementWriter {
  private final PrototypeParts parts;
  private final Procedure procedure;
  private final JavaExpressions expressions;

  MethodBody(PrototypeParts parts, Procedure procedure) {
    super(parts.program(), parts.notes(), procedure);
    this.parts = parts;
    this.procedure = procedure;
    expressions = new JavaExpressions(parts);
  }

  /** For any procedure but reset and step. */
  String signature() {
    return "private %s %s(%s)"
        .formatted(
            parts.program().hasResult(procedure)
                ? parts.typeOf(parts.labels().ofResult(procedure), procedure.result())
                : "void",
            parts.members().of(procedure),
            procedure.parameters().stream().map(this::typed).collect(Collectors.joining(", ")));
  }

  private String typed(Local local) {
    return parts.typeOf(parts.labels().of(local), local.type()) + " " + expressions.nameOf(local);
  }

  @Override
  protected String condition(Expr condition) {
    return expressions.of(condition).text();
  }

  @Override
  protected String declaration(Local local, Expr value) {
    return typed(local) + " = " + expressions.as(parts.labels().of(local), value);
  }

  @Override
  protected String assignment(Stmt.Assign assign) {
    return expressions.place(assign.target())
        + " = "
        + expressions.as(parts.labels().of(assign.target()), assign.value());
  }

  @Override
  protected String counting(Expr.Get counter, Expr first, Expr last) {
    return "%s; %s; %s++"
        .formatted(
            declaration(counter.local(), first),
            expressions.place(counter).infix("<=", expressions.as(Optional.empty(), last)),
            expressions.place(counter));
  }

  @Override
  protected List<String> simple(Stmt stmt) {
    if (stmt instanceof Stmt.Evaluate run) {
      return List.of(expressions.call((Expr.Call) run.value()) + ";");
    } else if (stmt instanceof Stmt.Print print) {
      return List.of(print(print));
    } else if (stmt instanceof Stmt.Fail fail) {
      return List.of("throw new IllegalStateException(" + JavaText.literal(fail.message()) + ");");
    } else if (stmt instanceof Stmt.Return last && parts.program().hasResult(procedure)) {
      return List.of(
          "return " + expressions.as(parts.labels().ofResult(procedure), last.value()) + ";");
    }
    return List.of(
        procedure.equals(parts.program().machine().step()) ? "return outputs();" : "return;");
  }

  private String print(Stmt.Print print) {
    List<Object> arguments = new ArrayList<>();
    Iterator<Expr> values = print.values().iterator();
    String format =
        Printf.respelled(
            print.format(),
            conversion -> {
              Expr value = values.next();
              boolean isWhole = conversion.equals("%d") && !value.type().isFloat();
              Type wanted =
                  !isWhole ? Type.F64 : value.type() == Type.BOOL ? Type.I32 : value.type();
              arguments.add(expressions.of(new Code(value.at()).cast(wanted, value)));
              return isWhole || conversion.endsWith("f") ? conversion : "%s";
            });
    arguments.add(
        0,
        Splitter.on('\n')
            .splitToStream(format)
            .map(line -> StringUtils.unwrap(JavaText.literal(line), '"'))
            .collect(Collectors.joining("\\n", "\"", "\"")));
    arguments.add(0, "java.util.Locale.ROOT");
    return ExprText.call("System.out.printf", arguments.toArray()) + ";";
  }

  @Override
  protected List<String> select(Stmt.Switch select, Function<Stmt, List<String>> branch) {
    Optional<Variable> labels = parts.labels().of(select);
    List<String> lines =
        new ArrayList<>(List.of("switch (" + expressions.as(labels, select.value()) + ") {"));
    select
        .cases()
        .forEach(
            (key, body) ->
                addCase(
                    "case "
                        + labels
                            .map(variable -> parts.enumOf(variable).constants().get(key))
                            .orElse(key.toString()),
                    body,
                    branch.apply(body),
                    lines));
    addCase("default", select.otherwise(), branch.apply(select.otherwise()), lines);
    lines.add("}");
    return lines;
  }

  private static void addCase(String head, Stmt body, List<String> written, List<String> lines) {
    if (written.isEmpty() || (body instanceof Stmt.Evaluate && written.size() == 1)) {
      lines.add(head + " -> " + (written.isEmpty() ? "{}" : written.get(0)));
    } else {
      lines.add(head + " -> {");
      lines.addAll(written);
      lines.add("}");
    }
  }

  @Override
  protected String jump(Label label) {
    return "break " + expressions.nameOf(label) + ";";
  }

  @Override
  protected List<String> labelled(Label label, List<String> lines) {
    return ImmutableList.<String>builder()
        .add(expressions.nameOf(label) + ": {")
        .addAll(lines)
        .add("}")
        .build();
  }

  @Override
  protected String comment(String text) {
    return "// " + JavaText.comment(text);
  }
}
