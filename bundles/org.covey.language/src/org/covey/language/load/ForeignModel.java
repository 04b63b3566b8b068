package org.covey.language.load;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Tag;
import org.covey.core.machine.Variable;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.Location;
import org.covey.core.task.CancellationToken;
import org.covey.language.assembly.DeclarationChecks;
import org.covey.language.assembly.Lowered;
import org.covey.language.assembly.ModelLowering;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Claim;
import org.covey.language.model.Data;
import org.covey.language.model.Definition;
import org.covey.language.model.Member;
import org.covey.language.model.Period;
import org.covey.language.model.RequirementClause;
import org.covey.language.model.Tagging;
import org.covey.language.source.Source;
import org.covey.language.spec.Claims;
import org.covey.language.spec.LogColumns;
import org.covey.language.spec.TaggedGoals;
import org.covey.language.syntax.Spelling;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a {@link SideFile} against the machine of a C controller or a log. Its variables and the
 * constants of their enumerations are declared in a text of their own, beside the user's.
 */
final class ForeignModel {
  private static final String CUT = "...";

  private final Machine machine;
  private final Map<String, Variable> variables;
  private final @Nullable LogColumns log;
  private final boolean isOfTest;
  private final Source source;
  private final ProblemLog report;
  private final Lowering lowering;

  /** With columns, the machine is a log's. */
  ForeignModel(SideFile side, Machine machine, @Nullable LogColumns log) {
    this(side, machine, log, false);
  }

  /**
   * Labels are numbers, as in C. In a test's condition they are typed, so that two enumerations may
   * share one, and a bool is compared with 0 and 1.
   */
  ForeignModel(SideFile side, Machine machine, @Nullable LogColumns log, boolean isOfTest) {
    this.isOfTest = isOfTest;
    this.machine = machine;
    this.log = log;
    variables = variablesOf(machine);
    source = side.parseBeside("", declarations(side.parse()), any -> Location.NONE);
    report = new ProblemLog(source);
    lowering = new Lowering(source, report, period(), Mutator.NONE, CancellationToken.NEVER);
    if (isOfTest) {
      lowering.compareBoolsWithBits();
    }
  }

  private @Nullable BigDecimal period() {
    List<Period> lines = source.topLevel(Period.class);
    BigDecimal written = ModelLowering.periodOf(lines, report);
    BigDecimal own = machine.period().orElse(null);
    if (written != null && own != null && written.compareTo(own) != 0) {
      report.error(
          lines.get(0), "the model's period is " + own.toPlainString() + "; remove this line");
    }
    return own == null ? written : own;
  }

  /** A column's name comes first, and state only if no other state has its name. */
  static Map<String, Variable> variablesOf(Machine machine) {
    Map<String, Variable> variables = new LinkedHashMap<>();
    machine.inputs().forEach(port -> variables.put(port.variable().name(), port.variable()));
    for (Port port : machine.outputs()) {
      Variable variable = port.variable();
      variables.putIfAbsent(variable.shape().isEmpty() ? port.name() : variable.name(), variable);
    }
    machine.layout().variables().stream()
        .filter(
            each -> each.role() != Variable.Role.SCRATCH || variables.containsKey(each.nameOf(0)))
        .collect(Collectors.groupingBy(Variable::name, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (name, namesakes) -> {
              if (namesakes.size() == 1 && Spelling.isPossible(name)) {
                variables.putIfAbsent(name, namesakes.get(0));
              }
            });
    return variables;
  }

  private String declarations(Source written) {
    Set<String> taken = new HashSet<>();
    written.names().declarationsThatRun().stream()
        .filter(own -> own instanceof Data || own instanceof Definition)
        .forEach(own -> taken.add(own.getName()));
    variables.keySet().removeAll(taken);
    taken.addAll(variables.keySet());
    StringBuilder text = new StringBuilder();
    variables.forEach(
        (name, variable) -> {
          if (isEnumeration(variable)) {
            List<String> labels = variable.domain().labels().stream().map(Spelling::quote).toList();
            text.append(
                "local " + Spelling.quote(name) + ": {" + String.join(", ", labels) + "}\n");
            return;
          }
          text.append(
              "local " + Spelling.quote(name) + ": " + BuiltinNames.nameOf(variable.type()) + "\n");
          long value = variable.domain().low();
          for (String label : variable.domain().labels()) {
            if (taken.add(label)) {
              text.append("const " + Spelling.quote(label) + " = " + value + "\n");
            }
            value++;
          }
        });
    return text.toString();
  }

  private boolean isEnumeration(Variable variable) {
    Domain domain = variable.domain();
    return isOfTest && domain.isEnumeration() && domain.equals(Domain.labelled(domain.labels()));
  }

  String text() {
    return source.text();
  }

  Lowered lower() {
    DeclarationChecks.check(source, report);
    List<Member> members = source.topLevel(Member.class);
    for (Data data : EcoreUtil2.typeSelect(members, Data.class)) {
      Variable variable = variables.get(data.getName());
      if (variable != null) {
        lowering
            .storage()
            .placeIn(
                data,
                variable,
                isEnumeration(variable) ? variable.domain() : Domain.of(variable.type()));
      }
    }
    Claims claims = new Claims(lowering, log);
    lowering.functions().defineAll(members);
    EcoreUtil2.typeSelect(members, Claim.class).stream()
        .filter(claim -> log == null || claim instanceof RequirementClause)
        .forEach(claims::lower);
    List<Tag> tags = new ArrayList<>();
    for (Tagging line : EcoreUtil2.typeSelect(members, Tagging.class)) {
      if (log == null) {
        ProblemLog.attempt(() -> tagOf(line)).ifPresent(tags::add);
      }
    }
    Optional<Machine> whole =
        report.hasErrors() ? Optional.empty() : Optional.of(claims.addTo(machine, tags));
    return new Lowered(
        report.problems(), whole.filter(unused -> !report.hasErrors()), List.of(), List.of());
  }

  private Tag tagOf(Tagging line) {
    if (line.getTarget() != null) {
      throw report.reject(
          line, "C has no transitions; name a function, and perhaps quote a statement");
    }
    String function = String.join(".", line.getSubject().getPath());
    List<Goal> statements = machine.goals().stream().filter(goal -> goal.isOf(function)).toList();
    if (statements.isEmpty()) {
      throw report.reject(line.getSubject(), "the step runs no function '" + function + "'");
    }
    String text = line.getText();
    List<Location> places =
        statements.stream()
            .filter(goal -> text == null || startsWith(goal, TaggedGoals.squeezed(text)))
            .map(Goal::at)
            .toList();
    if (places.isEmpty()) {
      throw report.reject(line, "no statement of " + function + " starts with this text");
    }
    return new Tag(line.getTags(), text == null ? List.of(function) : List.of(), places);
  }

  /** The label of a long statement is cut. */
  private static boolean startsWith(Goal statement, String text) {
    String label = TaggedGoals.squeezed(statement.label());
    return label.startsWith(text)
        || (label.endsWith(CUT)
            && text.startsWith(label.substring(0, label.length() - CUT.length())));
  }
}
