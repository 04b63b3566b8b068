package org.covey.language.lower;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.Location;
import org.covey.core.task.CancellationToken;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.State;
import org.covey.language.model.StructType;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one model's lowering share. Lowering is also the type check, so the two cannot
 * disagree.
 */
public final class Lowering {
  /** Editors know the problem by these first words, and offer to add the line. */
  public static final String NEEDS_PERIOD =
      "this needs the time that a step takes; add a line such as 'period 0.01'";

  private final Source source;
  private final Names names;
  private int unresolved;
  private boolean comparesBoolsWithBits;
  private @Nullable Function<Reference, Expr> eventTest;
  private @Nullable BiFunction<State, Code, Expr> stateTest;
  private final ProblemLog report;
  private final CancellationToken cancellation;
  private final ExprMutants mutations;
  private final @Nullable BigDecimal period;
  private final Storage storage = new Storage(this);
  private final TypeFitting conversions = new TypeFitting(this);
  private final FunctionLowering functions = new FunctionLowering(this);
  private final Map<String, Builtin> builtins = new HashMap<>(MathFunctions.all());
  private final StatedGoals statedGoals = new StatedGoals(this);
  private final Map<Procedure, Stmt> bodies = new LinkedHashMap<>();
  private final Map<EObject, String> decisionIds = new HashMap<>();
  private final Map<String, Integer> decisionRanks = new HashMap<>();

  public Lowering(
      Source source,
      ProblemLog report,
      @Nullable BigDecimal period,
      Mutator mutator,
      CancellationToken cancellation) {
    mutations = new ExprMutants(this, mutator);
    this.source = source;
    this.report = report;
    this.cancellation = cancellation;
    this.period = period;
    names = source.names();
    builtins.put("cover", statedGoals::cover);
    builtins.put("coverIntervals", statedGoals::coverIntervals);
  }

  public StatedGoals statedGoals() {
    return statedGoals;
  }

  public Source source() {
    return source;
  }

  public Names names() {
    return names;
  }

  public ProblemLog report() {
    return report;
  }

  public Storage storage() {
    return storage;
  }

  public ExprMutants mutations() {
    return mutations;
  }

  public TypeFitting conversions() {
    return conversions;
  }

  public FunctionLowering functions() {
    return functions;
  }

  /** The built-in functions that may stand anywhere. */
  public Map<String, Builtin> builtins() {
    return builtins;
  }

  /** Says how a guard finds out whether an event is the current one. */
  public void testEventsWith(Function<Reference, Expr> test) {
    eventTest = test;
  }

  Expr isCurrent(Reference event) {
    return Objects.requireNonNull(eventTest).apply(event);
  }

  /** Says how a formula finds out whether a state is active. */
  public void testStatesWith(BiFunction<State, Code, Expr> test) {
    stateTest = test;
  }

  public Expr isActive(State state, Code code) {
    return Objects.requireNonNull(stateTest).apply(state, code);
  }

  /** Lets {@code flag == 1} stand for {@code flag == true}, as in the cells of a test. */
  public void compareBoolsWithBits() {
    comparesBoolsWithBits = true;
  }

  boolean comparesBoolsWithBits() {
    return comparesBoolsWithBits;
  }

  /** Lowers expressions that stand nowhere special. */
  public ExprLowering expressions() {
    return new ExprLowering(this, Map.of(), false);
  }

  public Map<Procedure, Stmt> bodies() {
    return bodies;
  }

  public void define(Procedure procedure, Stmt body) {
    bodies.put(procedure, body);
  }

  /** Half a machine is of no use, so this throws a {@link CancellationException}. */
  public void stopIfCancelled() {
    if (cancellation.isCancelled()) {
      throw new CancellationException();
    }
  }

  public Code code(EObject element) {
    stopIfCancelled();
    return new Code(report.placeOf(element));
  }

  /** Records an error and returns the exception to throw. */
  public Rejection reject(EObject element, String message) {
    return report.reject(element, message);
  }

  public void error(EObject element, String message) {
    report.error(element, message);
  }

  public void warn(EObject element, String message) {
    report.warn(element, message);
  }

  public Optional<BigDecimal> period() {
    return Optional.ofNullable(period);
  }

  /** Seconds per step, which the element needs. */
  public BigDecimal periodFor(EObject element) {
    if (period == null) {
      throw report.reject(element, NEEDS_PERIOD);
    }
    return period;
  }

  /** The one thing that a name means. */
  public Named require(NameLookup lookup, EObject user, Location at) {
    Named found =
        lookup
            .found()
            .orElseThrow(() -> report.reject(at, Unresolved.explain(lookup, user, ++unresolved)));
    Named whole = StructPart.wholeOf(found);
    if (whole instanceof Member
        && !(Components.isConstant(whole)
            || whole instanceof Enumeration
            || whole instanceof StructType
            || whole instanceof org.covey.language.model.Function)
        && FileContext.of(whole).isLibrary()) {
      throw report.reject(
          at,
          "a function that another file calls cannot use "
              + whole.getName()
              + ", which only an instance of this file has");
    }
    return found;
  }

  /** For the name in a feature, whose place is slow to find and so waits for an error. */
  public Named require(NameLookup lookup, EObject user, EStructuralFeature name) {
    return lookup
        .found()
        .filter(found -> !FileContext.of(found).isLibrary())
        .orElseGet(() -> require(lookup, user, source.locationOf(user, name)));
  }

  /** Made of the owner and the text, so that edits elsewhere leave it alone. */
  String decisionId(EObject condition) {
    return decisionIds.computeIfAbsent(
        condition,
        key -> {
          String id = Paths.qualified(key) + ":" + source.textOf(key);
          int rank = decisionRanks.merge(id, 1, Integer::sum);
          return rank == 1 ? id : id + "#" + rank;
        });
  }
}
