package org.covey.sirius.layout;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.junit.jupiter.api.Test;

class EdgeTextTest {
  private final Polyline down = Polyline.of(new Point(50, 0), new Point(50, 100));

  @Test
  void endsAreFractionsOfTheirNodes() {
    assertThat(EdgeText.anchor(new Point(60, 71), new Rect(10, 20, 200, 50)))
        .isEqualTo("(0.2500,1.0000)");
  }

  @Test
  void pointsAreGivenFromBothEnds() {
    assertThat(EdgeText.bendpoints(down)).isEqualTo("[0, 0, 0, -100]$[0, 100, 0, 0]");
  }

  @Test
  void aLabelsOffsetTurnsWithItsLine() {
    assertThat(EdgeText.labelOffset(down, new Point(30, 60))).isEqualTo(new Point(10, 20));
    assertThat(EdgeText.labelOffset(down.reversed(), new Point(30, 60)))
        .isEqualTo(new Point(-10, -20));
  }

  @Test
  void aLineInsideAStateEndsAtTheNearerBorder() {
    Rect inner = new Rect(40, 100, 20, 20);
    assertThat(EdgeText.drawn(down, new Rect(0, 0, 100, 140), inner))
        .isEqualTo(Polyline.of(new Point(50, 140), new Point(50, 120)));
    assertThat(EdgeText.drawn(down, new Rect(0, 0, 100, 400), inner)).isEqualTo(down);
    assertThat(EdgeText.drawn(down, new Rect(0, -50, 100, 50), inner)).isEqualTo(down);
  }
}
