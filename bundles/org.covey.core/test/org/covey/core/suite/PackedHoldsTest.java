package org.covey.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedHoldsTest {
  @ParameterizedTest
  @CsvSource({"0, 5", "1, 0", "1, 5000", "3, 5000"})
  void joinsAsAStimulusDoes(int inputs, int count) {
    Random random = new Random(1);
    List<Hold> holds =
        Stream.generate(
                () -> new Hold(random.longs(inputs, -1, 1).toArray(), 1 + random.nextInt(9)))
            .limit(count)
            .toList();
    Iterator<Hold> source = holds.iterator();
    assertThat(new PackedHolds(inputs, () -> source.hasNext() ? source.next() : null))
        .isEqualTo(new Stimulus(List.of(), holds).holds());
  }
}
