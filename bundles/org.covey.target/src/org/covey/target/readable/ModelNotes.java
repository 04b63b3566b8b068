package org.covey.target.readable;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/** The words that lead from generated code back to the model. They hold users' text, unescaped. */
public final class ModelNotes {
  private static final String EVENT = "the event in ";

  private final ReadableProgram program;
  private final Specification specification;

  /** How many have an enum of events. */
  private final long charts;

  private final Map<String, Goal> states = new HashMap<>();

  /** The qualified name of each state, by its parent's variable and its number there. */
  private final Table<Variable, Long, String> children = HashBasedTable.create();

  private final IdentityHashMap<Domain, Variable> parents = new IdentityHashMap<>();
  private final Multiset<String> endings = HashMultiset.create();

  public ModelNotes(ReadableProgram program) {
    this.program = program;
    specification = program.machine().specification();
    for (Structure.Mode mode : program.machine().structure().modes()) {
      states.put(mode.path(), mode.goal());
      children.put(mode.variable(), mode.value(), mode.path());
      parents.put(mode.variable().domain(), mode.variable());
    }
    charts = program.labelled().stream().filter(ModelNotes::isEvent).count();
    Set<String> paths = new HashSet<>(states.keySet());
    program.procedures().stream()
        .filter(each -> each.duty().isOfChart())
        .forEach(each -> paths.add(each.subject()));
    program.procedures().stream()
        .filter(each -> each.duty() == Procedure.Duty.OTHER)
        .forEach(each -> paths.add(each.name()));
    paths.forEach(path -> endings.addAll(endingsOf(path)));
  }

  /** The shortest first. */
  private static List<String> endingsOf(String path) {
    List<String> all = new ArrayList<>();
    for (int dot = path.lastIndexOf('.'); dot >= 0; dot = path.lastIndexOf('.', dot - 1)) {
      all.add(path.substring(dot + 1));
    }
    all.add(path);
    return all;
  }

  /** As much of the end of a qualified name as tells it from the others. */
  private String shortened(String path) {
    return endingsOf(path).stream()
        .filter(ending -> endings.count(ending) <= 1)
        .findFirst()
        .orElse(path);
  }

  /** Words for its name. Those of a user's function are all the user's. */
  public String nameOf(Procedure procedure) {
    String subject = procedure.subject();
    String state = shortened(subject);
    return switch (procedure.duty()) {
      case WAKE -> "wake " + state;
      case ENTER -> "enter " + state;
      case ENTER_CHILDREN -> "enter children of " + state;
      case RUN -> "run " + state;
      case SEARCH ->
          "try "
              + procedure
                  .name()
                  .replaceFirst(
                      Pattern.quote(" of " + subject), Matcher.quoteReplacement(" of " + state));
      case EXIT_CHILDREN -> "exit children of " + state;
      case EXIT -> "exit " + state;
      case TABLE -> "table " + subject;
      case TASK -> "task " + subject;
      case LOOKUP -> "look up " + tableName(subject);
      case COLUMN, WATCH, SOLVER_STAGE -> procedure.name();
      case OTHER -> shortened(procedure.name());
    };
  }

  /** Words for its name. A table that is written into a lookup has no name but its numbers. */
  public static String nameOf(Variable variable) {
    return variable.role() == Variable.Role.CONSTANT ? tableName(variable.name()) : variable.name();
  }

  private static String tableName(String text) {
    return text.startsWith("[") ? "table" : text;
  }

  /** What it does, and for which requirements. */
  public String purposeOf(Procedure procedure) {
    String subject = procedure.subject();
    String element = (states.containsKey(subject) ? "state " : "chart ") + subject;
    String sentence =
        switch (procedure.duty()) {
          case WAKE -> "Wakes %s for the current event.".formatted(element);
          case ENTER -> "Enters %s.".formatted(element);
          case ENTER_CHILDREN ->
              "Enters the children of %s, when no transition aims at one.".formatted(element);
          case RUN -> "Runs %s.".formatted(element);
          case SEARCH -> "Tries the %s.".formatted(procedure.name());
          case EXIT_CHILDREN -> "Exits the active children of %s.".formatted(element);
          case EXIT -> "Exits %s.".formatted(element);
          case TABLE ->
              "Table %s: the first column whose conditions hold fires, and no other."
                  .formatted(subject);
          case COLUMN -> "Fires one column of table %s, if its conditions hold.".formatted(subject);
          case TASK -> "Task %s.".formatted(subject);
          case LOOKUP ->
              "Interpolates in %s.".formatted(subject.startsWith("[") ? "a table" : subject);
          case SOLVER_STAGE ->
              "One stage of the solver: the slopes at the integrals' trial values.";
          case WATCH ->
              subject.isEmpty()
                  ? "Looks at each condition of a duration or a count."
                  : "Notes whether %s holds.".formatted(subject);
          case OTHER -> "Function %s.".formatted(procedure.name());
        };
    boolean mayBeCut =
        procedure.duty().isOfChart()
            && procedure.result() == Type.BOOL
            && program.hasResult(procedure);
    Goal state = states.get(subject);
    boolean actsForState =
        Set.of(Procedure.Duty.ENTER, Procedure.Duty.RUN, Procedure.Duty.EXIT)
            .contains(procedure.duty());
    return sentence
        + (mayBeCut ? " False if a broadcast cut that short." : "")
        + (state != null && actsForState ? tags(specification.requirementsOf(state)) : "");
  }

  /** For the probe of a transition or a column. */
  public String of(Goal goal) {
    return (goal.criterion() == Criterion.COLUMN ? "Column " : "")
        + goal.label()
        + tags(specification.requirementsOf(goal));
  }

  /** The block of a diagram that a statement stands for, and its requirements. May be empty. */
  String originOf(Stmt stmt, Procedure within) {
    boolean hasOwnGoals =
        within.duty().isOfChart()
            || within.duty() == Procedure.Duty.TABLE
            || within.duty() == Procedure.Duty.COLUMN;
    return hasOwnGoals
        ? ""
        : (stmt.at().block()
                + tags(specification.requirementsOf(new Goal("", Criterion.BLOCK, "", stmt.at()))))
            .strip();
  }

  private static String tags(List<String> requirements) {
    return requirements.stream().map(name -> " @" + name).collect(Collectors.joining());
  }

  /**
   * Variables with equal keys have one type. Equal labels are one type, but each state has its own.
   */
  public Object enumKeyOf(Variable variable) {
    Variable parent = parents.get(variable.domain());
    return parent != null
        ? parent
        : isEvent(variable) || variable.equals(LabelTypes.PATH_RESULT)
            ? variable
            : variable.domain().labels();
  }

  /** Whether it says which event a chart is running for. */
  public static boolean isEvent(Variable variable) {
    return variable.role() == Variable.Role.SCRATCH
        && variable.name().startsWith(EVENT)
        && variable.domain().labels().indexOf("tick") == 0;
  }

  /** Words for the name of its enum. */
  public String typeNameOf(Variable variable) {
    Variable parent = parents.get(variable.domain());
    if (parent != null) {
      return shortened(parent.name()) + " state";
    }
    return isEvent(variable)
        ? variable.name().substring(EVENT.length()) + " event"
        : endingsOf(variable.name()).get(0);
  }

  /** What its enum is for. */
  public String typePurposeOf(Variable variable) {
    Variable parent = parents.get(variable.domain());
    if (parent != null) {
      return "The active child of %s.".formatted(parent.name());
    }
    return isEvent(variable)
        ? "The event that chart %s is running for."
            .formatted(variable.name().substring(EVENT.length()))
        : "The labels of %s.".formatted(variable.name());
  }

  /** Words for a constant of its enum, that tell it from those of the other enums. */
  public String labelOf(Variable variable, int value) {
    Variable parent = parents.get(variable.domain());
    if (parent != null) {
      return value == 0
          ? shortened(parent.name()) + " NONE"
          : shortened(Objects.requireNonNull(children.get(parent, (long) value)));
    }
    boolean isOnlyEvent = isEvent(variable) && charts == 1;
    return (isOnlyEvent ? "EVENT" : typeNameOf(variable))
        + " "
        + variable.domain().labels().get(value);
  }
}
