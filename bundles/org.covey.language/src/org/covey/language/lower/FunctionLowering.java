package org.covey.language.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.language.model.Callable;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.IfStatement;
import org.covey.language.model.Named;
import org.covey.language.model.Parameter;
import org.covey.language.model.ReturnStatement;
import org.covey.language.model.Statement;
import org.covey.language.model.TypeSpec;
import org.covey.language.names.FileContext;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Lowers the user's functions and their calls. Arguments are copied, arrays too. */
public final class FunctionLowering {
  private record Signature(Procedure procedure, DataType result) {}

  private final Lowering lowering;
  private final Map<Callable, Optional<Signature>> signatures = new HashMap<>();

  /** An imported function is part of the model only if that calls it. */
  private final Set<Function> borrowed = new HashSet<>();

  FunctionLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Lowers the functions among them, going on past one with an error. */
  public void defineAll(List<? extends EObject> elements) {
    EcoreUtil2.typeSelect(elements, Function.class)
        .forEach(each -> ProblemLog.attempt(() -> define(each)));
  }

  private Procedure define(Function function) {
    Procedure procedure = signatureOf(function).procedure();

    lowering.define(procedure, new StmtLowering(lowering).all(function.getBody(), function));
    if (function.getResult() != null && !alwaysReturns(function.getBody())) {
      lowering.error(function, function.getName() + " can end without returning a value");
    }
    return procedure;
  }

  public Procedure procedureOf(Callable function) {
    return signatureOf(function).procedure();
  }

  private static @Nullable TypeSpec resultOf(Callable function) {
    if (function instanceof Flow flow) {
      return flow.getResult() == null ? null : flow.getResult().getType();
    }
    return ((Function) function).getResult();
  }

  private static boolean alwaysReturns(List<Statement> body) {
    return body.stream()
        .anyMatch(
            statement ->
                statement instanceof ReturnStatement
                    || (statement instanceof IfStatement choice
                        && alwaysReturns(choice.getThenBody())
                        && alwaysReturns(choice.getElseBody())));
  }

  private Signature signatureOf(Callable function) {
    if (!signatures.containsKey(function)) {
      // A size that calls the function itself must not start over.
      signatures.put(function, Optional.empty());
      signatures.put(function, ProblemLog.attempt(() -> declare(function)));
      if (signatures.getOrDefault(function, Optional.empty()).isEmpty()) {
        lowering.error(function, function.getName() + " has a type that cannot be used");
      }
    }
    return signatures.getOrDefault(function, Optional.empty()).orElseThrow(Rejection::new);
  }

  /** A flow takes no struct. */
  private List<Named> leavesOf(Callable function) {
    return function.getParameters().stream()
        .flatMap(
            parameter ->
                function instanceof Flow
                    ? Stream.<Named>of(parameter)
                    : lowering.names().leavesOf(parameter).stream())
        .toList();
  }

  private Signature declare(Callable function) {
    TypeReader types = new TypeReader(lowering);
    List<Local> scalars = new ArrayList<>();
    for (Named parameter : leavesOf(function)) {
      DataType type = types.ofDeclared(parameter);
      StorageSlot holder =
          function instanceof Flow
              ? lowering.storage().placeSignal(parameter, type)
              : lowering.storage().placeInCall(parameter, type);
      if (!type.isArray()) {
        scalars.add(
            holder.home() instanceof Expr.Get get
                ? get.local()
                : new Local(Storage.localName(parameter), type.type()));
      }
    }
    TypeSpec written = resultOf(function);
    DataType result = written == null ? DataType.of(Type.BOOL) : types.of(written);
    if (written != null && result.isArray()) {
      throw lowering.reject(written, "a function cannot return an array; let it assign a local");
    }
    if (function instanceof Flow flow && written != null) {
      lowering.storage().placeSignal(flow.getResult(), result);
    }
    return new Signature(new Procedure(Paths.qualified(function), scalars, result.type()), result);
  }

  Value call(Callable function, Invocation call) {
    Signature signature = signatureOf(function);
    if (function instanceof Function lent
        && FileContext.of(lent).isLibrary()
        && borrowed.add(lent)) {
      ProblemLog.attempt(() -> define(lent));
    }
    List<Parameter> parameters = function.getParameters();
    call.takes(parameters.stream().map(Named::getName).toList(), parameters.size());
    if (resultOf(function) == null) {
      call.requireStatement();
    }
    boolean hasArrays = signature.procedure().parameters().size() < leavesOf(function).size();
    AssignLowering assignments = new AssignLowering(call.expressions());
    List<Stmt> steps = new ArrayList<>();
    List<Stmt> copies = new ArrayList<>();
    List<Expr> scalars = new ArrayList<>();
    for (Parameter parameter : parameters) {
      for (StructValues.Leaf leaf :
          StructValues.match(parameter, call.argument(parameter.getName()), call.expressions())) {
        IndexedAccess target = IndexedAccess.to(leaf.target(), leaf.syntax(), lowering);
        leaf.value().expect(target.shape(), leaf.syntax(), lowering.report());
        List<Expr> values = assignments.evaluate(leaf.value(), target, steps);
        if (target.shape().isEmpty()) {
          scalars.add(hasArrays ? AssignLowering.held(values.get(0), steps) : values.get(0));
        } else {
          copies.add(assignments.store(target, values));
        }
      }
    }
    // Arrays are copied last, since an argument may call the same function.
    steps.addAll(copies);
    Code code = call.code();
    Expr result = new Expr.Call(signature.procedure(), scalars, code.at());
    return Value.of(
        hasArrays ? code.after(code.sequence(steps), result) : result, signature.result());
  }

  Stmt giveBack(ReturnStatement statement, ExprLowering expressions) {
    Function function = EcoreUtil2.getContainerOfType(statement, Function.class);
    Code code = lowering.code(statement);
    if (function == null) {
      throw lowering.reject(statement, "return can only stand in a function");
    }
    if ((function.getResult() == null) != (statement.getValue() == null)) {
      throw lowering.reject(
          statement,
          function.getResult() == null
              ? function.getName() + " has no result type, so it cannot return a value"
              : function.getName() + " must return a value");
    }
    if (statement.getValue() == null) {
      return code.giveBack(code.bool(false));
    }
    DataType type = signatureOf(function).result();
    Expr result =
        lowering
            .conversions()
            .store(
                expressions.value(statement.getValue()),
                type,
                "the result of " + function.getName(),
                statement.getValue());
    return code.giveBack(lowering.mutations().constant(result, type.domain(), "value", statement));
  }
}
