package org.covey.engine.error;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * Gives each loop, and all recursion together, a share of a step's {@link Limits}, and a probe for
 * passing it. The shares add up, so a step in which no probe runs keeps within the limits.
 */
final class LimitProbes extends Rewriter {
  /** The part of a counter's window that lies below zero. */
  private static final int NEGATIVE_PART = 8;

  /** An assignment that moves a variable by a constant, once in every pass. */
  private record Counter(Stmt.Assign update, long stride) {}

  private final Machine machine;
  private final ErrorSites sites;
  private final IdentityHashMap<Stmt.Loop, Long> counted;
  private final Variable depth = scratch("depth of calls");
  private final Variable calls = scratch("recursive calls");
  private final Location recursion;
  private final IdentityHashMap<Stmt, Stmt> checksBefore = new IdentityHashMap<>();
  private final int share;

  LimitProbes(Machine machine, ErrorSites sites) {
    this.machine = machine;
    this.sites = sites;
    counted = CountedLoops.in(machine);
    if (workWith(0) > Limits.WORK_PER_STEP) {
      counted.clear();
    }
    int tried = Limits.WORK_PER_STEP;
    while (tried > 0 && workWith(tried) > Limits.WORK_PER_STEP) {
      tried /= 2;
    }
    share = tried;
    recursion =
        Trees.find(machine, Expr.Call.class).stream()
            .filter(call -> machine.isRecursive(call.procedure()) && call.at().line() > 0)
            .map(Expr.Call::at)
            .min(Location.IN_ORDER)
            .orElse(Location.NONE);
  }

  private static Variable scratch(String name) {
    return Variable.of(name, Variable.Role.SCRATCH, Domain.of(Type.I32), Location.NONE);
  }

  /** The most that a step or a reset can spend while no probe runs. */
  private double workWith(int each) {
    Map<Procedure, Double> known = new HashMap<>();
    double plain =
        Math.max(
            workOf(machine.body(machine.step()), each, known),
            workOf(machine.body(machine.reset()), each, known));
    double perCall =
        machine.bodies().keySet().stream()
            .filter(machine::isRecursive)
            .mapToDouble(procedure -> 1 + workOf(machine.body(procedure), each, known))
            .max()
            .orElse(0);
    return plain + each * perCall;
  }

  private double workOf(Node node, int each, Map<Procedure, Double> known) {
    double[] parts =
        Trees.children(node).stream().mapToDouble(part -> workOf(part, each, known)).toArray();
    double all = Arrays.stream(parts).sum();
    return switch (node.behaviour()) {
      case LOOP -> counted.getOrDefault((Stmt.Loop) node, mostPasses(each)) * (1 + all);
      case BRANCH -> parts[0] + Arrays.stream(parts).skip(1).max().orElse(0);
      case CALL -> all + workOf(((Expr.Call) node).procedure(), each, known);
      case PLAIN, SHORT_CIRCUIT, GET, LOAD, ASSIGN, PROBE, PRINT, BLOCK, EXIT, RETURN, FAIL, STOP ->
          all;
    };
  }

  private double workOf(Procedure callee, int each, Map<Procedure, Double> known) {
    if (!known.containsKey(callee) && !machine.isRecursive(callee)) {
      known.put(callee, workOf(machine.body(callee), each, known));
    }
    return known.getOrDefault(callee, 0.0);
  }

  /**
   * The share, then a counter's whole window, then a last pass that does not come to the counter.
   */
  private static long mostPasses(int each) {
    return each == 0 ? 0 : 2L * each + 2;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    if (stmt instanceof Stmt.Loop loop
        && !counted.containsKey(loop)
        && sites.isWatched(ErrorKind.LOOP, loop.at())) {
      return bounded(loop);
    }
    Stmt check = checksBefore.remove(stmt);
    return check == null ? super.stmt(stmt) : new Code(stmt.at()).sequence(check, super.stmt(stmt));
  }

  /**
   * Unrolling a loop bounds its passes, and a range analysis bounds its counter. Either will do.
   */
  private Stmt bounded(Stmt.Loop loop) {
    Code code = new Code(loop.at());
    Local passes = new Local("passes", Type.I32);
    Expr isLong = code.compare(Relation.GT, code.get(passes), code.int32(share));
    Stmt report =
        sites.report(ErrorKind.LOOP, loop.at(), "the loop makes more than " + share + " passes");
    List<Stmt> pass = new ArrayList<>(List.of(code.assign(passes, plus(code.get(passes), 1))));
    counterOf(loop)
        .ifPresentOrElse(
            counter ->
                checksBefore.put(
                    counter.update, code.when(code.and(strays(counter, code), isLong), report)),
            () -> pass.add(code.when(isLong, report)));
    pass.add(stmt(loop.body()));
    return code.sequence(code.assign(passes, code.int32(0)), code.loop(code.sequence(pass)));
  }

  /** Whether it is outside a window that is as wide as the share, or is about to wrap. */
  private Expr strays(Counter counter, Code code) {
    Expr.Place place = counter.update.target();
    Type type = place.type();
    BigInteger least =
        type.exact(type.min()).subtract(BigInteger.valueOf(Math.min(0, counter.stride)));
    BigInteger most =
        type.exact(type.max()).subtract(BigInteger.valueOf(Math.max(0, counter.stride)));
    least = least.max(BigInteger.valueOf(-share / NEGATIVE_PART));
    return new FailureConditions(code)
        .isOutside(place, least, most.min(least.add(BigInteger.valueOf(share))));
  }

  private Optional<Counter> counterOf(Stmt.Loop loop) {
    List<Stmt.Assign> writes = new ArrayList<>(Trees.find(loop, Stmt.Assign.class));
    for (Procedure callee : Trees.calledFrom(loop, machine.bodies())) {
      writes.addAll(Trees.find(machine.body(callee), Stmt.Assign.class));
    }
    Set<Object> compared =
        Trees.find(loop, Expr.Decision.class).stream()
            .limit(1)
            .flatMap(test -> Trees.find(test, Expr.Place.class).stream())
            .map(LimitProbes::homeOf)
            .collect(Collectors.toSet());
    return CountedLoops.spineOf(loop.body()).stream()
        .filter(stmt -> share > 0 && stmt instanceof Stmt.Assign)
        .map(stmt -> new Counter((Stmt.Assign) stmt, strideOf((Stmt.Assign) stmt)))
        .filter(counter -> counter.stride != 0)
        .filter(
            counter ->
                writes.stream()
                        .filter(write -> isSame(write.target(), counter.update.target()))
                        .count()
                    == 1)
        // What the loop's test reads is likeliest to be bounded, and after that what moves last.
        .reduce(
            (one, later) ->
                compared.contains(homeOf(one.update.target()))
                        && !compared.contains(homeOf(later.update.target()))
                    ? one
                    : later);
  }

  /** Zero unless it adds a small constant to an integer, in no fewer bits than that has. */
  private static long strideOf(Stmt.Assign assign) {
    Expr.Place target = assign.target();
    int bits = target.type().bits();
    if (target.type().isInteger()
        && (target instanceof Expr.Get || ((Expr.Load) target).variable().length() == 1)
        && Trees.isHarmless(target)
        && withoutCasts(assign.value(), bits) instanceof Expr.Binary sum
        && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)
        && withoutCasts(sum.left(), bits) instanceof Expr.Place read
        && isSame(read, target)
        && sum.right() instanceof Expr.Const stride
        && stride.value() >= -Byte.MAX_VALUE
        && stride.value() <= Byte.MAX_VALUE) {
      return sum.op() == BinaryOp.ADD ? stride.value() : -stride.value();
    }
    return 0;
  }

  private static Expr withoutCasts(Expr expr, int bits) {
    return expr instanceof Expr.Cast cast
            && cast.operand().type().isInteger()
            && cast.operand().type().bits() >= bits
        ? withoutCasts(cast.operand(), bits)
        : expr;
  }

  private static boolean isSame(Expr.Place one, Expr.Place other) {
    return homeOf(one).equals(homeOf(other));
  }

  private static Object homeOf(Expr.Place place) {
    return switch (place.storage()) {
      case LOCAL -> ((Expr.Get) place).local();
      case VARIABLE -> ((Expr.Load) place).variable();
    };
  }

  @Override
  public Expr expr(Expr expr) {
    Expr copy = super.expr(expr);
    if (!(copy instanceof Expr.Call call
        && machine.isRecursive(call.procedure())
        && sites.isWatched(ErrorKind.RECURSION, recursion))) {
      return copy;
    }
    Code code = new Code(call.at());
    Local result = new Local("result", call.type());
    Expr isTooMuch =
        code.or(
            code.compare(Relation.GT, code.load(depth), code.int32(Limits.RECURSION_DEPTH)),
            code.compare(Relation.GT, code.load(calls), code.int32(share)));
    String what =
        "calls go deeper than %d or number more than %d".formatted(Limits.RECURSION_DEPTH, share);
    return code.after(
        code.sequence(
            code.assign(depth, plus(code.load(depth), 1)),
            code.assign(calls, plus(code.load(calls), 1)),
            code.when(isTooMuch, sites.report(ErrorKind.RECURSION, recursion, what)),
            code.assign(result, call),
            code.assign(depth, plus(code.load(depth), -1))),
        code.get(result));
  }

  private static Expr plus(Expr count, int change) {
    Code code = new Code(count.at());
    return code.binary(BinaryOp.ADD, count, code.int32(change));
  }
}
