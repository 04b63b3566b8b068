package org.covey.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private final Ledger ledger = new Ledger(Sketch.timer(10), new Allowance(1000));

  private static Stimulus holding(long steps) {
    return new Stimulus(List.of(), List.of(new Hold(new long[] {410}, steps)));
  }

  @Test
  void keepsOnlyTheStepsThatCoverSomethingNew() {
    assertThat(ledger.offer(holding(9))).isFalse();
    assertThat(ledger.isOver()).isFalse();
    assertThat(ledger.offer(holding(50))).isTrue();
    assertThat(ledger.offer(holding(50))).isFalse();

    assertThat(ledger.isOver()).isTrue();
    assertThat(ledger.candidates()).extracting(Candidate::stimulus).containsExactly(holding(10));
  }

  @Test
  void aTestAfterAWrongProofIsAnInternalError() {
    ledger.proved(0, "a wrong proof");

    assertThatIllegalStateException()
        .isThrownBy(() -> ledger.offer(holding(10)))
        .withMessageContainingAll("expired", "a wrong proof");
  }

  @Test
  void aWrongProofAfterATestIsAnInternalError() {
    ledger.offer(holding(10));

    assertThatIllegalStateException().isThrownBy(() -> ledger.proved(0, "a wrong proof"));
  }
}
