package org.covey.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
  @Test
  void numbersCountByTheirValueFromAnyStartingOrder() {
    List<String> sorted =
        List.of(
            "",
            "7",
            "ACC",
            "ACC-02",
            "ACC-2",
            "acc-2",
            "ACC-2.9",
            "ACC-2.10",
            "ACC-2a",
            "acc-3",
            "ACC-10",
            "ACC-99999999999999999999",
            "ACC-100000000000000000000",
            "ACC-x",
            "b");
    for (int seed = 0; seed < 20; seed++) {
      List<String> names = new ArrayList<>(sorted);
      Collections.shuffle(names, new Random(seed));
      names.sort(NaturalOrder.NAMES);
      assertThat(names).isEqualTo(sorted);
    }
  }
}
