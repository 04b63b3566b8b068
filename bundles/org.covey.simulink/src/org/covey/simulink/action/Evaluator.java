package org.covey.simulink.action;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Namer;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Script;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Translates expressions, element by element. Constants fold, so the same code evaluates
 * parameters.
 */
public final class Evaluator {
  private static final int HEX = 16;

  private final Scope scope;
  private final Rules rules;
  private final Script script;
  private final Namer namer;
  private final Indexing indexing = new Indexing(this);
  private @Nullable Lines statements;

  public Evaluator(Scope scope, Rules rules, Script script, Namer namer) {
    this.scope = scope;
    this.rules = rules;
    this.script = script;
    this.namer = namer;
  }

  public Scope scope() {
    return scope;
  }

  public Rules rules() {
    return rules;
  }

  public Script script() {
    return script;
  }

  public Namer namer() {
    return namer;
  }

  /** Where statements go that must run before the expression. */
  public Lines statements() {
    if (statements == null) {
      throw new Refusal(
          "this call or array must be computed first, which cannot be done here; assign it to a variable");
    }
    return statements;
  }

  /** Does the work with another place for statements, or with none. */
  public <T> T writingTo(@Nullable Lines target, Supplier<T> work) {
    Lines outer = statements;
    statements = target;
    try {
      return work.get();
    } finally {
      statements = outer;
    }
  }

  /** A variable that holds the value as it is now. */
  public Tensor copy(Tensor value) {
    String name = namer.plain("held");
    statements().add("var " + name + ": " + value.typeText() + " = " + value.text());
    return value.in(name, Term.Nature.NAMED);
  }

  /** For a value that is written more than once, so that a call in it still happens once. */
  public Tensor reusable(Tensor value) {
    return statements == null || value.items().stream().allMatch(Term::isSimple)
        ? value
        : copy(value);
  }

  /** In MATLAB, an array holds if all its elements do. */
  public Term condition(Syntax syntax) {
    return Terms.all(tensor(syntax).map(Conversion::truth).items());
  }

  public Tensor tensor(Syntax syntax) {
    return value(syntax).tensor();
  }

  public Term scalar(Syntax syntax) {
    return value(syntax).scalar();
  }

  public Datum value(Syntax syntax) {
    List<Datum> results = results(syntax);
    if (results.isEmpty()) {
      throw new Refusal("a function that gives no value is used as one");
    }
    return results.get(0);
  }

  /** A call may give several values, or none. */
  public List<Datum> results(Syntax syntax) {
    if (syntax instanceof Syntax.Apply apply) {
      Optional<Datum> indexed =
          apply.target().path().isEmpty()
              ? Optional.of(value(apply.target()))
              : named(apply.target());
      return indexed.isPresent()
          ? List.of(indexing.select(indexed.get().tensor(), apply.arguments(), 1))
          : call(apply.target().path(), apply.arguments());
    } else if (!syntax.path().isEmpty()) {
      return named(syntax).map(List::of).orElseGet(() -> call(syntax.path(), List.of()));
    }
    return List.of(compound(syntax));
  }

  private Optional<Datum> named(Syntax syntax) {
    Optional<Datum> whole =
        syntax.path().equals(List.of("end")) ? indexing.end() : scope.value(syntax.path());
    if (whole.isEmpty() && syntax instanceof Syntax.Field field) {
      return named(field.owner()).map(owner -> fieldOf(owner, field.name()));
    }
    return whole;
  }

  private static Datum fieldOf(Datum owner, String name) {
    if (owner instanceof Datum.Struct struct) {
      return struct.field(name);
    }
    throw new Refusal("." + name + " is taken from something that is no bus or structure");
  }

  private List<Datum> call(List<String> path, List<Syntax> arguments) {
    String name = String.join(".", path);
    return scope
        .call(path, arguments, this)
        .or(() -> new Library(this, name, arguments).call())
        .orElseThrow(
            () ->
                new Refusal(
                    "'"
                        + name
                        + "' is not defined, or not supported"
                        + scope.hintFor(path.get(0))));
  }

  private Datum compound(Syntax syntax) {
    if (syntax instanceof Syntax.Numeral numeral) {
      return Tensor.of(number(numeral.text()));
    } else if (syntax instanceof Syntax.Quoted quoted) {
      return new Datum.Text(quoted.value());
    } else if (syntax instanceof Syntax.Field field) {
      return fieldOf(value(field.owner()), field.name());
    } else if (syntax instanceof Syntax.Subscript outer) {
      return outer.array() instanceof Syntax.Subscript inner
          ? indexing.select(tensor(inner.array()), List.of(inner.index(), outer.index()), 0)
          : indexing.select(tensor(outer.array()), List.of(outer.index()), 0);
    } else if (syntax instanceof Syntax.Unary unary) {
      return new Operations(this).unary(unary.operator(), tensor(unary.operand()));
    } else if (syntax instanceof Syntax.Binary binary) {
      return new Operations(this).binary(binary);
    } else if (syntax instanceof Syntax.Range range) {
      return Matrices.range(scalar(range.first()), scalar(range.step()), scalar(range.last()));
    }
    return Matrices.concatenate(
        ((Syntax.Matrix) syntax)
            .rows().stream().map(row -> row.stream().map(this::value).toList()).toList(),
        rules);
  }

  private Term number(String text) {
    boolean isHex = text.matches("0[xX].*");
    double value =
        isHex
            ? new BigInteger(text.substring(2), HEX).doubleValue()
            : Double.parseDouble(text.replaceAll("[cC]$", ""));
    if (!isHex && text.matches(".*[fF]")) {
      return Conversion.NEAREST.to(Kinds.SINGLE, Term.real(value));
    }
    boolean isWhole = (isHex || text.matches("\\d+[cC]?")) && value < 0x1p53;
    return rules.isMatlab() || !isWhole
        ? Term.real(value)
        : Term.integer((long) value).as(Term.Nature.LOOSE);
  }
}
