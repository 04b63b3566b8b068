package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable.Role;
import org.covey.core.suite.Proof;
import org.covey.core.suite.Stimulus;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.prove.ranges.RangeResult;
import org.covey.engine.range.Range;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.wording.ProofPremises;
import org.covey.engine.wording.ProofSentence;
import org.covey.engine.wording.TermText;
import org.covey.engine.wording.ValuePhrases;
import org.jspecify.annotations.Nullable;

/**
 * Enters results in the result store, and gives each proof its method and the ranges that it rests
 * on.
 */
final class ProofRecorder {
  static final String CONTRADICTION = "The conditions on the way to it cannot hold together";
  private static final int LONGEST_QUOTE = 240;
  private static final long WORDING_WORK = 1_500_000;

  final Machine machine;
  private final Work work;
  private final RangeAnalysis ranges;
  private final ResultStore results;
  private final ValuePhrases phrases;

  private @Nullable TransitionSystem unbounded;
  private boolean triedUnbounded;
  private int successes;

  ProofRecorder(ResultStore results, Work work, RangeAnalysis ranges) {
    this.results = results;
    this.work = work;
    this.ranges = ranges;
    machine = ranges.machine();
    phrases = new ValuePhrases(machine);
  }

  /** For another machine with the same goals and inputs, which does the same. */
  ProofRecorder about(RangeAnalysis other) {
    return new ProofRecorder(results, work, other);
  }

  BitSet open() {
    return results.open();
  }

  /** How many proofs and useful tests it has entered. */
  int successes() {
    return successes;
  }

  boolean isOpen(int goal) {
    return open().get(goal);
  }

  List<Stimulus> testsFrom(int first) {
    return results.candidatesFrom(first).stream().map(Candidate::stimulus).toList();
  }

  void offer(Stimulus stimulus) {
    successes += results.offer(stimulus) ? 1 : 0;
    work.spendApart(stimulus.steps());
  }

  /**
   * For a proof that some of a goal's conditions clash with each other, or with invariants. The
   * premises are those and all that they rest on.
   */
  void provedByClash(
      int goal,
      List<Term> needed,
      List<Term> invariants,
      List<Term> premises,
      TransitionSystem system,
      String method) {
    List<Port> read =
        Stream.concat(needed.stream(), invariants.stream())
            .flatMap(term -> system.dependencies.of(term).stream())
            .distinct()
            .filter(TransitionSystem::isState)
            .sorted()
            .map(TransitionSystem::portOf)
            .toList();
    TermText text = textOf(system);
    List<String> known = known(read, List.of());
    List<String> lemmas = lemmas(premises, text, known);
    int others = premises.size() - invariants.size();
    String helped =
        others == 0 ? "" : ", with the help of " + ValuePhrases.count(others, "other lemma");
    proved(goal, clash(needed, invariants, text) + helped + between(known), method, lemmas);
  }

  /** For a proof that took the state to be within its ranges, and to keep the premises. */
  void provedWithLemmas(
      int goal, String why, String method, List<Term> premises, TransitionSystem system) {
    List<String> known = knownFor(goal, List.of());
    String helped =
        premises.isEmpty()
            ? ""
            : ", with the help of " + ValuePhrases.count(premises.size(), "lemma");
    proved(goal, why + helped + between(known), method, lemmas(premises, textOf(system), known));
  }

  private TermText textOf(TransitionSystem system) {
    return new TermText(phrases, symbol -> symbol.port().name(), system::nameOf);
  }

  private static List<String> lemmas(List<Term> premises, TermText text, List<String> known) {
    return Stream.concat(premises.stream().map(term -> text.of(term).text()), known.stream())
        .distinct()
        .toList();
  }

  private String clash(List<Term> needed, List<Term> invariants, TermText text) {
    Function<List<Term>, String> quote =
        terms ->
            ValuePhrases.list(
                terms.stream().map(term -> "'" + text.of(term).text() + "'").distinct().toList());
    String needs = quote.apply(needed);
    boolean readable = !needed.isEmpty() && needs.length() <= LONGEST_QUOTE;
    if (invariants.isEmpty()) {
      return readable
          ? "It needs " + needs + ", which cannot hold" + (needed.size() > 1 ? " together" : "")
          : CONTRADICTION;
    }
    return (readable ? "It needs " + needs + ", but " : CONTRADICTION + ", since ")
        + quote.apply(invariants)
        + (invariants.size() == 1 ? " holds" : " hold")
        + " before every step";
  }

  /** For a proof that took the state to be within the ranges found for it. */
  void provedWithinRanges(int goal, String why, String method) {
    provedWithinRanges(goal, why, method, List.of());
  }

  /** The same where the ranges may also have been those for a mode. */
  void provedWithinRanges(int goal, String why, String method, List<RangeResult.Bound> bounds) {
    List<String> known = knownFor(goal, bounds);
    proved(goal, why + between(known), method, known);
  }

  /** The same where the words name the range that stands in the way. */
  void provedByObstacle(int goal, String why, String method, List<RangeResult.Bound> bounds) {
    proved(goal, why, method, knownFor(goal, bounds));
  }

  private List<String> knownFor(int goal, List<RangeResult.Bound> bounds) {
    return known(portsOf(system -> system.dependencies.of(system.covers(goal)), List.of()), bounds);
  }

  private List<String> known(List<Port> read, List<RangeResult.Bound> bounds) {
    Stream<String> overall =
        read.stream()
            .filter(
                port ->
                    port.variable().role().isState()
                        && !port.domain().isEnumeration()
                        && port.variable().role() != Role.MODE
                        && isBounded(ranges.rangeOf(port)))
            .map(port -> phrase(port, ranges.rangeOf(port)));
    Stream<String> byMode =
        bounds.stream()
            .filter(
                bound ->
                    read.contains(bound.control())
                        && read.contains(bound.subject())
                        && !bound.range().isEmpty())
            .map(
                bound ->
                    phrase(bound.subject(), bound.range())
                        + " when "
                        + phrase(
                            bound.control(),
                            Range.of(bound.control().domain().type(), bound.value())));
    return Stream.concat(overall, byMode).toList();
  }

  private static String between(List<String> known) {
    return known.isEmpty() ? "" : ". Between steps " + ValuePhrases.list(known);
  }

  private String phrase(Port port, Range range) {
    return phrases.range(port.name(), port.variable(), range);
  }

  void proved(int goal, String why, String method) {
    proved(goal, why, method, List.of());
  }

  private void proved(int goal, String why, String method, List<String> lemmas) {
    List<Port> chosen =
        Stream.concat(machine.inputs().stream(), machine.presets().stream()).toList();
    Proof proof =
        new Proof(
            method,
            lemmas,
            ProofPremises.of(machine, portsOf(system -> withPresets(system, goal), chosen)));
    successes++;
    results.proved(goal, why + ". " + ProofSentence.of(proof), proof);
  }

  private static Collection<Term> withPresets(TransitionSystem system, int goal) {
    Set<Term> symbols = new HashSet<>(system.slice(goal));
    List<Term> initial =
        new ArrayList<>(List.of(system.reset.running(), system.reset.covers(goal, system.terms)));
    symbols.stream().filter(TransitionSystem::isState).map(system::initial).forEach(initial::add);
    initial.forEach(term -> symbols.addAll(system.dependencies.of(term)));
    return symbols;
  }

  private static boolean isBounded(Range range) {
    return !range.equals(Range.all(range.type()))
        && !range.withNan(true).equals(Range.all(range.type()));
  }

  /** Ranges fold terms away, so what a goal depends on is read off a system without them. */
  private List<Port> portsOf(
      Function<TransitionSystem, Collection<Term>> selection, List<Port> otherwise) {
    if (!triedUnbounded) {
      triedUnbounded = true;
      Work apart = new Work();
      unbounded =
          apart
              .attempt(
                  WORDING_WORK,
                  () ->
                      new TransitionSystem(
                          machine, new Terms(apart), port -> Range.all(port.variable().type())))
              .filter(system -> system.step.cut().isFalse() && system.reset.cut().isFalse())
              .orElse(null);
    }
    if (unbounded == null) {
      return otherwise;
    }
    return selection.apply(unbounded).stream()
        .filter(term -> term.operator() instanceof TermOperator.Symbol)
        .map(TransitionSystem::portOf)
        .distinct()
        .sorted(Comparator.comparingInt(machine.layout()::slotOf))
        .toList();
  }
}
