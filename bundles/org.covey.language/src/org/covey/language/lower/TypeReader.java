package org.covey.language.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Expression;
import org.covey.language.model.Literal;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.TypeSpec;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;

/** Reads written types. */
public final class TypeReader {
  private static final int LARGEST_ARRAY = 65_536;

  private final Lowering lowering;

  public TypeReader(Lowering lowering) {
    this.lowering = lowering;
  }

  private static List<String> spell(List<Literal> labels) {
    return labels.stream().map(Named::getName).toList();
  }

  public DataType of(TypeSpec spec) {
    Domain domain = spec.getLow() == null ? base(spec) : range(spec);
    return new DataType(domain, shape(spec), spec.getLow() != null);
  }

  /** For a variable, a parameter or a part of a struct that states its type. */
  DataType ofDeclared(Named declaration) {
    return of(Objects.requireNonNull(Names.typeOf(declaration)));
  }

  private Domain base(TypeSpec spec) {
    if (spec.getName() == null) {
      return Domain.labelled(spell(spec.getLiterals()));
    }
    NameLookup declared = lowering.names().resolve(spec);
    Type builtIn = BuiltinNames.types().get(spec.getName());
    if (builtIn != null && declared.found().isEmpty()) {
      return Domain.of(builtIn);
    }
    Named enumeration = lowering.require(declared, spec, ModelPackage.Literals.TYPE_SPEC__NAME);
    if (!(enumeration instanceof Enumeration labels)) {
      throw lowering.reject(
          spec,
          "a struct can be the type of a variable, a field or a function's parameter, but of no array, block or result");
    }
    return Domain.labelled(spell(labels.getLiterals()));
  }

  private Domain range(TypeSpec spec) {
    Value low = lowering.expressions().value(spec.getLow());
    Value high = lowering.expressions().value(spec.getHigh());
    // A bare range promises plain numbers, so it gets the type that is least likely to wrap.
    Type plain = low.type().isFloat() || high.type().isFloat() ? Type.F64 : Type.I64;
    Domain base = spec.getName() == null ? Domain.of(plain) : base(spec);
    if (base.isEnumeration() || base.type() == Type.BOOL) {
      throw lowering.reject(spec, "only a number has a range");
    }
    DataType type = new DataType(base, List.of(), true);
    long least = lowering.conversions().constant(low, type, "the bound", spec.getLow());
    long greatest = lowering.conversions().constant(high, type, "the bound", spec.getHigh());
    if (Relation.GT.test(base.type(), least, greatest)) {
      throw lowering.reject(spec, "the range is empty; write the lower bound first");
    }
    return Domain.range(base.type(), least, greatest);
  }

  private List<Integer> shape(TypeSpec spec) {
    List<Integer> shape = new ArrayList<>();
    BigInteger length = BigInteger.ONE;
    for (Expression written : spec.getSizes()) {
      Value size = lowering.expressions().value(written);
      if (!(size.code() instanceof Expr.Const && size.isNumber() && size.type().isInteger())
          || Numbers.exact(size).signum() <= 0) {
        throw lowering.reject(written, "a size must be a constant integer, 1 or more");
      }
      length = length.multiply(Numbers.exact(size));
      if (length.compareTo(BigInteger.valueOf(LARGEST_ARRAY)) > 0) {
        throw lowering.reject(spec, "an array has at most " + LARGEST_ARRAY + " elements");
      }
      shape.add(Numbers.exact(size).intValue());
    }
    return shape;
  }
}
