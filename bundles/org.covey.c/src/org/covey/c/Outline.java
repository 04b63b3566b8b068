package org.covey.c;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.c.lower.CFunction;
import org.covey.c.lower.Global;
import org.covey.c.lower.Program;
import org.covey.c.memory.Memory;
import org.covey.c.parse.Sources;
import org.covey.c.parse.Syntax;
import org.covey.c.type.CType;
import org.covey.c.type.Declared;
import org.covey.core.machine.Domain;
import org.covey.core.source.Location;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;

/** What a C program offers for testing, read from its text alone so that any program has one. */
public final class Outline {
  /** What a name is. */
  public enum Kind {
    PARAMETER,
    /** A parameter through which the step can write. */
    POINTER,
    GLOBAL,
    /** A volatile or undefined global, which must be an input or a constant if it is read. */
    UNKNOWN_GLOBAL,
    /** A function without a body. */
    EXTERNAL
  }

  /**
   * Something that a test may set or check.
   *
   * @param values those of its type, or empty if it has several parts or is a function
   * @param written whether the reached code assigns to it or takes its address
   * @param exported whether other files can name it
   */
  public record Signal(String name, Kind kind, String values, boolean written, boolean exported) {}

  private final Program program;
  private final Map<String, CFunction> functions = new LinkedHashMap<>();

  Outline(Program program) {
    this.program = program;
    program
        .linker()
        .functions()
        .forEach(function -> functions.putIfAbsent(function.name(), function));
  }

  /** The functions that could be a step or an init function. */
  public List<String> functions() {
    return functions.values().stream()
        .filter(function -> function.hasBody() && Sources.isUsers(function.at()))
        .map(CFunction::name)
        .filter(name -> !name.equals("main") && !name.startsWith("__covey"))
        .toList();
  }

  /** The functions that nothing but {@code main} calls, without those from headers. */
  public List<String> likelySteps() {
    Set<String> called = new HashSet<>();
    functions()
        .forEach(
            name ->
                namesIn(name)
                    .map(Outline::text)
                    .filter(used -> !used.equals(name))
                    .forEach(called::add));
    return functions.values().stream()
        .filter(function -> function.hasBody() && function.node().isPartOfTranslationUnitFile())
        .map(CFunction::name)
        .filter(Set.copyOf(functions())::contains)
        .filter(name -> !called.contains(name))
        .toList();
  }

  /** The step's parameters, then the globals and bodiless functions that it or init may reach. */
  public List<Signal> signals(String step, String init) {
    Set<String> reached = new HashSet<>();
    Set<String> written = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(step, init));
    while (!open.isEmpty()) {
      for (IASTIdExpression use : namesIn(open.pop()).toList()) {
        if (reached.add(text(use))) {
          open.push(text(use));
        }
        if (isWritten(use)) {
          written.add(text(use));
        }
      }
    }
    Map<String, Signal> signals = new LinkedHashMap<>();
    CFunction function = functions.get(step);
    for (Declared parameter :
        function == null ? List.<Declared>of() : function.signature().parameters()) {
      boolean writable = parameter.adjusted().type() instanceof CType.Pointer to && !to.toConst();
      Kind kind = writable ? Kind.POINTER : Kind.PARAMETER;
      signals.put(
          parameter.name(), new Signal(parameter.name(), kind, values(parameter), writable, true));
    }
    for (Global global : program.linker().globals()) {
      Declared declared = global.declared();
      boolean unknown = declared.isVolatile() || !global.isDefined();
      if (reached.contains(declared.name())
          && Sources.isUsers(global.at())
          && !(declared.type().innermost() instanceof CType.Pointer)
          && (unknown || !declared.isConst())) {
        Kind kind = unknown ? Kind.UNKNOWN_GLOBAL : Kind.GLOBAL;
        String name = declared.name();
        signals.putIfAbsent(
            name,
            new Signal(name, kind, values(declared), written.contains(name), global.isShared()));
      }
    }
    for (CFunction callee : functions.values()) {
      if (reached.contains(callee.name())
          && !callee.hasBody()
          && !program.isStandard(callee.name())) {
        String values = values(Declared.of("", callee.signature().result()));
        signals.putIfAbsent(
            callee.name(), new Signal(callee.name(), Kind.EXTERNAL, values, false, true));
      }
    }
    return List.copyOf(signals.values());
  }

  private String values(Declared declared) {
    if (!(declared.type() instanceof CType.Arithmetic)) {
      return "";
    }
    Domain domain =
        program
            .memory()
            .allocate(declared, Memory.Storage.REGISTER, Location.NONE)
            .cells()
            .domain();
    return domain.format(domain.low()) + ".." + domain.format(domain.high());
  }

  private static boolean isWritten(IASTIdExpression use) {
    IASTNode whole = use;
    while (whole.getPropertyInParent() == IASTFieldReference.FIELD_OWNER
        || whole.getPropertyInParent() == IASTArraySubscriptExpression.ARRAY
        || Syntax.isUnary(whole.getParent(), IASTUnaryExpression.op_bracketedPrimary)) {
      whole = whole.getParent();
    }
    return whole.equals(Syntax.assignedBy(whole.getParent()))
        || Syntax.isUnary(whole.getParent(), IASTUnaryExpression.op_amper);
  }

  private Stream<IASTIdExpression> namesIn(String name) {
    CFunction function = functions.get(name);
    return function == null || !function.hasBody()
        ? Stream.empty()
        : Syntax.descendants(function.node().getBody()).stream()
            .filter(IASTIdExpression.class::isInstance)
            .map(IASTIdExpression.class::cast);
  }

  private static String text(IASTIdExpression use) {
    return use.getName().toString();
  }
}
