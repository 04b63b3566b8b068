package org.covey.ui.look;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignalFilterTest {
  private static final List<String> SIGNALS = List.of("In1", "brake", "gear", "throttle");
  private static final SignalFilter LABELLED =
      SignalFilter.USUAL.withLabels(Map.of("In1", "Speed"));

  private static List<String> shown(SignalFilter filter, String... changing) {
    return filter.apply(SIGNALS, name -> name, List.of(changing)::contains);
  }

  @Test
  void hidesWhatNeverChangesUnlessNothingDoes() {
    assertEquals(List.of("brake", "gear"), shown(LABELLED, "gear", "brake"));
    assertEquals(SIGNALS, shown(LABELLED));
    assertEquals(SIGNALS, shown(LABELLED.hidingUnchanging(false), "gear"));
  }

  @Test
  void findsASignalByItsNameOrItsLabelEvenIfItNeverChanges() {
    assertEquals(List.of("In1", "throttle"), shown(LABELLED.withText(" THRO, spe"), "gear"));
    assertEquals(List.of("In1"), shown(LABELLED.withText("in1"), "gear"));
  }

  @Test
  void pinnedSignalsComeFirstAndAlwaysShow() {
    SignalFilter pinned = LABELLED.withPinToggled("throttle");
    assertEquals(List.of("throttle", "gear"), shown(pinned, "gear"));
    assertEquals(List.of("throttle", "brake"), shown(pinned.withText("bra"), "gear"));
    assertEquals(LABELLED, pinned.withPinToggled("throttle"));
  }
}
