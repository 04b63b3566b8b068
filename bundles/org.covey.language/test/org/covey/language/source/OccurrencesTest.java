package org.covey.language.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.covey.language.load.Language;
import org.covey.language.model.Named;
import org.junit.jupiter.api.Test;

class OccurrencesTest {
  @Test
  void thoseOfOneElementAreAllThatMeanIt() {
    Source source =
        Language.parse(
            "",
            """
            enum Gear { low, high }
            struct Point { x: int32, y: int32 }
            input p: Point
            output gear: Gear = Gear.low
            function twice(a: int32): int32 { return 2 * a }
            chart C {
              default -> A.'B b'
              state A { state 'B b' { -> A : [twice(a: p.x) > 'p.y'] / gear = gear.high } }
            }
            invariant i: once in(C.A) => p.x > 0
            table T { columns one, 2 when 'p.y' { < 0: one, 2 } then gear { low: 2 } }
            """);
    assertThat(source.syntaxProblems()).isEmpty();
    Map<Named, List<Occurrence>> all =
        Occurrences.in(source).stream().collect(Collectors.groupingBy(Occurrence::target));
    assertThat(all).hasSizeGreaterThan(14);
    all.forEach((target, uses) -> assertThat(Occurrences.of(source, target)).isEqualTo(uses));
  }
}
