package org.covey.c.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.c.memory.CValue;
import org.covey.c.memory.Memory;
import org.covey.c.memory.MemoryAccess;
import org.covey.c.memory.Ref;
import org.covey.c.memory.Region;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.CAttribute;
import org.covey.c.parse.CdtSyntax;
import org.covey.c.parse.NameUses;
import org.covey.c.type.CType;
import org.covey.c.type.TypedName;
import org.covey.core.machine.Code;
import org.covey.core.machine.Local;
import org.covey.core.machine.Stmt;
import org.covey.core.source.Location;
import org.covey.core.source.Setting;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;

/** Declares a function's parameters and variables. */
final class Locals {
  private static final Set<String> OWN_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  private final CContext context;
  private final CFunction function;
  private final Cleanups cleanups;
  private final List<Local> withoutValue = new ArrayList<>();
  private final Set<String> addressed = new HashSet<>();

  Locals(CContext context, CFunction function, List<IASTNode> body) {
    this.function = function;
    this.context = context;
    cleanups = new Cleanups(context);
    for (IASTNode node : body) {
      if (CdtSyntax.isUnary(node, IASTUnaryExpression.op_amper)
          && CdtSyntax.withoutBrackets(((IASTUnaryExpression) node).getOperand())
              instanceof IASTIdExpression name) {
        addressed.add(name.getName().toString());
      } else if (node instanceof IASTIdExpression name && OWN_NAMES.contains(NameUses.text(name))) {
        Region text =
            context.initializers.string(function, '"' + function.name() + '"', function.at());
        context.scope().declare(NameUses.text(name), new CSymbol.Stored(text));
      }
    }
  }

  /** A parameter stays in its register unless it needs an address. */
  void receive(SideEffects effects) {
    List<TypedName> parameters = function.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      TypedName parameter = parameters.get(i).adjusted();
      Region register = function.frame().arguments().get(i);
      Region home = register;
      if (needsAddress(parameter)) {
        home = context.automatic(register, parameter, function.at());
        CValue argument = MemoryAccess.load(Ref.to(register, effects.code()), effects);
        MemoryAccess.store(Ref.to(home, effects.code()), argument.as(parameter.type()), effects);
      }
      context.scope().declare(parameter.name(), new CSymbol.Stored(home));
    }
  }

  /** Whether it gives a variable a value each time it runs, which makes it a statement. */
  static boolean runs(IASTDeclaration declaration) {
    return declaration instanceof IASTSimpleDeclaration simple
        && simple.getDeclSpecifier().getStorageClass() != IASTDeclSpecifier.sc_static
        && Arrays.stream(simple.getDeclarators()).anyMatch(each -> each.getInitializer() != null);
  }

  Stmt declare(IASTDeclaration declaration, StatementExpressions blocks) {
    if (declaration instanceof IASTASMDeclaration assembly) {
      if (!InlineAssembly.changesNothing(assembly.getAssembly())) {
        throw context.refusal(
            assembly,
            "assembly that may change a value is not supported; stand in for "
                + function.name()
                + " with "
                + Setting.EXTERNAL);
      }
      return new Code(context.at(assembly)).nothing();
    }
    if (!(declaration instanceof IASTSimpleDeclaration simple)) {
      throw declaration instanceof IASTProblemDeclaration problem
          ? context.syntaxError(problem.getProblem())
          : context.refusal(declaration, "nested functions are not supported");
    }
    SideEffects effects = new SideEffects(context.at(declaration));
    IASTDeclSpecifier specifier = simple.getDeclSpecifier();
    int storage = specifier.getStorageClass();
    TypedName base = context.types.specified(simple);
    for (IASTDeclarator declarator : simple.getDeclarators()) {
      requireSupported(declarator);
      TypedName declared = context.types.declared(base, declarator);
      if (storage == IASTDeclSpecifier.sc_typedef
          || storage == IASTDeclSpecifier.sc_extern
          || declared.type() instanceof CType.Signature) {
        context.program.linker().declare(specifier, base, declarator, context);
      } else if (storage == IASTDeclSpecifier.sc_static) {
        declareStatic(declared, declarator);
      } else {
        if (declarator.getInitializer() != null) {
          effects.add(blocks.ahead(declarator.getInitializer()));
        }
        declareAutomatic(declared, declarator, effects);
      }
    }
    return effects.statement();
  }

  /** An unknown attribute may act even if nothing uses the variable. */
  private void requireSupported(IASTDeclarator declarator) {
    List<CAttribute> attributes = context.program.sources().attributes().of(declarator);
    CAttributes.requireSupported(attributes);
    if (CAttributes.find(attributes, CAttribute.Kind.ASSEMBLER_NAME).isPresent()) {
      throw context.refusal(declarator, "a variable with a name in assembly is not supported");
    }
  }

  private void declareStatic(TypedName declared, IASTDeclarator declarator) {
    Region region =
        context.program.regionOf(
            declarator,
            () -> {
              Region made =
                  context
                      .program
                      .memory()
                      .allocate(declared, Memory.Storage.STATIC, context.at(declarator));
              context.scope().declare(declared.name(), new CSymbol.Stored(made));
              if (declarator.getInitializer() != null) {
                context.initializers.setStart(made, declarator.getInitializer());
              }
              return made;
            });
    context.scope().declare(declared.name(), new CSymbol.Stored(region));
  }

  private void declareAutomatic(
      TypedName declared, IASTDeclarator declarator, SideEffects effects) {
    Location at = context.at(declarator);
    Optional<CAttribute> cleanup = Cleanups.of(declarator, context);
    if (cleanup.isPresent()) {
      addressed.add(declared.name());
    }
    // Numbers of one name in blocks side by side share a register, which keeps the frame small.
    boolean shares =
        declared.type() instanceof CType.Arithmetic
            && declarator.getInitializer() != null
            && context.scope().find(declared.name()) == null;
    Region region =
        needsAddress(declared)
            ? context.automatic(declarator, declared, at)
            : context.program.regionOf(
                shares ? List.of(function, declared) : declarator,
                () -> context.program.memory().allocate(declared, Memory.Storage.REGISTER, at));
    context.scope().declare(declared.name(), new CSymbol.Stored(region));
    if (declarator.getInitializer() != null) {
      context.initializers.assign(
          Ref.to(region, effects.code()), declarator.getInitializer(), effects);
    } else {
      region.mayBeNull();
      if (!needsAddress(declared)) {
        withoutValue.add(region.cells().register());
        effects.add(UnsetLocals.declaration(region.cells().register()));
      }
    }
    if (cleanup.isPresent() && context.isEvaluated()) {
      cleanups.add(cleanup.get(), declarator, region);
    }
  }

  /** What must run when the variables that were declared last go out of scope. */
  List<Stmt> takeCleanups() {
    return cleanups.take();
  }

  void putBack(List<Stmt> taken) {
    cleanups.putBack(taken);
  }

  /** The registers that were declared without an initialiser. */
  List<Local> withoutValue() {
    return withoutValue;
  }

  private boolean needsAddress(TypedName declared) {
    return declared.type().isAggregate() || addressed.contains(declared.name());
  }
}
