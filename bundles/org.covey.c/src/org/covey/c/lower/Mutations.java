package org.covey.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.c.memory.Access;
import org.covey.c.memory.Effects;
import org.covey.c.memory.Ref;
import org.covey.c.memory.Value;
import org.covey.c.type.CType;
import org.covey.c.type.Declared;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.mutant.Mutator;
import org.covey.core.mutant.Site;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** Offers the mutants of the numbers and conditions in the user's functions. Pointers have none. */
final class Mutations {
  private final Context context;

  Mutations(Context context) {
    this.context = context;
  }

  private Mutator mutator() {
    return context.program.mutator();
  }

  private Optional<Site> siteOf(IASTNode node, Value... values) {
    return mutator().isActive()
            && Stream.of(values).allMatch(value -> value.type() instanceof CType.Arithmetic)
        ? context
            .nameOf(node, () -> context.text(node))
            .map(name -> new Site(name.key(), name.label(), name.at()))
        : Optional.empty();
  }

  Expr operator(IASTNode node, Expr lowered, Value... operands) {
    return siteOf(node, operands)
        .map(site -> mutator().operator(lowered, List.of(), () -> site))
        .orElse(lowered);
  }

  /** The aspect says which of the node's constants it is. */
  Value constant(IASTNode node, String aspect, Value value) {
    Expr lowered = value.expr();
    return (lowered instanceof Expr.Const ? siteOf(node, value) : Optional.<Site>empty())
        .map(site -> mutator().constant(lowered, Domain.of(lowered.type()), aspect, () -> site))
        .map(value::with)
        .orElse(value);
  }

  List<Value> arguments(IASTNode call, CFunction function, List<Value> given) {
    List<Value> mutable = new ArrayList<>(given);
    List<Declared> parameters = function.signature().parameters();
    for (int i = 0; i < Math.min(given.size(), parameters.size()); i++) {
      if (parameters.get(i).type() instanceof CType.Arithmetic) {
        mutable.set(i, constant(call, "argument " + (i + 1), given.get(i)));
      }
    }
    return mutable;
  }

  /** What {@code =} stores, which a mutant adds to the target. */
  Value assigned(IASTNode node, Ref target, Value right, Code code) {
    Optional<Site> site = siteOf(node, right);
    if (site.isEmpty() || !(target.type() instanceof CType.Arithmetic)) {
      return right;
    }
    Effects effects = new Effects(code.at());
    Value sum =
        new Operators(context, code).binary(BinaryOp.ADD, Access.load(target, effects), right);
    Value stored = constant(node, "value", Conversions.to(target.type(), right, code));
    return instead(stored, effects.then(sum), site.get(), "= becomes +=");
  }

  /** What a compound assignment stores, given its result and its right side. */
  Value compound(IASTNode node, BinaryOp op, Ref target, Value result, Value right) {
    Optional<Site> site = siteOf(node, result, right);
    if (site.isEmpty()) {
      return result;
    }
    Value mutable = result.with(operator(node, result.expr()));
    Value stored = Conversions.to(target.type(), mutable, new Code(site.get().at()));
    return op == BinaryOp.ADD || op == BinaryOp.SUBTRACT
        ? instead(stored, right, site.get(), (op == BinaryOp.ADD ? "+" : "-") + "= becomes =")
        : stored;
  }

  /** What {@code ++} or {@code --} stores. */
  Value counted(IASTNode node, BinaryOp op, Value before, Value one, Value after) {
    Optional<Site> site = siteOf(node, before);
    if (site.isEmpty()) {
      return after;
    }
    boolean up = op == BinaryOp.ADD;
    Value back =
        new Operators(context, new Code(site.get().at()))
            .binary(up ? BinaryOp.SUBTRACT : BinaryOp.ADD, before, one);
    return instead(after, back, site.get(), up ? "++ becomes --" : "-- becomes ++");
  }

  private Value instead(Value original, Value alternative, Site site, String change) {
    Value converted = Conversions.to(original.type(), alternative, new Code(site.at()));
    return original.with(mutator().offer(original.expr(), converted.expr(), site, "store", change));
  }
}
