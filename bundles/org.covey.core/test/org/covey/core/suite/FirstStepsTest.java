package org.covey.core.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class FirstStepsTest {
  @Test
  void behavesAsTheTreeThatItCopies() {
    SortedMap<Integer, Long> tree = new TreeMap<>(Map.of(1, 0L, 4, 1L << 40, 5, 7L));
    SortedMap<Integer, Long> copy = FirstSteps.copyOf(tree);
    assertThat(copy).containsExactlyEntriesOf(tree).hasSameHashCodeAs(tree);
    assertThat(copy.firstKey()).isEqualTo(1);
    assertThat(copy.lastKey()).isEqualTo(5);
    for (int goal = 0; goal < 7; goal++) {
      assertThat(copy.get(goal)).isEqualTo(tree.get(goal));
      assertThat(copy.headMap(goal)).isEqualTo(tree.headMap(goal));
      assertThat(copy.tailMap(goal)).isEqualTo(tree.tailMap(goal));
      assertThat(copy.subMap(goal, goal + 2)).isEqualTo(tree.subMap(goal, goal + 2));
    }
  }
}
