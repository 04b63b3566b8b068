package org.covey.engine.error;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.Location;

/** Puts a probe wherever an operation goes wrong. The code runs as before, but prints otherwise. */
final class ErrorProbes extends Rewriter {
  /** A proof reads better in the user's own terms, but each copy of an operand is more code. */
  private static final int LARGEST_COPY = 12;

  private final ErrorSites sites;

  private final Optional<Location> caller;
  private final Map<Procedure, Stmt> copies;

  /**
   * Prepares to rewrite code.
   *
   * @param caller the place that all its operations count for, if not their own
   * @param copies takes a probed copy of a shared formula for each call of it
   */
  ErrorProbes(ErrorSites sites, Optional<Location> caller, Map<Procedure, Stmt> copies) {
    this.sites = sites;
    this.caller = caller;
    this.copies = copies;
  }

  private Location placeOf(Node operation) {
    return caller.orElse(operation.at());
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    return switch (stmt.kind()) {
      case FAIL -> fault((Stmt.Fail) stmt);
      // Inputs that break an assumption are no run, and their search reads it as it is written.
      case IF -> isAssumption((Stmt.If) stmt) ? stmt : super.stmt(stmt);
      case ASSIGN, EVALUATE, SEQUENCE, SWITCH, BLOCK, EXIT, LOOP, RETURN, PROBE, PRINT, STOP ->
          super.stmt(stmt);
    };
  }

  private static boolean isAssumption(Stmt.If check) {
    return check.otherwise() instanceof Stmt.Fail fail && fail.isAssumption();
  }

  private Stmt fault(Stmt.Fail fail) {
    if (fail.isAssumption() || !sites.isWatched(fail.error(), placeOf(fail))) {
      return fail;
    }
    Stmt report = sites.report(fail.error(), placeOf(fail), literal(fail.message()));
    return new Code(fail.at()).sequence(report, fail);
  }

  @Override
  public Expr expr(Expr expr) {
    List<ErrorKind> risks =
        Stream.concat(expr.risks().stream(), faultOf(expr).stream())
            .distinct()
            .sorted()
            .filter(risk -> sites.isWatched(risk, placeOf(expr)))
            .toList();
    if (risks.isEmpty()) {
      Expr copy = super.expr(expr);
      return copy instanceof Expr.Call call ? withOwnCallee(call) : copy;
    }
    List<Stmt> checks = new ArrayList<>();
    Expr value = checked(expr, risks, checks);
    Code code = new Code(expr.at());
    return code.after(code.sequence(checks), value);
  }

  private Expr withOwnCallee(Expr.Call call) {
    Optional<Stmt> shared = sites.sharedBodyOf(call.procedure());
    if (shared.isEmpty()) {
      return call;
    }
    Procedure own = call.procedure().taking(call.procedure().parameters());
    copies.put(own, new ErrorProbes(sites, Optional.of(placeOf(call)), copies).stmt(shared.get()));
    return new Expr.Call(own, call.arguments(), call.at());
  }

  /** What the machine itself faults on counts, whoever wrote it. */
  private static Optional<ErrorKind> faultOf(Expr expr) {
    return expr instanceof Expr.Binary binary && binary.mayDivideByZero()
        ? Optional.of(ErrorKind.DIVISION)
        : Optional.empty();
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    if (!(place instanceof Expr.Load load
        && load.fixedElement() < 0
        && sites.isWatched(ErrorKind.INDEX, placeOf(load)))) {
      return super.place(place);
    }
    Code code = new Code(load.at());
    List<Stmt> checks = new ArrayList<>();
    Expr index = held(load.index(), Trees.isHarmless(load.index()), "index", checks);
    int last = load.variable().length() - 1;
    String format =
        "the index %d is outside " + literal(load.variable().name()) + ", which has 0.." + last;
    checks.add(
        code.when(
            new FailureConditions(code).isOutside(index, BigInteger.ZERO, BigInteger.valueOf(last)),
            sites.report(ErrorKind.INDEX, placeOf(load), format, index)));
    return code.load(load.variable(), code.after(code.sequence(checks), index));
  }

  private static String literal(String text) {
    return text.replace("%", "%%");
  }

  /** Adds what evaluates the operand, and returns what gives its value any number of times. */
  private Expr held(Expr operand, boolean mayCopy, String name, List<Stmt> checks) {
    Code code = new Code(operand.at());
    Expr probed = expr(operand);
    if (operand instanceof Expr.Const
        || (mayCopy && Trees.find(operand, Node.class).size() <= LARGEST_COPY)) {
      if (!Trees.isHarmless(probed)) {
        checks.add(code.evaluate(probed));
      }
      return operand;
    }
    Local local = new Local(name, operand.type());
    checks.add(code.assign(local, probed));
    return code.get(local);
  }

  /** Adds what evaluates the operands and checks them, and returns the operation on them. */
  private Expr checked(Expr operation, List<ErrorKind> risks, List<Stmt> checks) {
    Code code = new Code(operation.at());
    List<Expr> written = Trees.children(operation).stream().map(Expr.class::cast).toList();
    boolean hasNoEffects = written.stream().allMatch(Trees::isHarmless);
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : written) {
      operands.add(held(operand, hasNoEffects, roleOf(operation, operands.size()), checks));
    }
    for (ErrorKind risk : risks) {
      Expr goesWrong = new FailureConditions(code).of(risk, operation, operands);
      checks.add(code.when(goesWrong, report(risk, operation, operands)));
    }
    return withOperands(operation, operands);
  }

  private static String roleOf(Expr operation, int position) {
    if (!(operation instanceof Expr.Binary)) {
      return "operand";
    } else if (position == 0) {
      return "left";
    }
    return operation.risks().contains(ErrorKind.DIVISION) ? "divisor" : "right";
  }

  private static Expr withOperands(Expr operation, List<Expr> operands) {
    Iterator<Expr> next = operands.iterator();
    return new Rewriter() {
      Expr copy() {
        return super.expr(operation);
      }

      @Override
      public Expr expr(Expr operand) {
        return next.next();
      }
    }.copy();
  }

  private Stmt report(ErrorKind risk, Expr operation, List<Expr> operands) {
    String worked;
    if (operation instanceof Expr.Binary binary) {
      worked =
          binary.op() == BinaryOp.POWER
              ? "pow(%d, %d)"
              : "%d " + literal(binary.op().symbol()) + " %d";
    } else if (operation instanceof Expr.Unary unary) {
      worked =
          (unary.op() == UnaryOp.NEGATE ? "-" : unary.op().name().toLowerCase(Locale.ROOT))
              + "(%d)";
    } else {
      worked = risk == ErrorKind.SHIFT ? "a shift by %d" : "%d";
    }
    Type type = operation.type();
    String format =
        switch (risk) {
          case DIVISION -> worked + " divides by zero";
          case DOMAIN -> worked + " has no real value";
          case SHIFT -> worked + " is undefined for " + type.bits() + " bits";
          case OVERFLOW, CONVERSION -> worked + " " + misfit(operation) + " " + inWords(type);
          case INDEX, POINTER, RANGE, ASSERTION, UNSET, LOOP, RECURSION, FAULT ->
              throw new IllegalArgumentException(risk + " of an operator");
        };
    return sites.report(risk, placeOf(operation), format, operands.toArray(Expr[]::new));
  }

  /** A negative number that is shifted might fit, and a remainder does. */
  private static String misfit(Expr operation) {
    return operation instanceof Expr.Binary binary
            && (binary.op() == BinaryOp.SHIFT_LEFT || binary.op() == BinaryOp.REMAINDER)
        ? "is undefined in"
        : "does not fit in";
  }

  private static String inWords(Type type) {
    return (type.isSigned() ? "int" : "uint") + type.bits();
  }
}
