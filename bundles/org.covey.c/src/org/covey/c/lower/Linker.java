package org.covey.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.c.parse.Syntax;
import org.covey.c.type.CType;
import org.covey.c.type.Declared;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTProblemDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.jspecify.annotations.Nullable;

/** Reads what each file declares, and joins the names that files share. */
public final class Linker {
  private final Program program;
  private final Map<String, Symbol> shared = new HashMap<>();
  private final List<Scope> files = new ArrayList<>();

  Linker(Program program) {
    this.program = program;
  }

  /** Returns the file's scope. */
  public Scope add(IASTTranslationUnit unit) {
    Scope scope = Scope.ofFile();
    files.add(scope);
    Context context = new Context(program, scope, "");
    for (IASTDeclaration declaration : unit.getDeclarations()) {
      if (declaration instanceof IASTFunctionDefinition definition) {
        define(definition, context);
        Syntax.descendants(definition).stream()
            .filter(IASTProblemHolder.class::isInstance)
            .findFirst()
            .ifPresent(
                problem ->
                    program.warn(
                        context.at(problem),
                        "syntax error, in a function that the step does not reach"));
      } else if (declaration instanceof IASTSimpleDeclaration simple) {
        Declared base = context.types.specified(simple);
        for (IASTDeclarator declarator : simple.getDeclarators()) {
          declareOrDefer(simple.getDeclSpecifier(), base, declarator, context);
        }
      } else if (declaration instanceof IASTProblemDeclaration problem) {
        throw context.syntaxError(problem.getProblem());
      }
    }
    return scope;
  }

  private void define(IASTFunctionDefinition node, Context context) {
    IASTDeclarator declarator = node.getDeclarator();
    while (declarator.getParent() instanceof IASTDeclarator outer) {
      declarator = outer;
    }
    Declared base = context.types.specified(node.getDeclSpecifier());
    Declared declared = context.types.declared(base, declarator);
    Location at = context.at(Syntax.nameOf(declarator));
    if (declare(node.getDeclSpecifier(), declared, at, context.scope())
            instanceof CFunction function
        && declared.type() instanceof CType.Signature signature) {
      function.define(signature, new CFunction.Definition(node, context.scope().soFar()), at);
    }
  }

  private void declareOrDefer(
      IASTDeclSpecifier specifier, Declared base, IASTDeclarator declarator, Context context) {
    try {
      declare(specifier, base, declarator, context);
    } catch (InputException cause) {
      context.scope().declare(Syntax.nameOf(declarator).toString(), new Symbol.Broken(cause));
    }
  }

  /** Declares a typedef, a function, or a variable outside all functions or marked extern. */
  void declare(
      IASTDeclSpecifier specifier, Declared base, IASTDeclarator declarator, Context context) {
    Declared declared = context.types.declared(base, declarator);
    if (specifier.getStorageClass() == IASTDeclSpecifier.sc_typedef) {
      context.scope().declare(declared.name(), new Symbol.TypeName(declared));
      return;
    }
    Location at = context.at(Syntax.nameOf(declarator));
    IASTInitializer values = declarator.getInitializer();
    if (declare(specifier, declared, at, context.scope()) instanceof Global global
        && (values != null || specifier.getStorageClass() != IASTDeclSpecifier.sc_extern)) {
      global.define(declared, values, context.scope(), at);
    }
  }

  private Symbol declare(IASTDeclSpecifier specifier, Declared declared, Location at, Scope scope) {
    String name = declared.name();
    boolean isShared = specifier.getStorageClass() != IASTDeclSpecifier.sc_static;
    Symbol symbol = scope.findInFile(name);
    if (!(symbol instanceof Global || symbol instanceof CFunction)) {
      symbol = isShared ? shared.get(name) : null;
    }
    if (symbol == null) {
      symbol =
          declared.type() instanceof CType.Signature signature
              ? new CFunction(program.memory(), name, signature, at)
              : new Global(program, declared, scope, at);
      if (isShared) {
        share(name, symbol);
      }
    }
    if ((symbol instanceof CFunction) != (declared.type() instanceof CType.Signature)) {
      throw new InputException(at, name + " is declared both as a function and as a variable");
    }
    scope.declare(name, symbol);
    return symbol;
  }

  private void share(String name, Symbol symbol) {
    shared.put(name, symbol);
    if (symbol instanceof Global global) {
      global.share();
    }
  }

  @Nullable Symbol findShared(String name) {
    return shared.get(name);
  }

  /** The functions of every file, those of the first file first. */
  public List<CFunction> functions() {
    return all(CFunction.class);
  }

  public List<Global> globals() {
    return all(Global.class);
  }

  private <T> List<T> all(Class<T> kind) {
    return files.stream()
        .flatMap(Scope::symbols)
        .filter(kind::isInstance)
        .map(kind::cast)
        .distinct()
        .toList();
  }
}
