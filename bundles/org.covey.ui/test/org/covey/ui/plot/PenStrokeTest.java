package org.covey.ui.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.ui.trace.TracedSignal;
import org.junit.jupiter.api.Test;

class PenStrokeTest {
  private static TracedSignal input(Domain domain) {
    return new TracedSignal("x", TracedSignal.Kind.INPUT, domain);
  }

  @Test
  void aSlopeIsARampWithinTheRangeWhicheverWayItIsDrawn() {
    TracedSignal input = input(Domain.range(Type.I32, 0, 40));
    LevelScale scale = new LevelScale(0, 40, 0, 80);
    PenStroke stroke = PenStroke.between(input, scale, 7, -30, 3, 80);
    assertThat(stroke.firstStep()).isEqualTo(3);
    assertThat(stroke.values()).containsExactly(0, 10, 20, 30, 40);
    assertThat(PenStroke.between(input, scale, 3, 40, 5, 43).values()).containsExactly(20, 20, 20);
  }

  @Test
  void aFloatSnapsToARoundNumber() {
    PenStroke stroke =
        PenStroke.between(input(Domain.of(Type.F32)), new LevelScale(0, 1, 0, 57), 1, 40, 9, 17);
    assertThat(stroke.describe()).isEqualTo("0.3..0.7 in steps 1 to 9");
  }

  @Test
  void labelsAndBooleansHaveNoRamps() {
    Domain gears = new Domain(Type.I32, 5, 7, List.of("Park", "Drive", "Reverse"));
    assertThat(
            PenStroke.between(input(gears), new LevelScale(0, 2, 0, 40), 1, 40, 2, 23).describe())
        .isEqualTo("Drive in steps 1 to 2");
    assertThat(
            PenStroke.between(input(Domain.of(Type.BOOL)), new LevelScale(0, 1, 0, 40), 1, 40, 3, 9)
                .values())
        .containsExactly(1, 1, 1);
  }
}
