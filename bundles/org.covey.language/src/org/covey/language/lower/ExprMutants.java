package org.covey.language.lower;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.mutant.MutationSite;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.Location;
import org.covey.language.model.Binary;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.RowTest;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Offers the mutants of a model's expressions and assignments. */
public final class ExprMutants {
  private static final int LONGEST_TEXT = 60;

  private final Lowering lowering;
  private Mutator mutator;

  ExprMutants(Lowering lowering, Mutator mutator) {
    this.lowering = lowering;
    this.mutator = mutator;
  }

  public Mutator mutator() {
    return mutator;
  }

  /** Lowers code that is to have no mutants. */
  public <T> T without(Supplier<T> work) {
    Mutator usual = mutator;
    mutator = Mutator.NONE;
    try {
      return work.get();
    } finally {
      mutator = usual;
    }
  }

  public MutationSite siteOf(EObject syntax) {
    return siteOf(syntax, lowering.source().textOf(syntax));
  }

  /** A table's cell reads with its variable. */
  public MutationSite siteOf(EObject syntax, String text) {
    RowGroup group = EcoreUtil2.getContainerOfType(syntax, RowGroup.class);
    String whole = text;
    if (group != null && syntax.eContainer() instanceof Row row && !(syntax instanceof RowTest)) {
      String operator = Objects.requireNonNullElse(row.getOperator(), "=");
      whole =
          group.getKind() == GroupKind.THEN
              ? variableOf(group) + " " + operator + " " + text
              : text;
    } else if (group != null && syntax instanceof RowTest test) {
      whole = variableOf(group) + (test.getOperator() == null ? " is " : " ") + text;
    }
    return new MutationSite(
        lowering.decisionId(syntax),
        Paths.inInstance(syntax, ": ", Ascii.truncate(whole, LONGEST_TEXT, "...")),
        lowering.source().locationOf(syntax));
  }

  private String variableOf(RowGroup group) {
    return lowering.names().resolve(group).found().map(Named::getName).orElse("");
  }

  /** For the code of a written operator, whose operands may be of an enumeration. */
  public Expr operator(Expr lowered, List<String> labels, EObject syntax) {
    return mutator.operator(lowered, labels, () -> siteOf(syntax));
  }

  /** The code of {@code &&} or {@code ||}. */
  public Expr logic(Binary syntax, Expr left, Expr right) {
    Code code = lowering.code(syntax);
    Expr joined = syntax.getOperator().equals("&&") ? code.and(left, right) : code.or(left, right);
    return left instanceof Expr.Const ? joined : operator(joined, List.of(), syntax);
  }

  Value operator(Value lowered, Value operand, EObject syntax) {
    return with(lowered, operator(lowered.code(), operand.labels(), syntax));
  }

  /** For a value that need not be known before the model runs. */
  Expr constant(Expr lowered, Domain allowed, String aspect, EObject syntax) {
    return mutator.constant(lowered, allowed, aspect, () -> siteOf(syntax));
  }

  /** For both arms of a {@code ?:}. */
  Value arms(Value chosen, EObject syntax) {
    if (!mutator.isActive() || !(chosen.code() instanceof Expr.Choose choice)) {
      return chosen;
    }
    Domain allowed = chosen.domain();
    return with(
        chosen,
        new Expr.Choose(
            choice.condition(),
            constant(choice.ifTrue(), allowed, "then", syntax),
            constant(choice.ifFalse(), allowed, "else", syntax),
            choice.at()));
  }

  private static Value with(Value value, Expr code) {
    return new Value(code, value.labels(), value.untyped());
  }

  /** Whether a mutant may add the operand to the target, or store it there, as the other would. */
  boolean canExchange(DataType target, Value operand) {
    Type type = target.type();
    return mutator.isActive()
        && target.domain().labels().isEmpty()
        && type != Type.BOOL
        && operand.isNumber()
        && (type.isFloat() || !operand.type().isFloat())
        && (type.isFloat() || !operand.untyped() || Numbers.fits(operand, type))
        && Numbers.common(Value.of(new Expr.Get(new Local("", type), Location.NONE)), operand)
            .isPresent();
  }

  Stmt exchange(Stmt original, Stmt alternative, String from, String to, EObject syntax) {
    return mutator.offer(original, alternative, siteOf(syntax), "store", from + " becomes " + to);
  }
}
