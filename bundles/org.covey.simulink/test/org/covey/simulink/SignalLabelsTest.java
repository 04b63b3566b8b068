package org.covey.simulink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.simulink.Models.block;
import static org.covey.simulink.Models.system;
import static org.covey.simulink.Models.wires;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignalLabelsTest {
  private static Map<String, String> labels(String... parts) {
    return SimulinkImport.of(Path.of("m.slx"), Models.slx(system(parts), ""), SimulinkOptions.NONE)
        .labels();
  }

  private static String wire(String ends, String label) {
    return wires(ends).replace("<Line>", "<Line>" + Models.property("Name", label));
  }

  private static String doubler(String name, String input, String output) {
    return block(
        "SubSystem",
        name,
        "",
        system(
            block("Inport", input, ""),
            block("Gain", "g", "Gain=2"),
            block("Outport", output, ""),
            wires(input + ">g g>" + output)));
  }

  @Test
  void aLinesLabelComesBeforeTheNamesInsideASubsystem() {
    assertThat(
            labels(
                block("Inport", "In1", ""),
                doubler("s", "speed", "drag"),
                block("Outport", "Out1", ""),
                wire("In1>s", "wheel\nspeed"),
                wires("s>Out1")))
        .isEqualTo(Map.of("In1", "wheel speed", "Out1", "drag"));
  }

  @Test
  void aNameIsFoundPastConversionsAndOtherDefaultNames() {
    String outer =
        system(
            block("Inport", "u", ""),
            doubler("inner", "speed", "drag"),
            block("Outport", "y", ""),
            wires("u>inner inner>y"));
    assertThat(
            labels(
                block("Inport", "In1", ""),
                block("SignalConversion", "c", ""),
                block("SubSystem", "s", "", outer),
                block("Outport", "Out1", ""),
                wires("In1>c c>s s>Out1")))
        .isEqualTo(Map.of("In1", "speed", "Out1", "drag"));
  }

  @Test
  void aBusGivesTheNamesOfItsElements() {
    assertThat(
            labels(
                block("Inport", "In1", ""),
                block("Inport", "In2", "Port=2"),
                block("BusCreator", "b", "Inputs='left','right'"),
                block("BusSelector", "s", "OutputSignals=right"),
                block("Gain", "g", ""),
                block("Outport", "Out1", ""),
                block("Outport", "Out2", "Port=2"),
                wires("In1>b In2>b:2 b>s s>Out1 s>g g>Out2")))
        .isEqualTo(Map.of("In1", "left", "In2", "right", "Out1", "right"));
  }

  @Test
  void aPortThatItsAuthorNamedHasNoLabel() {
    assertThat(
            labels(
                block("Inport", "drag", ""),
                doubler("s", "speed", "drag2"),
                block("Outport", "Out1", ""),
                wires("drag>s"),
                wire("s>Out1", "drag")))
        .isEqualTo(Map.of("Out1", "drag"));
  }

  @Test
  void anotherPortsDefaultNameIsNoLabelInAnySpelling() {
    assertThat(
            labels(
                block("Inport", "In2", ""),
                doubler("s", "in1", "OUT_2"),
                block("Outport", "Out1", ""),
                wires("In2>s s>Out1")))
        .isEmpty();
  }
}
