package org.covey.simulink.diagram;

import java.util.Locale;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;

/** Detects a trigger signal's edges. There is none in the first step. */
public final class Edges {
  /** A sign that no signal has. */
  private static final Term NONE = Term.integer(2);

  private Edges() {}

  /** The direction starts with {@code rising}, {@code falling} or {@code either}. */
  public static Term of(String hint, Term signal, String direction, Site site) {
    String way = direction.toLowerCase(Locale.ROOT);
    Term number = Conversion.integral(Conversion.number(signal));
    boolean maySwing = number.kind().isFloat() || number.kind().storage().isSigned();
    Term sign =
        site.name(
            hint + " sign",
            Terms.cast(Type.I32, maySwing ? Terms.sign(number) : Conversion.truth(number)));
    Term before = site.remember(hint + " before", NONE, () -> sign);
    Term rises = Terms.compare(Relation.LT, before, sign);
    Term falls =
        Terms.and(
            Terms.compare(Relation.GT, before, sign), Terms.compare(Relation.NE, before, NONE));
    if (maySwing) {
      // From below zero, through zero, to above it in two steps is one edge.
      Term earlier = site.remember(hint + " earlier", Term.constant(Kinds.INT32, 0), () -> before);
      Term atZero = Terms.compare(Relation.EQ, before, Term.integer(0));
      rises =
          Terms.and(
              rises,
              Terms.not(Terms.and(atZero, Terms.compare(Relation.EQ, earlier, Term.integer(-1)))));
      falls =
          Terms.and(
              falls,
              Terms.not(Terms.and(atZero, Terms.compare(Relation.EQ, earlier, Term.integer(1)))));
    }
    return way.startsWith("rising")
        ? rises
        : way.startsWith("falling") ? falls : Terms.or(rises, falls);
  }
}
