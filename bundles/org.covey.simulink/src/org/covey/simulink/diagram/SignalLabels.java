package org.covey.simulink.diagram;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.simulink.resolve.TestPorts;

/**
 * Finds telling names for the test's columns that have only Simulink's default, such as {@code
 * In1}: the nearest name along the signal's way into the model, or out of it.
 */
public final class SignalLabels {
  private static final Pattern DEFAULT_NAME =
      Pattern.compile("((?i:(in|out)(put|port)?|signal)|[uy])[ _]?\\d*");

  /** What leaves these is the signal that entered. */
  private static final String[] PASSING = {
    "DataTypeConversion",
    "SignalConversion",
    "SignalSpecification",
    "RateTransition",
    "ZeroOrderHold",
    Block.PASSED_THROUGH
  };

  /** Also ends a ring of such blocks. */
  private static final int MOST_BLOCKS = 100;

  private final BlockWiring wiring;
  private final TestBoundary boundary;
  private int blocksLeft;

  private SignalLabels(BlockWiring wiring, TestBoundary boundary) {
    this.wiring = wiring;
    this.boundary = boundary;
  }

  /** By the columns' names, once the model is translated. Two may have the same label. */
  public static Map<String, String> of(Block root, BlockWiring wiring, TestBoundary boundary) {
    SignalLabels search = new SignalLabels(wiring, boundary);
    Map<String, String> labels = new LinkedHashMap<>();
    Stream.of(
            root.children("Inport"),
            root.children("Outport"),
            TestBoundary.testPorts(root, TestPorts.INPUT, TestPorts.OUTPUT))
        .flatMap(List::stream)
        .filter(port -> !port.isOn(TestPorts.OF_VIEWER))
        .forEach(
            port -> {
              String column =
                  boundary.reserved(port.is("Outport") ? port.path() : new OutPort(port, 0).key());
              if (telling(column).isEmpty()) {
                search.labelOf(port).ifPresent(label -> labels.put(column, label));
              }
            });
    return labels;
  }

  private Optional<String> labelOf(Block port) {
    blocksLeft = MOST_BLOCKS;
    return port.is("Inport", TestPorts.INPUT) ? ahead(new OutPort(port, 0)) : behind(port, 0);
  }

  private static Optional<String> telling(String name) {
    return Optional.of(name.replaceAll("\\s+", " ").strip())
        .filter(plain -> !plain.isEmpty() && !DEFAULT_NAME.matcher(plain).matches());
  }

  private Optional<String> ahead(OutPort port) {
    return telling(wiring.nameOf(port))
        .or(
            () ->
                wiring.readers(port).stream()
                    .flatMap(
                        reader ->
                            wiring.inputsFedBy(port, reader).stream()
                                .flatMap(input -> inside(reader, input).stream()))
                    .findFirst());
  }

  /** What a block calls the signal at one of its inputs. */
  private Optional<String> inside(Block reader, int input) {
    if (--blocksLeft < 0) {
      return Optional.empty();
    } else if (reader.is(PASSING)) {
      return ahead(new OutPort(reader, input));
    } else if (reader.is("Goto")) {
      return tagOf(reader);
    } else if (reader.is("BusCreator")) {
      return boundary.elementsOf(reader).stream()
          .skip(input)
          .findFirst()
          .flatMap(SignalLabels::telling);
    }
    return reader.children().stream()
        .filter(inner -> inner.is("Inport") && inner.portNumber() == input + 1)
        .findFirst()
        .flatMap(inner -> telling(inner.name()).or(() -> ahead(new OutPort(inner, 0))));
  }

  private Optional<String> behind(Block block, int input) {
    return wiring
        .driver(block, input)
        .filter(any -> --blocksLeft >= 0)
        .flatMap(port -> telling(wiring.nameOf(port)).or(() -> givenBy(port)));
  }

  /** What a block calls the signal at one of its outputs. */
  private Optional<String> givenBy(OutPort port) {
    Block block = port.block();
    if (block.is(PASSING)) {
      return behind(block, port.index());
    } else if (block.is("From")) {
      return tagOf(block);
    } else if (block.is("BusSelector") && !block.isOn("OutputAsBus")) {
      return Splitter.on(',')
          .splitToStream(block.text("OutputSignals"))
          .skip(port.index())
          .findFirst()
          .flatMap(SignalLabels::telling);
    }
    return BlockWiring.outport(port)
        .flatMap(inner -> telling(inner.name()).or(() -> behind(inner, 0)));
  }

  private static Optional<String> tagOf(Block block) {
    // A referenced model's tags are numbered, to keep its instances apart.
    return telling(block.text("GotoTag", "A").replaceFirst("( in model \\d+)+$", ""))
        .filter(tag -> tag.length() > 1);
  }
}
