package org.covey.language.names;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.Argument;
import org.covey.language.model.ArrayLiteral;
import org.covey.language.model.Assignment;
import org.covey.language.model.Binary;
import org.covey.language.model.Block;
import org.covey.language.model.Call;
import org.covey.language.model.Callable;
import org.covey.language.model.Conditional;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Expression;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.Index;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.Parameter;
import org.covey.language.model.Reference;
import org.covey.language.model.ReturnStatement;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.RowTest;
import org.covey.language.model.Setting;
import org.covey.language.model.TypeSpec;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/**
 * Finds enumeration labels. Several enumerations may share one, and so may a variable; the type
 * that is expected where the name stands decides.
 */
final class EnumLabels {
  private final Names names;
  private final Scopes scopes;

  EnumLabels(Names names, Scopes scopes) {
    this.names = names;
    this.scopes = scopes;
  }

  /** The variables, unless the path means a label. */
  List<Named> orLabel(EObject context, List<String> path, List<Named> variables) {
    if (variables.isEmpty()) {
      return find(context, path);
    }
    if (path.size() > 1 || scopes.labels(path.get(0)).isEmpty()) {
      return variables;
    }
    List<Literal> expected = expectedAt(context);
    List<Named> label = named(expected, path.get(0));
    return label.isEmpty() || spell(labelsOf(variables.get(0))).equals(spell(expected))
        ? variables
        : label;
  }

  List<Named> find(EObject context, List<String> path) {
    if (path.size() == 1) {
      List<Named> expected = named(expectedAt(context), path.get(0));
      return expected.isEmpty() ? distinctTypes(scopes.labels(path.get(0))) : expected;
    }
    if (path.size() > 2) {
      return List.of();
    }
    List<Named> owners = scopes.nearest(context, Namespace.TYPE, path.get(0));
    if (owners.isEmpty()) {
      owners = scopes.nearest(context, Namespace.VALUE, path.get(0));
    }
    return owners.isEmpty() ? List.of() : named(labelsOf(owners.get(0)), path.get(1));
  }

  /** Equal lists of labels are one type, so their labels are no ambiguity. */
  private static List<Named> distinctTypes(List<Named> labels) {
    long types = labels.stream().map(l -> Hierarchy.labelsBeside((Literal) l)).distinct().count();
    return types == 1 ? labels.subList(0, 1) : labels;
  }

  private static List<String> spell(List<Literal> labels) {
    return labels.stream().map(Named::getName).toList();
  }

  private List<Named> named(List<Literal> labels, String name) {
    return labels.isEmpty()
        ? List.of()
        : Names.of(labels.get(0))
            .scopes()
            .declaredIn(labels.get(0).eContainer(), Namespace.LABEL, name)
            .stream()
            .limit(1)
            .toList();
  }

  private List<Literal> expectedAt(EObject value) {
    EObject parent = value.eContainer();
    if (parent instanceof Row || parent instanceof RowTest) {
      return labelsOf(names.resolve(EcoreUtil2.getContainerOfType(parent, RowGroup.class)));
    } else if (parent instanceof Binary binary) {
      return labelsOfValue(value.equals(binary.getLeft()) ? binary.getRight() : binary.getLeft());
    } else if (parent instanceof Assignment assignment && value.equals(assignment.getValue())) {
      return labelsOfValue(assignment.getTarget());
    } else if (parent instanceof ArrayLiteral
        || (parent instanceof Conditional choice && !value.equals(choice.getCondition()))) {
      return expectedAt(parent);
    } else if (parent instanceof ReturnStatement) {
      return labelsOf(EcoreUtil2.getContainerOfType(parent, Function.class));
    } else if (parent instanceof Argument argument && names.resolve(argument).found().isPresent()) {
      return labelsOf(names.resolve(argument));
    } else if (parent instanceof Argument && parent.eContainer() instanceof Call call) {
      return expectedBy(call, call.getArguments().indexOf(parent));
    }
    if (parent instanceof Setting) {
      return expectedAt(parent);
    }
    return parent instanceof Named declaration ? labelsOf(declaration) : List.of();
  }

  private List<Literal> expectedBy(Call call, int position) {
    Optional<Named> callee = names.resolve(call).found();
    if (callee.isPresent() && callee.get() instanceof Callable function) {
      List<Parameter> parameters = function.getParameters();
      return position < parameters.size() ? labelsOf(parameters.get(position)) : List.of();
    }
    // A delay's initial value has the type of its input.
    return position > 0 ? labelsOfValue(call.getArguments().get(0).getValue()) : List.of();
  }

  /** Looks at variables only, so that it never asks what a label's neighbour expects. */
  private List<Literal> labelsOfValue(@Nullable Expression value) {
    if (value instanceof Index index) {
      return labelsOfValue(index.getArray());
    } else if (value instanceof Call call) {
      return labelsOf(names.resolve(call));
    } else if (value instanceof Reference reference && reference.getPath().size() == 1) {
      List<Named> found = scopes.nearest(reference, Namespace.VALUE, reference.getPath().get(0));
      return found.isEmpty() ? List.of() : labelsOf(found.get(0));
    } else if (value instanceof Reference reference && !reference.getPath().contains(null)) {
      return names.members(reference, reference.getPath()).stream()
          .findFirst()
          .map(this::labelsOf)
          .orElse(List.of());
    }
    return List.of();
  }

  private List<Literal> labelsOf(NameLookup lookup) {
    return labelsOf(lookup.found().orElse(null));
  }

  List<Literal> labelsOf(@Nullable Named element) {
    if (element instanceof Enumeration enumeration) {
      return enumeration.getLiterals();
    }
    TypeSpec type = typeOf(element);
    if (type == null) {
      return List.of();
    }
    return type.getName() == null ? type.getLiterals() : labelsOf(Names.of(type).resolve(type));
  }

  private static @Nullable TypeSpec typeOf(@Nullable Named element) {
    if (element instanceof Block block) {
      return block.getType();
    } else if (element instanceof Flow flow) {
      return typeOf(flow.getResult());
    }
    return element instanceof Function function
        ? function.getResult()
        : StructParts.typeOf(element);
  }
}
