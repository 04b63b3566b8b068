package org.covey.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.c.memory.CValue;
import org.covey.c.memory.MemoryAccess;
import org.covey.c.memory.Pointee;
import org.covey.c.memory.Ref;
import org.covey.c.memory.Region;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.GnuBuiltinNames;
import org.covey.c.type.CType;
import org.covey.c.type.Struct;
import org.covey.c.type.TypedName;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Setting;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.jspecify.annotations.Nullable;

/** Lowers calls, direct and through pointers. */
final class CCalls {
  private static final Set<String> HEAP =
      Set.of("malloc", "calloc", "realloc", "free", "alloca", "strdup");

  private final CContext context;

  CCalls(CContext context) {
    this.context = context;
  }

  /** Whether it calls something or changes a variable of the user's. */
  static boolean hasEffects(Node node) {
    boolean itself =
        switch (node.behaviour()) {
          case CALL -> true;
          case ASSIGN -> !SideEffects.isTemporary(((Stmt.Assign) node).target());
          case PLAIN, BRANCH, SHORT_CIRCUIT, GET, LOAD, PROBE, PRINT -> false;
          case BLOCK, EXIT, LOOP, RETURN, FAIL, STOP -> false;
        };
    return itself || Trees.children(node).stream().anyMatch(CCalls::hasEffects);
  }

  CValue lower(IASTFunctionCallExpression call, boolean wanted, SideEffects effects) {
    IASTExpression callee = context.queries.selected(call.getFunctionNameExpression());
    if (callee instanceof IASTIdExpression id) {
      String name = id.getName().toString();
      CSymbol declared = context.scope().find(name);
      if (declared == null || declared instanceof CFunction) {
        return named(name, declared, call, wanted, effects);
      }
    }
    CValue pointer = context.expressions.value(callee);
    if (pointer.type() instanceof CType.Pointer to && to.target() instanceof CType.Signature type) {
      return own(call, indirect(effects.keep(pointer), type, call, wanted, effects), effects);
    }
    throw context.refusal(callee, "'" + context.text(callee) + "' is not a function");
  }

  private CValue named(
      String name,
      @Nullable CSymbol declared,
      IASTFunctionCallExpression call,
      boolean wanted,
      SideEffects effects) {
    LinkedProgram program = context.program;
    CSymbol symbol = declared == null ? context.scope().findInFile(name) : declared;
    symbol = symbol == null ? program.linker().findShared(name) : symbol;
    CFunction function = symbol instanceof CFunction found ? found.target() : null;
    if (GnuBuiltinNames.isReserved(name) && (function == null || !function.hasBody())) {
      return builtin(name, call, wanted, effects);
    }
    if (function != null && function.isKnownAbsent()) {
      return unreachable(function.signature().result(), effects.code());
    }
    if (function != null && declared == null) {
      program.warn(effects.at(), name + " is called before it is declared; add a prototype");
    }
    if (function == null || !(function.hasBody() || program.isExternal(function.name()))) {
      if (StandardCalls.knows(name) && !program.isExternal(name)) {
        return new StandardCalls(context, call, effects).lower(name, wanted);
      }
      CFunction standard = program.fromLibrary(name);
      if (standard != null) {
        function = standard;
      } else if (function == null || HEAP.contains(name)) {
        throw new InputException(effects.at(), whyNotCallable(name, function != null));
      } else {
        noteMissing(name, effects.at());
      }
    }
    List<CValue> arguments = context.mutations.arguments(call, function, arguments(call, effects));
    return own(call, invoke(function, arguments, wanted, effects), effects);
  }

  /** gcc has each standard function as a builtin too. */
  private CValue builtin(
      String name, IASTFunctionCallExpression call, boolean wanted, SideEffects effects) {
    Optional<CValue> own = new GnuBuiltins(context, call, effects).lower(name);
    if (own.isPresent()) {
      return own.get();
    }
    String standard = name.substring(GnuBuiltinNames.PREFIX.length());
    if (!context.program.isStandard(standard)) {
      throw GnuBuiltins.unsupported(name, effects.at());
    }
    return named(standard, context.scope().findInFile(standard), call, wanted, effects);
  }

  private void noteMissing(String name, Location at) {
    if (context.isEvaluated()) {
      context.program.memory().gaps().addFunction(name, at, whyNotCallable(name, true));
    }
  }

  private String whyNotCallable(String name, boolean isDeclared) {
    if (name.matches("_?(sig)?(set|long)jmp")) {
      return name + " is not supported; return a status instead";
    }
    if (HEAP.contains(name)) {
      return name + " uses the heap, which is not supported; use a static array";
    }
    return !isDeclared
        ? name
            + " is not declared; include its header, add a prototype, or define it with "
            + Setting.DEFINE
        : name
            + " has no body; give its file with "
            + Setting.SOURCE
            + ", or declare it with "
            + Setting.EXTERNAL
            + " "
            + name;
  }

  /** C leaves their order open; gcc on x86-64 evaluates the last first. */
  List<CValue> arguments(IASTFunctionCallExpression call, SideEffects effects) {
    List<CValue> values = new ArrayList<>();
    for (IASTInitializerClause argument : call.getArguments()) {
      values.add(context.expressions.value(argument));
    }
    if (values.size() > 1 && values.stream().anyMatch(value -> hasEffects(value.expr()))) {
      for (int i = values.size() - 1; i >= 0; i--) {
        values.set(i, effects.keep(values.get(i)));
      }
    }
    return values;
  }

  CValue invoke(CFunction function, List<CValue> arguments, boolean wanted, SideEffects effects) {
    Code code = effects.code();
    CType.Signature signature = function.signature();
    if (!context.isEvaluated()) {
      return unreachable(signature.result(), code);
    }
    int count = signature.parameters().size();
    if (arguments.size() < count || (arguments.size() > count && !signature.variadic())) {
      throw new InputException(
          code.at(), function.name() + " takes " + count + " arguments, not " + arguments.size());
    }
    List<CValue> given = new ArrayList<>(arguments.subList(0, count));
    List<CValue> extras = arguments.subList(count, arguments.size());
    if (function.readsExtras()) {
      given.add(new VariadicArguments(context, effects).pass(function, extras));
    } else {
      extras.forEach(extra -> effects.run(extra.expr()));
    }
    CFunction.Frame frame = function.frame();
    List<Expr> passed = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      CType type = function.parameters().get(i).adjusted().type();
      CValue argument = CConversions.to(type, given.get(i), code);
      frame.arguments().get(i).cells().mayPointTo(argument.targets());
      passed.add(argument.expr());
    }
    context.program.reach(function);
    Expr result = new Expr.Call(frame.procedure(), passed, code.at());
    if (!wanted || signature.result().isVoid()) {
      return CValue.of(CType.Nothing.VOID, result);
    }
    function.useResult();
    return MemoryAccess.load(Ref.to(frame.result(), code), effects).with(result);
  }

  private static CValue unreachable(CType type, Code code) {
    Stmt fault = code.fail(ErrorKind.POINTER, "a null pointer is called");
    return CValue.of(type, code.after(fault, code.constant(type.machine(), 0)));
  }

  private CValue indirect(
      CValue pointer,
      CType.Signature type,
      IASTFunctionCallExpression call,
      boolean wanted,
      SideEffects effects) {
    Code code = effects.code();
    List<CValue> arguments = arguments(call, effects).stream().map(effects::keep).toList();
    CValue result = unreachable(wanted ? type.result() : CType.Nothing.VOID, code);
    for (Pointee pointee : pointer.targets().addresses().keySet()) {
      if (pointee instanceof CFunction function) {
        if (!function.hasBody() && !context.program.isExternal(function.name())) {
          noteMissing(function.name(), context.at(call));
        }
        SideEffects inner = new SideEffects(code.at());
        CValue given = inner.then(invoke(function, arguments, wanted, inner));
        given = result.type().isVoid() ? given : CConversions.to(result.type(), given, code);
        Expr chosen = pointer.targets().pointsInto(pointee, pointer.expr(), code);
        Expr either =
            code.choose(chosen, code.cast(result.expr().type(), given.expr()), result.expr());
        result = new CValue(result.type(), either, result.targets().or(given.targets()));
      }
    }
    return result;
  }

  /** A returned struct is copied at once, for the next call overwrites it. */
  private CValue own(IASTFunctionCallExpression call, CValue result, SideEffects effects) {
    if (!(result.type() instanceof Struct) || !context.isEvaluated()) {
      return result;
    }
    Region copy =
        context.automatic(
            call,
            TypedName.of(CGoalNames.shortened(context.text(call)), result.type()),
            effects.at());
    Ref ref = Ref.to(copy, effects.code());
    MemoryAccess.store(ref, result, effects);
    return MemoryAccess.load(ref, effects);
  }
}
