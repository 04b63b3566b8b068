package org.covey.core.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DomainTest {
  @ParameterizedTest
  @EnumSource
  void everyValueReadsBackFromItsText(Type type) {
    Random random = new Random(1);
    Domain domain = Domain.of(type);
    for (int i = 0; i < 2_000; i++) {
      long bits = random.nextLong() >> random.nextInt(64);
      double real = i % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : -(double) bits;
      long value = type.isFloat() ? type.encode(real) : type.wrap(bits);
      assertThat(domain.parse(domain.format(value))).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "I32, 1e3, 1000",
    "I32, 2.0, 2",
    "BOOL, TRUE, 1",
    "F64, ' .5 ', 0.5",
    "F64, -Inf, -Infinity"
  })
  void readsWhatPeopleType(Type type, String text, String expected) {
    assertThat(Domain.of(type).format(Domain.of(type).parse(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "U8, 256, outside 0..255",
    "I32, 1.5, not a whole number",
    "F64, 1f, not a number",
    "BOOL, 2, outside 0..1"
  })
  void refusesTheRest(Type type, String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Domain.of(type).parse(text))
        .withMessageContaining(message);
  }

  @Test
  void aLabelInAnotherCaseMustBeUnambiguous() {
    Domain domain = Domain.labelled(List.of("on", "ON", "off"));
    assertThat(domain.parse("ON")).isEqualTo(1);
    assertThat(domain.parse(domain.format(7))).isEqualTo(7);
    assertThat(domain.parse("Off")).isEqualTo(2);
    assertThatIllegalArgumentException().isThrownBy(() -> domain.parse("On"));
  }
}
