package org.covey.language.names;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.language.model.Argument;
import org.covey.language.model.Call;
import org.covey.language.model.Chart;
import org.covey.language.model.Claim;
import org.covey.language.model.Instance;
import org.covey.language.model.Literal;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.StructType;
import org.covey.language.model.Table;
import org.covey.language.model.TypeSpec;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;

/**
 * Says what the names in a model mean. A name is looked up from where it stands outwards. A state
 * or junction that this does not find may be anywhere in the chart, if no other has its name. It
 * works on models with errors too.
 */
public final class Names {
  private final EObject root;
  private final Scopes scopes;
  private final EnumLabels labels;
  private final ClaimScope anywhere;
  private final StructParts parts = new StructParts();
  private final Supplier<List<Named>> running;

  private Names(EObject root) {
    this.root = root;
    scopes = new Scopes(root);
    labels = new EnumLabels(this, scopes);
    running = Suppliers.memoize(this::withInstances);
    anywhere = new ClaimScope(scopes, running, root);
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

  /** Everything in the model, as {@code eAllContents} has it, but far cheaper to walk. */
  public List<EObject> elements() {
    return scopes.elements();
  }

  /** The declarations, those of the files beside it, and those of each instance after it. */
  public List<Named> declarationsThatRun() {
    return running.get();
  }

  private List<Named> withInstances() {
    List<Named> all = new ArrayList<>();
    for (Named element : scopes.group().stream().flatMap(file -> file.all().stream()).toList()) {
      all.add(element);
      if (element instanceof Instance instance) {
        Components.bodyOf(instance).ifPresent(body -> all.addAll(of(body).declarationsThatRun()));
      }
    }
    return all;
  }

  /** What the imported files declare for this one. */
  public List<Named> imported() {
    return scopes.lent();
  }

  /** These names answer for all the files that theirs leads to. */
  private Names at(EObject context) {
    return EcoreUtil.getRootContainer(context).equals(root) ? this : of(context);
  }

  Scopes scopes() {
    return scopes;
  }

  /** What a variable, a parameter or a part of a struct states, or null. */
  public static @Nullable TypeSpec typeOf(Named element) {
    return StructParts.typeOf(element);
  }

  /** One for each field, if the declaration has a struct type. */
  public List<Named> partsOf(Named element) {
    return at(element).parts.of(element);
  }

  /** The declaration itself, or the parts of its struct that are no structs. */
  public List<Named> leavesOf(Named element) {
    List<Named> own = partsOf(element);
    return own.isEmpty()
        ? List.of(element)
        : own.stream().flatMap(part -> leavesOf(part).stream()).toList();
  }

  /** What can follow the element's name and a dot: a struct's parts, or an instance's outputs. */
  public List<Named> membersOf(Named element) {
    return element instanceof Instance instance
        ? declaredBy(instance, Components::isOutput)
        : partsOf(element);
  }

  /** What the arguments of an instance, or of a struct's value, can name. */
  public List<Named> parametersOf(EObject user) {
    if (user instanceof Instance instance) {
      return declaredBy(instance, Components::takesArgument);
    }
    return user instanceof Call call
            && resolve(call).found().orElse(null) instanceof StructType struct
        ? List.copyOf(struct.getFields())
        : List.of();
  }

  private static List<Named> declaredBy(Instance instance, Predicate<Named> isWanted) {
    return Components.bodyOf(instance).stream()
        .flatMap(body -> of(body).declarations().stream())
        .filter(isWanted)
        .toList();
  }

  /** Finds nothing for an argument of a function. */
  public NameLookup resolve(Argument argument) {
    String name = argument.getName();
    return name == null
        ? new NameLookup(Namespace.VALUE, List.of(), List.of())
        : new NameLookup(
            Namespace.VALUE, List.of(name), named(parametersOf(argument.eContainer()), name));
  }

  private static List<Named> named(List<Named> elements, String name) {
    return elements.stream().filter(element -> name.equals(element.getName())).toList();
  }

  /** The declarations that the owner makes with this one's name and kind. */
  public List<Named> namesakesIn(EObject owner, Named element) {
    Namespace namespace = Namespace.of(element).orElseThrow();
    Scopes own = at(owner).scopes;
    return owner instanceof Model
        ? own.atTopLevel(namespace, element.getName())
        : own.declaredIn(owner, namespace, element.getName());
  }

  /** The declarations of a kind that their bare name means at the context. */
  public List<Named> visibleFrom(EObject context, Namespace namespace) {
    return Stream.concat(scopes.all().stream(), scopes.lent().stream())
        .filter(element -> Namespace.of(element).equals(Optional.of(namespace)))
        .filter(
            element ->
                find(context, namespace, List.of(element.getName())).candidates().contains(element))
        .toList();
  }

  public NameLookup resolve(Reference reference) {
    NameLookup usual = find(reference, ReferenceRoles.namespaceOf(reference), reference.getPath());
    if (!usual.candidates().isEmpty()
        || !(ReferenceRoles.isGuardOperand(reference)
            || EcoreUtil2.getContainerOfType(reference, Instance.class) != null)) {
      return usual;
    }
    NameLookup event = find(reference, Namespace.EVENT, reference.getPath());
    return event.found().isPresent() ? event : usual;
  }

  /** Finds nothing for a built-in function. A struct's name makes a value of it. */
  public NameLookup resolve(Call call) {
    NameLookup function = single(call, Namespace.FUNCTION, call.getFunction());
    if (!function.candidates().isEmpty()) {
      return function;
    }
    NameLookup type = single(call, Namespace.TYPE, call.getFunction());
    return type.found().filter(StructType.class::isInstance).isPresent() ? type : function;
  }

  /** Finds nothing for a built-in type. */
  public NameLookup resolve(TypeSpec type) {
    return single(type, Namespace.TYPE, type.getName());
  }

  /** A name in quotes may lead into a struct or an instance. */
  public NameLookup resolve(RowGroup group) {
    NameLookup whole = single(group, Namespace.VALUE, group.getVariable());
    if (!whole.candidates().isEmpty() || whole.path().isEmpty()) {
      return whole;
    }
    List<String> path = List.of(group.getVariable().split("\\.", -1));
    return new NameLookup(Namespace.VALUE, whole.path(), at(group).members(group, path));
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
        : new NameLookup(namespace, path, at(context).candidates(context, namespace, path));
  }

  private NameLookup single(EObject context, Namespace namespace, String name) {
    return name == null
        ? new NameLookup(namespace, List.of(), List.of())
        : new NameLookup(
            namespace, List.of(name), at(context).scopes.nearest(context, namespace, name));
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
        found.addAll(at(owner).scopes.declaredIn(owner, namespace, last));
      }
      if (found.isEmpty() && namespace == Namespace.VALUE) {
        found.addAll(members(context, path));
      }
    } else {
      found.addAll(scopes.nearest(context, namespace, last));
    }
    if (namespace == Namespace.EVENT && path.size() == 1 && found.isEmpty()) {
      return inChart(context, namespace, last);
    }
    return namespace == Namespace.VALUE ? labels.orLabel(context, path, found) : found;
  }

  /** What the path means if all but its last name lead to a struct or an instance. */
  List<Named> members(EObject context, List<String> path) {
    if (path.size() < 2) {
      return List.of();
    }
    List<String> head = path.subList(0, path.size() - 1);
    List<Named> owners =
        head.size() == 1
            ? scopes.nearest(context, Namespace.VALUE, head.get(0))
            : candidates(context, Namespace.VALUE, head);
    return owners.stream()
        .flatMap(owner -> named(membersOf(owner), path.get(head.size())).stream())
        .toList();
  }

  private List<Named> vertices(EObject context, List<String> path) {
    List<String> rest = path.subList(1, path.size());
    for (EObject owner = context; owner != null; owner = owner.eContainer()) {
      List<Named> found =
          descend(
              owner instanceof Model
                  ? scopes.atTopLevel(Namespace.VERTEX, path.get(0))
                  : scopes.declaredIn(owner, Namespace.VERTEX, path.get(0)),
              rest);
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
              .flatMap(
                  parent -> at(parent).scopes.declaredIn(parent, Namespace.VERTEX, name).stream())
              .toList();
    }
    return reached;
  }
}
