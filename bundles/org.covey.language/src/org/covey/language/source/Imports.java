package org.covey.language.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.model.ModelPackage;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.Hierarchy;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** The files that a model imports, directly or not, and what is wrong with those lines. */
public final class Imports {
  private final Map<String, Source> files = new LinkedHashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  private Imports() {}

  public static Imports of(Source source) {
    Imports imports = new Imports();
    Deque<Source> open = new ArrayDeque<>(List.of(source));
    while (!open.isEmpty()) {
      Source file = open.pop();
      for (ImportClause clause : Hierarchy.members(file.model(), ImportClause.class)) {
        imports
            .take(linksOf(clause).library(clause), file.locationOf(clause))
            .filter(found -> imports.files.putIfAbsent(found.file(), found) == null)
            .ifPresent(open::add);
      }
    }
    imports.files.values().forEach(file -> imports.problems.addAll(file.syntaxProblems()));
    for (Instance instance :
        EcoreUtil2.typeSelect(Components.membersOf(source.model()), Instance.class)) {
      imports.take(
          linksOf(instance).body(instance),
          source.locationOf(instance, ModelPackage.Literals.INSTANCE__COMPONENT));
    }
    return imports;
  }

  private static FileLinks linksOf(EObject element) {
    return (FileLinks) FileContext.of(element);
  }

  private Optional<Source> take(ImportedFiles.Attempt attempt, Location at) {
    if (!attempt.failure().isEmpty()) {
      problems.add(Problem.error(at, attempt.failure()));
    }
    return attempt.source();
  }

  /** Each once, the nearest first. */
  public List<Source> files() {
    return List.copyOf(files.values());
  }

  public List<Problem> problems() {
    return problems.stream().distinct().toList();
  }
}
