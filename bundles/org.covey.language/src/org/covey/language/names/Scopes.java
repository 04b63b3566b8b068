package org.covey.language.names;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.language.model.Callable;
import org.covey.language.model.Chart;
import org.covey.language.model.Enumeration;
import org.covey.language.model.ForStatement;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Literal;
import org.covey.language.model.LocalVariable;
import org.covey.language.model.Model;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Statement;
import org.covey.language.model.StructType;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** A model's declarations, indexed by where they are made, and what is in scope where. */
final class Scopes {
  private record Key(EObject owner, Namespace namespace, String name) {}

  private final ListMultimap<Key, Named> declared = ArrayListMultimap.create();
  private final ListMultimap<Key, Named> inChart = ArrayListMultimap.create();
  private final ListMultimap<String, Named> labels = ArrayListMultimap.create();
  private final Map<EObject, Integer> order = new HashMap<>();
  private final EObject root;
  private final List<Named> all = new ArrayList<>();
  private final List<EObject> elements = new ArrayList<>();

  private final Supplier<List<Scopes>> imported;

  Scopes(EObject root) {
    this.root = root;
    // The files are read when a name is first looked for there.
    imported =
        Suppliers.memoize(
            () ->
                group().stream()
                    .flatMap(
                        file ->
                            EcoreUtil2.typeSelect(file.root.eContents(), ImportClause.class)
                                .stream())
                    .flatMap(clause -> FileContext.of(clause).imported(clause).stream())
                    .distinct()
                    .map(model -> Names.of(model).scopes())
                    .toList());
    root.eAllContents()
        .forEachRemaining(
            element -> {
              elements.add(element);
              if (element instanceof Statement) {
                order.put(element, order.size());
              }
              if (element instanceof Named named && named.getName() != null) {
                Namespace.of(named).ifPresent(namespace -> add(named, namespace));
              }
            });
  }

  private void add(Named element, Namespace namespace) {
    all.add(element);
    EObject owner = element instanceof ForStatement ? element : element.eContainer();
    declared.put(new Key(owner, namespace, element.getName()), element);
    Chart chart = EcoreUtil2.getContainerOfType(element, Chart.class);
    if (chart != null && (element instanceof Vertex || namespace == Namespace.EVENT)) {
      inChart.put(new Key(chart, namespace, element.getName()), element);
    }
    if (element instanceof Callable
        && owner instanceof Chart exporter
        && Hierarchy.hasOption(exporter, Hierarchy.EXPORTS)) {
      declared.put(new Key(owner.eContainer(), namespace, element.getName()), element);
    }
    if (element instanceof Literal) {
      labels.put(element.getName(), element);
    }
  }

  /** Those of this file and of the files that share its top level. */
  List<Scopes> group() {
    return root instanceof Model model
        ? FileContext.groupOf(model).stream()
            .map(file -> file.equals(root) ? this : Names.of(file).scopes())
            .toList()
        : List.of(this);
  }

  boolean isAlone() {
    return !(root instanceof Model model)
        || (FileContext.groupOf(model).size() == 1 && imported.get().isEmpty());
  }

  List<Named> atTopLevel(Namespace namespace, String name) {
    return group().stream()
        .flatMap(file -> file.declaredIn(file.root, namespace, name).stream())
        .toList();
  }

  /** In the order of the text. */
  List<Named> all() {
    return all;
  }

  List<EObject> elements() {
    return Collections.unmodifiableList(elements);
  }

  List<Named> declaredIn(EObject owner, Namespace namespace, String name) {
    return declared.get(new Key(owner, namespace, name));
  }

  /** The vertices or events with this name anywhere in the chart. */
  List<Named> anywhereIn(Chart chart, Namespace namespace, String name) {
    return inChart.get(new Key(chart, namespace, name));
  }

  List<Named> labels(String name) {
    return isAlone()
        ? labels.get(name)
        : Stream.concat(group().stream(), imported.get().stream())
            .flatMap(file -> file.labels.get(name).stream())
            .toList();
  }

  /** The nearest declaration in scope, if any; else those of the imported files. */
  List<Named> nearest(EObject context, Namespace namespace, String name) {
    EObject from = context;
    for (EObject owner = context; owner != null; from = owner, owner = owner.eContainer()) {
      for (Named element : declaredIn(owner, namespace, name)) {
        if (reaches(element, from)) {
          return List.of(element);
        }
      }
    }
    if (isAlone()) {
      return List.of();
    }
    List<Named> beside = atTopLevel(namespace, name);
    return !beside.isEmpty()
        ? beside.subList(0, 1)
        : imported.get().stream()
            .flatMap(file -> file.declaredIn(file.root, namespace, name).stream())
            .filter(Scopes::isLent)
            .toList();
  }

  /** What the imported files declare for this one. */
  List<Named> lent() {
    return imported.get().stream()
        .flatMap(
            file ->
                file.all.stream().filter(element -> element instanceof Literal || isLent(element)))
        .toList();
  }

  private static boolean isLent(Named element) {
    return element.eContainer() instanceof Model
        && (element instanceof Enumeration
            || element instanceof StructType
            || element instanceof org.covey.language.model.Function
            || Components.isConstant(element));
  }

  /** Whether a declaration holds in a part of the element that makes it. */
  private boolean reaches(Named element, EObject part) {
    if (element instanceof LocalVariable) {
      return element.eContainingFeature().equals(part.eContainingFeature())
          && order.getOrDefault(element, 0) < order.getOrDefault(part, 0);
    }
    return !(element instanceof ForStatement)
        || ModelPackage.Literals.FOR_STATEMENT__BODY.equals(part.eContainingFeature());
  }
}
