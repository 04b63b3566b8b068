package org.covey.suite;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.criteria.McdcIndependence;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code suite.json}.
 *
 * @param period seconds per step, if the model says
 * @param reduction how near to the least the number of tests is, or empty
 * @param reducedBy the {@link ProverVersion} that says so, or empty
 * @param requirements those that the model states, with their verdicts
 * @param traceability the links of each of them, and of each bare tag
 * @param rules those of the model, for telling later what an edit has changed
 * @param confirmation null unless the model is code; see {@link #confirmed}
 */
public record SuiteFile(
    int format,
    Model model,
    @Nullable BigDecimal period,
    Settings settings,
    List<String> inputs,
    List<String> outputs,
    String reduction,
    String reducedBy,
    List<TestEntry> tests,
    List<GoalEntry> goals,
    List<FindingEntry> findings,
    List<ClaimEntry> assumptions,
    List<InvariantEntry> invariants,
    List<RequirementEntry> requirements,
    List<RequirementLinks> traceability,
    List<RuleEntry> rules,
    @Nullable Confirmation confirmation) {

  public SuiteFile {
    confirmation = Confirmation.NONE.equals(confirmation) ? null : confirmation;
  }

  /** The newest format that this version reads, and the one it writes. */
  public static final int FORMAT = 1;

  /**
   * What the suite was made from.
   *
   * @param file relative to the suite's folder
   * @param others the checksums of its further files, by their paths from the model's folder
   * @param instances the file of each instance's component, by the instance's path
   */
  public record Model(
      String name,
      String file,
      String checksum,
      Map<String, String> others,
      ModelOptions options,
      Map<String, String> instances) {
    public Model {
      instances = new LinkedHashMap<>(instances);
    }

    public boolean hasFilesOf(LoadedModel model) {
      return checksum.equals(model.checksum()) && others.equals(model.others());
    }

    /** Whether its options are the model's too, so that what was proved of it holds. */
    public boolean isSameAs(LoadedModel model) {
      return hasFilesOf(model) && options.equals(model.options());
    }

    /** Whether one of the two is a model, and the other is code that may implement it. */
    public boolean isCounterpartOf(ModelSource source) {
      return !file.isEmpty()
          && FrontEnd.of(source).canImplement() != FrontEnd.of(file).canImplement();
    }

    /** Whether the source is an implementation of this model, rather than the model itself. */
    public boolean isImplementedBy(ModelSource source) {
      return FrontEnd.of(source).canImplement() && isCounterpartOf(source);
    }

    /** The recorded options, which mean nothing to its counterpart. */
    public ModelOptions optionsFor(ModelSource source) {
      return isCounterpartOf(source) ? ModelOptions.NONE : options;
    }
  }

  /**
   * How goals and expected values are derived, so that a replay derives them alike.
   *
   * @param uniqueCause whether MC/DC is unique-cause, and not masking
   * @param expectEnds whether only the last step of each held input is checked
   * @param ways of the unique-cause pairs that do not take their first
   */
  public record Settings(
      List<Criterion> criteria,
      boolean uniqueCause,
      boolean expectEnds,
      Map<String, Integer> ways) {
    /** No criteria stand for those that fit the model. */
    public static final Settings DEFAULT = new Settings(List.of(), false, false);

    public Settings(List<Criterion> criteria, boolean uniqueCause, boolean expectEnds) {
      this(criteria, uniqueCause, expectEnds, Map.of());
    }

    /** Whether there are pairs whose way matters. */
    public boolean hasCausePairs() {
      return uniqueCause && (criteria.isEmpty() || criteria.contains(Criterion.MCDC));
    }

    public Settings withWays(Map<String, Integer> others) {
      return new Settings(criteria, uniqueCause, expectEnds, others);
    }

    /** The machine that a front end made, with the goals of these settings. */
    public Machine goalsOf(Machine lowered) {
      return Criteria.apply(
          lowered,
          criteria.isEmpty() ? Criteria.defaults(lowered) : EnumSet.copyOf(criteria),
          uniqueCause ? McdcIndependence.UNIQUE_CAUSE : McdcIndependence.MASKING,
          ways);
    }
  }

  /** The recorded settings, whose criteria mean nothing to the model's counterpart. */
  public Settings settingsFor(ModelSource source) {
    return model.isCounterpartOf(source) ? Settings.DEFAULT : settings;
  }

  /**
   * The same, for measuring the suite again. One from before blocks had goals keeps the criteria
   * that it was made for while its model is unchanged, so that its coverage does not drop.
   */
  public Settings settingsFor(LoadedModel loaded) {
    Settings own = settingsFor(loaded.source());
    List<Criterion> had = goals.stream().map(GoalEntry::criterion).distinct().sorted().toList();
    List<Criterion> added = List.of(Criterion.BLOCK, Criterion.LOOKUP);
    boolean isOlder =
        own.criteria.isEmpty()
            && !had.isEmpty()
            && Collections.disjoint(had, added)
            && model.isSameAs(loaded)
            && loaded.machine().goals().stream().anyMatch(goal -> added.contains(goal.criterion()))
            && !Collections.disjoint(Criteria.defaults(loaded.machine()), added);
    return isOlder ? new Settings(had, own.uniqueCause, own.expectEnds, own.ways) : own;
  }

  SuiteFile withTests(List<TestEntry> others) {
    return with(model, others, goals, invariants);
  }

  SuiteFile withModel(Model origin) {
    return with(origin, tests, goals, invariants);
  }

  SuiteFile withModelAt(String file) {
    return withModel(
        new Model(model.name, file, model.checksum, model.others, model.options, model.instances));
  }

  SuiteFile withoutReduction() {
    return new SuiteFile(
        format,
        model,
        period,
        settings,
        inputs,
        outputs,
        "",
        "",
        tests,
        goals,
        findings,
        assumptions,
        invariants,
        requirements,
        traceability,
        rules,
        confirmation);
  }

  SuiteFile withConfirmation(Confirmation other) {
    return new SuiteFile(
        format,
        model,
        period,
        settings,
        inputs,
        outputs,
        reduction,
        reducedBy,
        tests,
        goals,
        findings,
        assumptions,
        invariants,
        requirements,
        traceability,
        rules,
        other);
  }

  /** What a compiler has said of the tests. */
  public Confirmation confirmed() {
    return confirmation == null ? Confirmation.unasked(model.file) : confirmation;
  }

  /** The same, for a run on this model. */
  public Confirmation confirmedFor(LoadedModel loaded) {
    return model.isSameAs(loaded) ? confirmed() : confirmed().outdated();
  }

  /** With the compiler's disagreements. */
  public List<FindingEntry> allFindings() {
    return Stream.concat(findings.stream(), confirmed().findings().stream()).toList();
  }

  SuiteFile withVerdicts(List<GoalEntry> onGoals, List<InvariantEntry> onInvariants) {
    return with(model, tests, onGoals, onInvariants);
  }

  SuiteFile withRequirements(List<RequirementEntry> verdicts, List<RequirementLinks> links) {
    return new SuiteFile(
        format,
        model,
        period,
        settings,
        inputs,
        outputs,
        reduction,
        reducedBy,
        tests,
        goals,
        findings,
        assumptions,
        invariants,
        verdicts,
        links,
        rules,
        confirmation);
  }

  private SuiteFile with(
      Model origin,
      List<TestEntry> entries,
      List<GoalEntry> onGoals,
      List<InvariantEntry> onInvariants) {
    return new SuiteFile(
        format,
        origin,
        period,
        settings,
        inputs,
        outputs,
        reduction,
        reducedBy,
        entries,
        onGoals,
        findings,
        assumptions,
        onInvariants,
        requirements,
        traceability,
        rules,
        confirmation);
  }

  /** The criteria of the goals, in their usual order. */
  public List<Criterion> criteria() {
    return goals.stream().map(GoalEntry::criterion).distinct().sorted().toList();
  }
}
