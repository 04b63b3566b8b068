package org.covey.engine.falsify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.junit.jupiter.api.Test;

class ValueSpanTest {
  @Test
  void anInputStaysInItsDomainWhereArithmeticOnItOverflows() {
    Domain any = Domain.of(Type.F64);
    ValueSpan span = ValueSpan.of(any, Double.MAX_VALUE);
    InputCurve ramp =
        new InputCurve(
            span,
            List.of(new InputCurve.Point(0, span.low()), new InputCurve.Point(4, span.high())),
            true);
    for (int step = 0; step < 5; step++) {
      assertThat(any.contains(span.encode(ramp.valueAt(step)))).isTrue();
    }
    assertThat(span.moved(1, 0)).isFinite();
  }
}
