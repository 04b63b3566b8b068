package org.covey.language.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.language.model.Call;
import org.covey.language.model.Expression;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.names.StructPart;

/** Takes a value of a struct apart, so that each leaf is stored as any variable is. */
public final class StructValues {
  /** A variable or a part of one that is no struct, and its value. */
  record Leaf(Named target, Elements value, Expression syntax) {}

  private StructValues() {}

  /** One leaf, if the target is no struct. */
  static List<Leaf> match(Named target, Expression value, ExprLowering expressions) {
    Lowering lowering = expressions.lowering();
    List<Named> parts = lowering.names().partsOf(target);
    if (parts.isEmpty()) {
      return List.of(new Leaf(target, Elements.of(value, expressions), value));
    } else if (value instanceof Reference reference) {
      return copy(target, expressions.meaningOf(reference), reference, lowering);
    }
    List<String> fields = namesOf(parts);
    if (!(value instanceof Call call
        && namesOf(lowering.names().parametersOf(call)).equals(fields))) {
      throw mismatch(target, value, lowering);
    }
    Invocation given = new Invocation(call, expressions).takes(fields, fields.size());
    return parts.stream()
        .flatMap(part -> match(part, given.argument(part.getName()), expressions).stream())
        .toList();
  }

  private static List<Leaf> copy(Named target, Named source, Reference at, Lowering lowering) {
    List<Named> parts = lowering.names().partsOf(target);
    List<Named> others = lowering.names().partsOf(source);
    if (parts.isEmpty()) {
      return List.of(
          new Leaf(target, Elements.ofVariable(IndexedAccess.to(source, at, lowering), at), at));
    } else if (!namesOf(parts).equals(namesOf(others))) {
      throw mismatch(target, at, lowering);
    }
    return IntStream.range(0, parts.size())
        .boxed()
        .flatMap(i -> copy(parts.get(i), others.get(i), at, lowering).stream())
        .toList();
  }

  private static List<String> namesOf(List<Named> parts) {
    return parts.stream().map(Named::getName).toList();
  }

  private static Rejection mismatch(Named target, Expression value, Lowering lowering) {
    return lowering.reject(
        value,
        "%s takes a struct with the fields %s"
            .formatted(
                target.getName(), String.join(", ", namesOf(lowering.names().partsOf(target)))));
  }

  /** Every value is worked out before any is stored, since it may read the target. */
  public static Stmt assign(Named target, Expression value, ExprLowering expressions) {
    Lowering lowering = expressions.lowering();
    AssignLowering assignments = new AssignLowering(expressions);
    List<Stmt> steps = new ArrayList<>();
    List<Stmt> stores = new ArrayList<>();
    for (Leaf leaf : match(target, value, expressions)) {
      IndexedAccess access = IndexedAccess.to(leaf.target, leaf.syntax, lowering);
      leaf.value.expect(access.shape(), leaf.syntax, lowering.report());
      List<Expr> values = assignments.evaluate(leaf.value, access, steps);
      stores.add(
          assignments.store(
              access,
              access.shape().isEmpty()
                  ? List.of(AssignLowering.held(values.get(0), steps))
                  : values));
    }
    steps.addAll(stores);
    return lowering.code(value).sequence(steps);
  }

  /** The value that an argument or a declaration gives one leaf of its struct. */
  static Leaf leafOf(Named leaf, Expression whole, ExprLowering expressions) {
    return match(StructPart.wholeOf(leaf), whole, expressions).stream()
        .filter(each -> each.target.equals(leaf))
        .findFirst()
        .orElseThrow();
  }

  /** Stores only that leaf. */
  public static Stmt assignLeaf(Named leaf, Expression whole, ExprLowering expressions) {
    Leaf own = leafOf(leaf, whole, expressions);
    AssignLowering assignments = new AssignLowering(expressions);
    IndexedAccess access = IndexedAccess.to(leaf, own.syntax, expressions.lowering());
    own.value.expect(access.shape(), own.syntax, expressions.lowering().report());
    List<Stmt> steps = new ArrayList<>();
    steps.add(assignments.store(access, assignments.evaluate(own.value, access, steps)));
    return expressions.lowering().code(whole).sequence(steps);
  }
}
