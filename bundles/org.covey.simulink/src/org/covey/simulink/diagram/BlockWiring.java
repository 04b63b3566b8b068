package org.covey.simulink.diagram;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import com.google.common.primitives.Ints;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.file.FileNode;
import org.covey.simulink.file.LineEnd;

/**
 * Which output drives which input. An input is a number from 1, or a word such as {@code enable}.
 */
public final class BlockWiring {
  private final Block root;
  private final Supplier<CallWiring> calls;
  private final Map<Block, Map<String, OutPort>> drivers = new HashMap<>();
  private final ListMultimap<OutPort, Block> readers = ArrayListMultimap.create();
  private final ListMultimap<Block, OutPort> outputs = ArrayListMultimap.create();
  private final Map<OutPort, String> names = new HashMap<>();
  private final ListMultimap<String, Block> gotos = ArrayListMultimap.create();

  public BlockWiring(Block root) {
    this.root = root;
    calls = Suppliers.memoize(() -> new CallWiring(root, this));
    root.walk().filter(block -> block.is("SubSystem")).forEach(this::connect);
    root.walk()
        .filter(block -> block.is("Goto"))
        .forEach(block -> gotos.put(block.text("GotoTag", "A"), block));
  }

  public CallWiring calls() {
    return calls.get();
  }

  private void connect(Block system) {
    Map<String, Block> blocks = new HashMap<>();
    for (Block block : system.children()) {
      blocks.put("#" + block.node().get("SID"), block);
      blocks.put(block.node().get("Name"), block);
    }
    for (FileNode line : system.system().map(node -> node.children("Line")).orElse(List.of())) {
      End source = End.of(line, "Src", blocks);
      if (source.block().isPresent()) {
        // A state port has no number, and no block gives output -1.
        OutPort port =
            new OutPort(
                source.block().get(),
                Objects.requireNonNullElse(Ints.tryParse(source.port()), 0) - 1);
        names.put(port, line.get("Name"));
        outputs.put(port.block(), port);
        line.walk()
            .map(branch -> End.of(branch, "Dst", blocks))
            .forEach(
                end ->
                    end.block()
                        .ifPresent(
                            block -> {
                              drivers
                                  .computeIfAbsent(block, key -> new HashMap<>())
                                  .put(end.port(), port);
                              readers.put(port, block);
                            }));
      }
    }
  }

  private record End(Optional<Block> block, String port) {
    static End of(FileNode line, String side, Map<String, Block> blocks) {
      LineEnd end = LineEnd.of(line, side);
      return new End(Optional.ofNullable(blocks.get(end.block())), end.port());
    }
  }

  public Optional<OutPort> driver(Block block, String input) {
    return Optional.ofNullable(drivers.getOrDefault(block, Map.of()).get(input));
  }

  public Optional<OutPort> driver(Block block, int input) {
    return driver(block, Integer.toString(input + 1));
  }

  public List<OutPort> drivers(Block block) {
    return List.copyOf(new TreeMap<>(drivers.getOrDefault(block, Map.of())).values());
  }

  /** What drives it, also through a tag or a subsystem's port. */
  List<OutPort> sources(Block block) {
    return block.is("From", "Inport", "InportShadow") ? dataSources(block) : drivers(block);
  }

  /** Those of its sources that carry data, in the order of its ports. */
  List<OutPort> dataSources(Block block) {
    if (block.is("From")) {
      return findGoto(block).flatMap(tag -> driver(tag, 0)).stream().toList();
    } else if (block.is("Inport", "InportShadow")) {
      return behind(new OutPort(block, 0)).stream().toList();
    }
    return drivers.getOrDefault(block, Map.of()).keySet().stream()
        .map(Ints::tryParse)
        .filter(Objects::nonNull)
        .sorted()
        .filter(number -> block.isDataInput(number - 1))
        .flatMap(number -> driver(block, number - 1).stream())
        .toList();
  }

  /** Those that have a line; an Outport block stands for its subsystem's. */
  Collection<OutPort> outputs(Block block) {
    return block.is("Outport") ? List.of(new OutPort(block, 0)) : outputs.get(block);
  }

  /** The port itself or, for a subsystem's, that of the Outport block inside. */
  OutPort maker(OutPort port) {
    return port.block().is("SubSystem") ? behind(port).orElse(port) : port;
  }

  /** Each after its sources, as far as loops allow. */
  List<Block> sourcesFirst(List<Block> blocks) {
    Set<Block> wanted = new HashSet<>(blocks);
    return Streams.stream(
            Traverser.<Block>forGraph(
                    block -> sources(block).stream().map(port -> maker(port).block()).toList())
                .depthFirstPostOrder(blocks))
        .filter(wanted::contains)
        .toList();
  }

  public List<Block> readers(OutPort port) {
    return readers.get(port);
  }

  /** The reader's numbered inputs that the port drives, counted from 0. */
  List<Integer> inputsFedBy(OutPort port, Block reader) {
    return drivers.getOrDefault(reader, Map.of()).entrySet().stream()
        .filter(input -> input.getValue().equals(port))
        .map(input -> Ints.tryParse(input.getKey()))
        .filter(number -> number != null && number > 0)
        .map(number -> number - 1)
        .sorted()
        .toList();
  }

  /** The label on its line, or empty. */
  public String nameOf(OutPort port) {
    String label = names.getOrDefault(port, "");
    return (label.isEmpty() ? port.signalName() : label).replaceAll("^<|>$", "");
  }

  /** Whether the subsystem runs only under a condition, or in a loop. */
  public static boolean isConditional(Block system) {
    return system.children().stream()
        .anyMatch(
            child ->
                child.is(
                    "EnablePort",
                    "TriggerPort",
                    "ActionPort",
                    "ForIterator",
                    "WhileIterator",
                    "ForEach",
                    "EventListener"));
  }

  public static Optional<Block> outport(OutPort port) {
    return port.block().children("Outport").stream()
        .filter(block -> block.portNumber() == port.index() + 1)
        .findFirst();
  }

  /** The port one step further up a connection that computes nothing. */
  public Optional<OutPort> behind(OutPort port) {
    Block block = port.block();
    if (block.is("SubSystem")) {
      return outport(port).map(inner -> new OutPort(inner, 0));
    } else if (block.is("Outport")) {
      return isConditional(block.parent()) ? Optional.empty() : driver(block, 0);
    } else if (block.is("Inport", "InportShadow") && !block.parent().equals(root)) {
      return driver(block.parent(), block.portNumber() - 1);
    } else if (block.is(Block.PASSED_THROUGH)) {
      return driver(block, port.index());
    }
    return block.is("From") ? driver(gotoOf(block), 0) : Optional.empty();
  }

  /** Where a signal is really made. */
  public OutPort origin(OutPort port) {
    Set<OutPort> seen = new HashSet<>();
    OutPort current = port;
    for (Optional<OutPort> next = behind(current);
        next.isPresent() && seen.add(current);
        next = behind(current)) {
      current = next.get();
    }
    return current;
  }

  public Block gotoOf(Block from) {
    return findGoto(from)
        .orElseThrow(
            () ->
                new Refusal(
                    "no Goto block with the tag " + from.text("GotoTag") + " is visible here"));
  }

  private Optional<Block> findGoto(Block from) {
    String tag = from.text("GotoTag", "A");
    List<Block> all = gotos.get(tag);
    Optional<Block> found =
        all.stream().filter(block -> block.parent().equals(from.parent())).findFirst();
    return found
        .or(
            () ->
                all.stream()
                    .filter(
                        block ->
                            block.text("TagVisibility", "local").equals("scoped")
                                && scopeOf(block, tag).equals(scopeOf(from, tag)))
                    .findFirst())
        .or(
            () ->
                all.stream()
                    .filter(block -> block.text("TagVisibility", "local").equals("global"))
                    .findFirst());
  }

  private static Optional<Block> scopeOf(Block user, String tag) {
    return nearest(user, "GotoTagVisibility", "GotoTag", tag);
  }

  /**
   * The block of a type with a parameter's value, in the user's system or the nearest around it.
   */
  public static Optional<Block> nearest(Block user, String type, String parameter, String value) {
    if (user.isRoot()) {
      return Optional.empty();
    }
    return user.parent().children(type).stream()
        .filter(block -> block.text(parameter, "A").equals(value))
        .findFirst()
        .or(() -> nearest(user.parent(), type, parameter, value));
  }
}
