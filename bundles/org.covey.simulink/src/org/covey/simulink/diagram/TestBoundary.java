package org.covey.simulink.diagram;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.language.syntax.Spelling;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kind;
import org.covey.simulink.code.KindCast;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.ModelScript;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.SlTerm;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.file.FileNode;
import org.covey.simulink.resolve.TestPorts;
import org.covey.simulink.workspace.Workspace;

/** The test's inputs and outputs. Their names are reserved first, so they keep their spelling. */
public final class TestBoundary {
  private final ModelScript script;
  private final Map<String, String> reserved = new HashMap<>();
  private final Map<OutPort, Block> direct = new HashMap<>();
  private final Map<Block, Datum> stores = new HashMap<>();
  private final Map<Block, Datum> shownLater = new HashMap<>();
  private final Map<Block, List<String>> busElements = new HashMap<>();
  private boolean showsCharts = true;

  public TestBoundary(ModelScript script) {
    this.script = script;
  }

  public void reserve(String key, String name) {
    reserved.put(key, script.namer().exact(name));
  }

  public String reserved(String key) {
    return Objects.requireNonNull(reserved.get(key));
  }

  /** Keeps the names that a Bus Creator has given, which may label the inputs that feed it. */
  public void noteElements(Block creator, Collection<String> names) {
    busElements.put(creator, List.copyOf(names));
  }

  List<String> elementsOf(Block creator) {
    return busElements.getOrDefault(creator, List.of());
  }

  /** Reserves the names of the root ports and of the other sources that a test drives. */
  public void reserveAll(Block root, BlockWiring wiring) {
    root.children("Inport").forEach(port -> reserve(new OutPort(port, 0).key(), port.name()));
    for (Block port : testPorts(root, TestPorts.INPUT, TestPorts.OUTPUT)) {
      if (!port.isOn(TestPorts.OF_VIEWER)) {
        reserve(new OutPort(port, 0).key(), port.text(TestPorts.COLUMN));
      }
      showsCharts &= !(port.is(TestPorts.OUTPUT) && port.isOn(TestPorts.OF_SUBSYSTEM));
    }
    Map<OutPort, String> sources = new LinkedHashMap<>();
    root.walk()
        .forEach(
            block -> {
              List<String> names = sourceNames(block);
              for (int i = 0; i < names.size(); i++) {
                sources.put(new OutPort(block, i), names.get(i));
              }
            });
    sources.forEach(
        (port, name) -> {
          boolean isUnique =
              Collections.frequency(sources.values(), name) == 1 && !reserved.containsValue(name);
          String label = wiring.nameOf(port);
          reserve(
              port.key(),
              isUnique ? name : label.isEmpty() ? port.block().path() + "/" + name : label);
        });
    for (Block outport : root.children("Outport")) {
      showsCharts = false;
      reserve(outport.path(), outport.name());
      wiring
          .driver(outport, 0)
          .filter(port -> port.block().is("Chart"))
          .filter(
              port ->
                  BlockWiring.outport(port)
                      .map(Block::name)
                      .orElse(outport.name())
                      .equals(outport.name()))
          .ifPresent(port -> direct.putIfAbsent(port, outport));
    }
    root.walk().filter(block -> showsCharts && block.is("Chart")).forEach(this::reserveOutputs);
  }

  /** Those for a subsystem's own ports come first. */
  public static List<Block> testPorts(Block root, String... types) {
    return root.walk()
        .filter(block -> block.is(types))
        .sorted(Comparator.comparing(block -> !block.isOn(TestPorts.OF_SUBSYSTEM)))
        .toList();
  }

  /** For an output that may stand in a function, whose callers must run first. */
  public void showLater(Block port, Datum value) {
    shownLater.put(port, value);
  }

  public void showTheRest(Block root) {
    for (Block port : testPorts(root, TestPorts.OUTPUT)) {
      String column = port.text(TestPorts.COLUMN);
      String name = script.namer().isFree(column) ? column : column + " shown";
      Optional.ofNullable(shownLater.get(port))
          .ifPresent(value -> output(new OutPort(port, 0).key(), name, value));
    }
  }

  public void reserveOutputs(Block chart) {
    chart.children("Outport").forEach(port -> reserve(outputKey(chart, port.name()), port.name()));
  }

  private static String outputKey(Block chart, String name) {
    return "output " + chart.path() + " " + name;
  }

  /** The signals of a block that a test drives. */
  public static List<String> sourceNames(Block block) {
    if (block.is("Signal Builder")) {
      return block.children("Outport").stream().map(Block::name).toList();
    } else if (block.is("Signal Editor")) {
      return editedSignals(block);
    }
    return block.is("ManualSwitch", "Manual Switch") ? List.of(block.name()) : List.of();
  }

  /** By their lines' labels, else their names in the scenario. */
  private static List<String> editedSignals(Block editor) {
    FileNode node = editor.node();
    int stated =
        Stream.concat(
                node.child("PortCounts").stream().flatMap(counts -> counts.numbers("out").stream()),
                node.numbers("Ports").stream().skip(1))
            .findFirst()
            .orElse(0.0)
            .intValue();
    List<String> names = new ArrayList<>();
    for (int i = 0;
        i < Math.min(stated, Short.MAX_VALUE) || !new OutPort(editor, i).signalName().isEmpty();
        i++) {
      OutPort port = new OutPort(editor, i);
      names.add(
          Stream.of(port.signalName(), port.property("PropagatedSignals"))
              .filter(name -> !name.isEmpty())
              .findFirst()
              .orElse(editor.name() + " " + (i + 1)));
    }
    return names;
  }

  private String nameOf(String key, String leaf, String whole) {
    String name = reserved.computeIfAbsent(key, unused -> script.namer().exact(whole));
    return leaf.isEmpty() ? name : script.namer().exact(name + leaf);
  }

  /** Declares an input of the datum's type and size, within a range if there is one. */
  public Datum input(String key, String name, Datum type, Optional<Tensor> range) {
    return type.mapLeaves(
        "",
        (leaf, like) -> {
          // A test gives a fixed-point input as the number that it stands for.
          Tensor shown = like.kind() instanceof Kind.Fixed ? like.map(KindCast::number) : like;
          String own = nameOf(key, leaf, name);
          script
              .ports()
              .add(
                  "input "
                      + Spelling.quote(own)
                      + ": "
                      + shown.typeText()
                      + range.map(r -> rangeText(shown.kind(), r)).orElse(""));
          Tensor input = shown.in(own, SlTerm.Nature.NAMED);
          return shown.equals(like) ? input : input.map(x -> KindCast.NEAREST.to(like.kind(), x));
        });
  }

  private static String rangeText(Kind kind, Tensor range) {
    if (!kind.isInteger() && !kind.isFloat()) {
      return "";
    }
    double least = kind.storage().decode(kind.storage().min());
    double greatest = kind.storage().decode(kind.storage().max());
    SlTerm low =
        new KindCast(KindCast.Rounding.UP, true)
            .to(
                kind.isFloat() ? Kinds.DOUBLE : kind,
                SlTerm.real(Math.max(least, range.get(0).number())));
    SlTerm high =
        new KindCast(KindCast.Rounding.DOWN, true)
            .to(low.kind(), SlTerm.real(Math.min(greatest, range.get(1).number())));
    return " in " + low.brief().text() + ".." + high.brief().text();
  }

  /** The range between two bounds as a dialog has them; empty if it has neither. */
  public static Optional<Tensor> range(String low, String high, Workspace workspace) {
    List<SlTerm> bounds =
        List.of(
            bound(low, Double.NEGATIVE_INFINITY, workspace),
            bound(high, Double.POSITIVE_INFINITY, workspace));
    return Optional.of(Tensor.column(bounds))
        .filter(range -> bounds.stream().anyMatch(b -> Double.isFinite(b.number())));
  }

  private static SlTerm bound(String written, double absent, Workspace workspace) {
    Tensor value = workspace.evaluate(written.isBlank() ? "[]" : written).tensor();
    return SlTerm.real(value.size() == 0 ? absent : value.scalar().number());
  }

  /**
   * Declares a chart's output. It is the test's too if a root outport of its name shows it, or
   * there are none.
   */
  public Datum chartOutput(OutPort port, String name, Datum initial) {
    Optional<Block> outport = Optional.ofNullable(direct.get(port));
    if ((!showsCharts && outport.isEmpty())
        || initial.leaves().stream().anyMatch(leaf -> leaf.kind() instanceof Kind.Fixed)) {
      direct.remove(port);
      Datum variable = script.variable(name, initial);
      if (showsCharts) {
        output(outputKey(port.block(), name), name, variable);
      }
      return variable;
    }
    String key = outport.map(Block::path).orElse(outputKey(port.block(), name));
    return initial.mapLeaves(
        "",
        (leaf, value) ->
            ModelScript.declare("output", nameOf(key, leaf, name), value, script.ports()));
  }

  public boolean isDeclaredByChart(Block outport) {
    return direct.containsValue(outport);
  }

  /** Shows a signal as an output. */
  public void output(String key, String name, Datum value) {
    value.mapLeaves(
        "",
        (leaf, signal) -> {
          Tensor shown =
              signal.kind() instanceof Kind.Fixed ? signal.map(KindCast::number) : signal;
          String own = nameOf(key, leaf, name);
          for (int i = 0; i < shown.size(); i++) {
            String column = shown.size() == 1 ? own : script.namer().exact(own + "[" + i + "]");
            script.addLine(
                "output block "
                    + Spelling.quote(column)
                    + ": "
                    + shown.kind().text()
                    + " = "
                    + shown.get(i).brief().text());
          }
          return signal;
        });
  }

  /** The variable of the data store with this name that the block sees. */
  public Datum store(Block user, String name, Function<Block, Datum> initial) {
    Block memory =
        BlockWiring.nearest(user, "DataStoreMemory", "DataStoreName", name)
            .orElseThrow(() -> new Refusal("no Data Store Memory block defines " + name));
    if (!stores.containsKey(memory)) {
      stores.put(memory, script.variable(name, initial.apply(memory)));
    }
    return Objects.requireNonNull(stores.get(memory));
  }
}
