package org.covey.engine.prove.timers;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.analysis.DataFlow;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Counts the steps of each float timer, such as {@code t += 0.1}, in an integer beside it, and
 * compares that in its place. The machine does exactly as before, and a proof can relate the
 * integer to other counters, which no solver could do through an hour of rounding.
 */
public final class FloatTimers extends Rewriter {
  private static final int MOST_STARTS = 6;
  private static final int MOST_TESTS = 16;
  private static final int MOST_TIMERS = 64;

  /** Variables and locals that pass one timer among them. */
  private record Timer(FloatCount count, TimerValues values) {}

  private record Tested(Expr subject, FloatCount count, TimerValues.Test test) {}

  private final Map<Object, Timer> timers = new HashMap<>();
  private final Map<Object, Expr.Place> numbers = new HashMap<>();

  private FloatTimers() {}

  /** The machine with the same goals, inputs and presets, if it has such timers. */
  public static Optional<Machine> counted(Machine machine) {
    Map<Object, FloatCount> counts = counts(machine);
    List<Tested> tests =
        counts.values().stream().allMatch(count -> count.steps().isEmpty())
            ? List.of()
            : Trees.find(machine, Expr.Compare.class).stream()
                .flatMap(each -> Stream.ofNullable(tested(each)))
                .toList();
    FloatTimers rewriter = new FloatTimers();
    Set<Object> done = new HashSet<>();
    int tried = 0;
    for (Map.Entry<Object, FloatCount> entry : counts.entrySet()) {
      if (!entry.getValue().steps().isEmpty()
          && !done.contains(entry.getKey())
          && tried++ < MOST_TIMERS) {
        FloatCount family = familyOf(entry.getKey(), counts);
        done.addAll(family.holders());
        rewriter.add(family, tests);
      }
    }
    return rewriter.timers.isEmpty()
        ? Optional.empty()
        : Optional.of(machine.toBuilder().rewrite(rewriter::stmt).build());
  }

  /** What each holder is ever given, for those that are only given counts of each other. */
  private static Map<Object, FloatCount> counts(Machine machine) {
    Map<Object, FloatCount> counts = new LinkedHashMap<>();
    Set<Object> others = new HashSet<>();
    machine.bodies().keySet().forEach(procedure -> others.addAll(procedure.parameters()));
    for (Stmt.Assign assign : Trees.find(machine, Stmt.Assign.class)) {
      Object holder = DataFlow.holderOf(assign.target());
      FloatCount count = FloatCount.of(assign.value());
      if (count == null || !Trees.isHarmless(assign.target())) {
        others.add(holder);
      } else {
        counts.computeIfAbsent(holder, key -> new FloatCount()).add(count);
      }
    }
    counts.forEach(
        (holder, count) -> {
          if (holder instanceof Variable variable) {
            count.starts().add(variable.initial(0));
            if (variable.length() > 1
                || variable.startsFree()
                || !Double.isFinite(variable.type().decode(variable.initial(0)))) {
              others.add(holder);
            }
          }
        });
    counts.keySet().removeAll(others);
    for (int before = -1; before != counts.size(); ) {
      before = counts.size();
      Set<Object> left = Set.copyOf(counts.keySet());
      counts.values().removeIf(count -> !left.containsAll(count.holders()));
    }
    return counts;
  }

  private static FloatCount familyOf(Object holder, Map<Object, FloatCount> counts) {
    FloatCount family = new FloatCount();
    family.holders().add(holder);
    for (int before = 0; before != family.holders().size(); ) {
      before = family.holders().size();
      counts.forEach(
          (other, count) -> {
            if (family.holders().contains(other)
                || count.holders().stream().anyMatch(family.holders()::contains)) {
              family.holders().add(other);
              family.add(count);
            }
          });
    }
    return family;
  }

  private static @Nullable Tested tested(Expr.Compare compare) {
    boolean mirrored = FloatCount.constantOf(compare.right()) == null;
    Long limit = FloatCount.constantOf(compare.operand(mirrored ? 0 : 1));
    Expr subject = compare.operand(mirrored ? 1 : 0);
    FloatCount count = limit == null ? null : FloatCount.of(subject);
    if (limit == null || count == null || count.holders().isEmpty()) {
      return null;
    }
    return new Tested(
        subject,
        count,
        new TimerValues.Test(mirrored ? compare.relation().mirrored() : compare.relation(), limit));
  }

  private void add(FloatCount family, List<Tested> all) {
    List<Tested> own = all.stream().filter(each -> family.includes(each.count)).toList();
    Set<TimerValues.Test> tests = new LinkedHashSet<>(own.stream().map(Tested::test).toList());
    if (family.steps().size() == 1
        && family.starts().size() <= MOST_STARTS
        && !own.isEmpty()
        && tests.size() <= MOST_TESTS) {
      TimerValues.of(
              own.get(0).subject.type(), family.starts(), family.steps().iterator().next(), tests)
          .ifPresent(
              values ->
                  family
                      .holders()
                      .forEach(
                          holder -> {
                            timers.put(holder, new Timer(family, values));
                            numbers.put(holder, numberFor(holder, values));
                          }));
    }
  }

  private static Expr.Place numberFor(Object holder, TimerValues values) {
    Code code = new Code(Location.NONE);
    if (holder instanceof Variable timer) {
      Variable.Role role = timer.role().isState() ? Variable.Role.TIMER : timer.role();
      return code.load(
          Variable.of("steps of " + timer.name(), role, Domain.of(Type.I32), timer.at())
              .withInitial(values.numberOf(timer.initial(0))));
    }
    return code.get(new Local("steps of " + holder, Type.I32));
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    Timer timer =
        stmt instanceof Stmt.Assign assign ? timers.get(DataFlow.holderOf(assign.target())) : null;
    if (timer == null) {
      return super.stmt(stmt);
    }
    // The float's own update stays as it is, since the number has moved on by then.
    Stmt.Assign assign = (Stmt.Assign) stmt;
    Code code = new Code(stmt.at());
    return code.sequence(
        code.assign(numberAt(assign.target()), number(assign.value(), timer.values)), stmt);
  }

  @Override
  public Expr expr(Expr expr) {
    Tested tested = expr instanceof Expr.Compare compare ? tested(compare) : null;
    Timer timer = tested == null ? null : timers.get(tested.count.holders().iterator().next());
    if (tested == null || timer == null || !timer.count.includes(tested.count)) {
      return super.expr(expr);
    }
    return timer.values.passes(
        new Code(expr.at()), tested.test, number(tested.subject, timer.values));
  }

  private Expr.Place numberAt(Expr.Place place) {
    return Objects.requireNonNull(numbers.get(DataFlow.holderOf(place)));
  }

  private Expr number(Expr count, TimerValues values) {
    Code code = new Code(count.at());
    Long constant = FloatCount.constantOf(count);
    if (constant != null) {
      return code.int32(values.numberOf(constant));
    } else if (count instanceof Expr.Place place) {
      return numberAt(place);
    } else if (count instanceof Expr.Choose choice) {
      return code.choose(
          expr(choice.condition()),
          number(choice.ifTrue(), values),
          number(choice.ifFalse(), values));
    }
    // A local keeps a chain of sums from growing with each of them.
    Local before = new Local("$steps", Type.I32);
    return code.after(
        code.assign(before, number(FloatCount.countedIn(count), values)),
        values.next(code, code.get(before)));
  }
}
