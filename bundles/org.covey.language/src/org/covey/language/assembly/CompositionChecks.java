package org.covey.language.assembly;

import com.google.common.primitives.Doubles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Argument;
import org.covey.language.model.Data;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.Parameter;
import org.covey.language.model.Period;
import org.covey.language.model.StructType;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;
import org.covey.language.source.Imports;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** The rules for structs and instances, without which a model cannot be taken apart. */
final class CompositionChecks {
  private static final int MOST_LEAVES = 1000;
  private static final int DEEPEST = 16;

  private final Source source;
  private final ProblemLog report;

  private CompositionChecks(Source source, ProblemLog report) {
    this.source = source;
    this.report = report;
  }

  /** Whether lowering can go on. */
  static boolean check(Source source, Imports imports, ProblemLog report) {
    imports.problems().forEach(problem -> report.error(problem.at(), problem.message()));
    if (!imports.problems().isEmpty()) {
      return false;
    }
    CompositionChecks checks = new CompositionChecks(source, report);
    Stream<Member> lent =
        imports.files().stream().flatMap(file -> file.model().getMembers().stream());
    boolean isSound = true;
    for (Member member : Stream.concat(source.members().stream(), lent).toList()) {
      if (member instanceof StructType struct) {
        isSound &=
            ProblemLog.attempt(() -> checks.leavesIn(struct, new ArrayDeque<>())).isPresent();
      } else if (member instanceof Instance instance && !FileContext.of(instance).isLibrary()) {
        checks.check(instance);
      }
    }
    return isSound;
  }

  private int leavesIn(StructType struct, Deque<StructType> around) {
    if (around.contains(struct) || around.size() >= DEEPEST) {
      throw report.reject(
          struct,
          struct.getName()
              + (around.contains(struct)
                  ? " would contain itself"
                  : " lies more than " + DEEPEST + " structs deep"));
    }
    around.push(struct);
    int leaves = 0;
    for (Parameter field : struct.getFields()) {
      Named type = Names.of(field).resolve(field.getType()).found().orElse(null);
      leaves += type instanceof StructType inner ? leavesIn(inner, around) : 1;
      if (leaves > MOST_LEAVES) {
        throw report.reject(
            struct,
            "a struct has at most " + MOST_LEAVES + " fields, with those of the structs in it");
      }
    }
    around.pop();
    return leaves;
  }

  private void check(Instance instance) {
    Names names = Names.of(instance);
    Set<String> given = new HashSet<>();
    for (Argument argument : instance.getArguments()) {
      NameLookup meant = names.resolve(argument);
      if (meant.found().isEmpty()) {
        String known =
            names.parametersOf(instance).stream()
                .map(Named::getName)
                .collect(Collectors.joining(", "));
        report.error(
            argument,
            "give the name of one input or constant of %s, as in 'name: value'; it has %s"
                .formatted(instance.getComponent(), known.isEmpty() ? "none" : known));
      } else if (!given.add(argument.getName())) {
        report.error(argument, argument.getName() + " is given twice");
      } else if (meant.found().get() instanceof Data data && !data.getSettings().isEmpty()) {
        report.error(
            argument, data.getName() + " is an action of the user, which only a test can give");
      }
    }
    List<Period> own = source.topLevel(Period.class);
    for (Period period :
        Hierarchy.members(Components.bodyOf(instance).orElseThrow(), Period.class)) {
      if (own.isEmpty() || !isSame(period, own.get(0))) {
        report.error(
            instance,
            "%s says '%s'; the main file must say the same"
                .formatted(instance.getComponent(), source.textOf(period)));
      }
    }
  }

  private boolean isSame(Period one, Period other) {
    return Objects.equals(Doubles.tryParse(one.getSeconds()), Doubles.tryParse(other.getSeconds()))
        && (one.getSettings().isEmpty()
            || EcoreUtil.equals(
                List.<EObject>copyOf(one.getSettings()),
                List.<EObject>copyOf(other.getSettings())));
  }
}
