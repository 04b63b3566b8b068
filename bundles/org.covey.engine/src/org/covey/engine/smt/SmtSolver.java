package org.covey.engine.smt;

import com.microsoft.z3.Native;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;

/** Answers with Z3, to a {@link Precision}. */
public final class SmtSolver implements TermSolver {
  /** What a question costs beyond that which Z3 counts. */
  private static final int OVERHEAD = 300;

  private final Z3 z3;
  private final Precision precision;
  private final long context;
  private final Z3Translator translation;
  private final List<Long> assertions = new ArrayList<>();
  private final Map<Term, Long> switches = new HashMap<>();
  private long solver;
  private int asserted;
  private List<Term> asked = List.of();

  public SmtSolver(Z3 z3, Terms terms, Precision precision) {
    this.z3 = z3;
    this.precision = precision;
    context = z3.acquire();
    translation = new Z3Translator(context, precision, terms, assertions::add);
  }

  @Override
  public boolean follows(Term term) {
    return precision.follows(term);
  }

  @Override
  public Term asSeen(Term term) {
    return translation.standIn(term);
  }

  @Override
  public void assume(Term fact) {
    assertions.add(translation.of(fact));
  }

  @Override
  public boolean canHold(List<Term> conditions) {
    z3.work().spend(OVERHEAD);
    asked = List.copyOf(conditions);
    long[] assumptions = conditions.stream().mapToLong(this::switchFor).toArray();
    if (translation.usesFloatTheory()) {
      // Z3 is many times quicker on floats when it sees the whole question at once.
      open("QF_FPBV");
      for (long assumption : assumptions) {
        Native.solverAssert(context, solver, assumption);
      }
      assumptions = new long[0];
    } else if (solver == 0) {
      open("QF_FD");
    }
    for (; asserted < assertions.size(); asserted++) {
      Native.solverAssert(context, solver, assertions.get(asserted));
    }
    boolean answered = false;
    try {
      boolean satisfiable = z3.check(solver, assumptions);
      answered = true;
      return satisfiable;
    } finally {
      if (!answered) {
        // One that was stopped may have taken in only a part of its assertions.
        discard();
      }
    }
  }

  @Override
  public Valuation example() {
    long model = Native.solverGetModel(context, solver);
    Native.modelIncRef(context, model);
    Valuation example = translation.read(model);
    Native.modelDecRef(context, model);
    z3.work().spend(example.chosen().size() * 10L + translation.size());
    return example;
  }

  @Override
  public List<Term> core() {
    if (translation.usesFloatTheory()) {
      return asked;
    }
    long vector = Native.solverGetUnsatCore(context, solver);
    Native.astVectorIncRef(context, vector);
    Set<Long> used = new HashSet<>();
    for (int i = Native.astVectorSize(context, vector) - 1; i >= 0; i--) {
      used.add(Native.astVectorGet(context, vector, i));
    }
    Native.astVectorDecRef(context, vector);
    return asked.stream().filter(condition -> used.contains(switches.get(condition))).toList();
  }

  private long switchFor(Term condition) {
    Long known = switches.get(condition);
    if (known != null) {
      return known;
    }
    long formula = translation.of(condition);
    long on = Native.mkFreshConst(context, "on", Native.mkBoolSort(context));
    assertions.add(Native.mkImplies(context, on, formula));
    switches.put(condition, on);
    return on;
  }

  private void open(String logic) {
    discard();
    solver = Native.mkSolverForLogic(context, Native.mkStringSymbol(context, logic));
    Native.solverIncRef(context, solver);
    long parameters = Native.mkParams(context);
    Native.paramsIncRef(context, parameters);
    // Z3 would otherwise take Ctrl+C away from the JVM.
    Native.paramsSetBool(context, parameters, Native.mkStringSymbol(context, "ctrl_c"), false);
    Native.solverSetParams(context, solver, parameters);
    Native.paramsDecRef(context, parameters);
  }

  private void discard() {
    if (solver != 0) {
      Native.solverDecRef(context, solver);
    }
    solver = 0;
    asserted = 0;
  }

  @Override
  public void close() {
    discard();
    z3.release(translation.size() + switches.size());
  }
}
