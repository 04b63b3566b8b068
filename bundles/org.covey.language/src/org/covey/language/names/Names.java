package org.covey.language.names;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.language.model.Call;
import org.covey.language.model.Chart;
import org.covey.language.model.Claim;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.covey.language.model.TypeSpec;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.resource.XtextResource;

/**
 * Says what the names in a model mean. A name is looked up from where it stands outwards. A state
 * or junction that this does not find may be anywhere in the chart, if no other has its name. It
 * works on models with errors too.
 */
public final class Names {
  private final Scopes scopes;
  private final EnumLabels labels;
  private final ClaimScope anywhere;

  private Names(EObject root) {
    scopes = new Scopes(root);
    labels = new EnumLabels(this, scopes);
    anywhere = new ClaimScope(scopes);
  }

  /** The names of the element's model, kept until that model changes. */
  public static Names of(EObject element) {
    EObject root = EcoreUtil.getRootContainer(element);
    return root.eResource() instanceof XtextResource resource
        ? resource.getCache().get(Names.class, resource, () -> new Names(root))
        : new Names(root);
  }

  /** Every declaration, in the order of the text. */
  public List<Named> declarations() {
    return scopes.all();
  }

  /** The declarations that the owner makes with this one's name and kind. */
  public List<Named> namesakesIn(EObject owner, Named element) {
    return scopes.declaredIn(owner, Namespace.of(element).orElseThrow(), element.getName());
  }

  /** The declarations of a kind that their bare name means at the context. */
  public List<Named> visibleFrom(EObject context, Namespace namespace) {
    return scopes.all().stream()
        .filter(element -> Namespace.of(element).equals(Optional.of(namespace)))
        .filter(
            element ->
                find(context, namespace, List.of(element.getName())).candidates().contains(element))
        .toList();
  }

  public NameLookup resolve(Reference reference) {
    NameLookup usual = find(reference, ReferenceRoles.namespaceOf(reference), reference.getPath());
    if (!usual.candidates().isEmpty() || !ReferenceRoles.isGuardOperand(reference)) {
      return usual;
    }
    NameLookup event = find(reference, Namespace.EVENT, reference.getPath());
    return event.found().isPresent() ? event : usual;
  }

  /** Finds nothing for a built-in function. */
  public NameLookup resolve(Call call) {
    return single(call, Namespace.FUNCTION, call.getFunction());
  }

  /** Finds nothing for a built-in type. */
  public NameLookup resolve(TypeSpec type) {
    return single(type, Namespace.TYPE, type.getName());
  }

  public NameLookup resolve(RowGroup group) {
    return single(group, Namespace.VALUE, group.getVariable());
  }

  /** The labels of an enumeration, or of the type that a declaration states. */
  public List<Literal> labelsOf(Named element) {
    return labels.labelsOf(element);
  }

  public NameLookup column(Row row, String mark) {
    return single(EcoreUtil2.getContainerOfType(row, Table.class), Namespace.COLUMN, mark);
  }

  public NameLookup vertex(EObject context, List<String> path) {
    return find(context, Namespace.VERTEX, path);
  }

  /** The fewest names that mean the vertex at the context. */
  public List<String> shortestPath(EObject context, Vertex target) {
    List<String> full = Paths.segments(target);
    for (int start = full.size() - 1; start > 0; start--) {
      List<String> path = full.subList(start, full.size());
      if (vertex(context, path).candidates().equals(List.of(target))) {
        return path;
      }
    }
    return full;
  }

  /** What the path would mean at the context. */
  public NameLookup find(EObject context, Namespace namespace, List<String> path) {
    // After a syntax error, a path can have holes.
    return path.isEmpty() || path.stream().anyMatch(Objects::isNull)
        ? new NameLookup(namespace, List.of(), List.of())
        : new NameLookup(namespace, path, candidates(context, namespace, path));
  }

  private NameLookup single(EObject context, Namespace namespace, String name) {
    return name == null
        ? new NameLookup(namespace, List.of(), List.of())
        : new NameLookup(namespace, List.of(name), scopes.nearest(context, namespace, name));
  }

  private List<Named> candidates(EObject context, Namespace namespace, List<String> path) {
    if (namespace == Namespace.TAGGED) {
      return anywhere.taggable(path);
    }
    List<Named> found = inScope(context, namespace, path);
    Claim claim = found.isEmpty() ? EcoreUtil2.getContainerOfType(context, Claim.class) : null;
    return claim == null ? found : anywhere.inClaim(namespace, path, claim.getFormula() != null);
  }

  private List<Named> inScope(EObject context, Namespace namespace, List<String> path) {
    if (namespace == Namespace.VERTEX) {
      return vertices(context, path);
    }
    if (namespace == Namespace.LABEL) {
      return labels.find(context, path);
    }
    String last = path.get(path.size() - 1);
    List<Named> found = new ArrayList<>();
    if (path.size() > 1) {
      for (Named owner : vertices(context, path.subList(0, path.size() - 1))) {
        found.addAll(scopes.declaredIn(owner, namespace, last));
      }
    } else {
      found.addAll(scopes.nearest(context, namespace, last));
    }
    if (namespace == Namespace.EVENT && path.size() == 1 && found.isEmpty()) {
      return inChart(context, namespace, last);
    }
    return namespace == Namespace.VALUE ? labels.orLabel(context, path, found) : found;
  }

  private List<Named> vertices(EObject context, List<String> path) {
    List<String> rest = path.subList(1, path.size());
    for (EObject owner = context; owner != null; owner = owner.eContainer()) {
      List<Named> found = descend(scopes.declaredIn(owner, Namespace.VERTEX, path.get(0)), rest);
      if (!found.isEmpty()) {
        return found.subList(0, 1);
      }
    }
    return descend(inChart(context, Namespace.VERTEX, path.get(0)), rest);
  }

  private List<Named> inChart(EObject context, Namespace namespace, String name) {
    Chart chart = EcoreUtil2.getContainerOfType(context, Chart.class);
    return chart == null ? List.of() : scopes.anywhereIn(chart, namespace, name);
  }

  private List<Named> descend(List<Named> starts, List<String> path) {
    List<Named> reached = starts;
    for (String name : path) {
      reached =
          reached.stream()
              .flatMap(parent -> scopes.declaredIn(parent, Namespace.VERTEX, name).stream())
              .toList();
    }
    return reached;
  }
}
