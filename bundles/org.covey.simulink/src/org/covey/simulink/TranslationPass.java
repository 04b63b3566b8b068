package org.covey.simulink;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Setting;
import org.covey.simulink.block.BlockCatalogue;
import org.covey.simulink.block.TestPortBlocks;
import org.covey.simulink.chart.ChartTranslator;
import org.covey.simulink.chart.FunctionBlocks;
import org.covey.simulink.chart.GlobalFunctions;
import org.covey.simulink.code.BlockMap;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.ImportProblems;
import org.covey.simulink.code.ModelScript;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.BlockContext;
import org.covey.simulink.diagram.BlockWiring;
import org.covey.simulink.diagram.InnerSignals;
import org.covey.simulink.diagram.OutPort;
import org.covey.simulink.diagram.Rate;
import org.covey.simulink.diagram.SignalLabels;
import org.covey.simulink.diagram.SignalTypes;
import org.covey.simulink.diagram.Signals;
import org.covey.simulink.diagram.TestBoundary;
import org.covey.simulink.diagram.Timing;
import org.covey.simulink.diagram.TypePropagation;
import org.covey.simulink.file.FileNode;
import org.covey.simulink.file.ModelFile;
import org.covey.simulink.resolve.ResolvedModel;
import org.covey.simulink.resolve.TestPorts;
import org.covey.simulink.workspace.Workspace;

/**
 * Translates a whole model: it finds the wires, the sample times and the types, and then writes the
 * text.
 */
final class TranslationPass {
  private final ModelFile file;
  private final ResolvedModel model;
  private final ReplacedSignals context;
  private final SimulinkOptions options;

  private final ModelScript script = new ModelScript();
  private final ImportProblems findings;
  private final ChartTranslator charts = new ChartTranslator();
  private List<Block> chartBlocks = List.of();
  private Set<String> blockPaths = Set.of();
  private Map<String, String> labels = Map.of();
  private InnerSignals inner = new InnerSignals();

  TranslationPass(
      ResolvedModel model,
      ReplacedSignals context,
      SimulinkOptions options,
      ImportProblems findings) {
    this.file = model.file();
    this.model = model;
    this.context = context;
    this.findings = findings;
    this.options = options;
  }

  /** Those of the blocks that a stand-in could replace. */
  Set<String> blockPaths() {
    return blockPaths;
  }

  InnerSignals signals() {
    return inner;
  }

  Map<String, String> labels() {
    return labels;
  }

  BlockMap map() {
    return script.map();
  }

  String layout() {
    return charts.layout();
  }

  List<String> chartPaths() {
    return chartBlocks.stream().map(Block::path).toList();
  }

  /** The text is of no use if anything was refused. */
  String translate(String fileName) {
    return findings
        .attempt(
            "",
            () ->
                script.text(
                    "// Imported from "
                        + fileName.replaceAll("\\R", " ")
                        + ".\n\n"
                        + translate().periodLine()))
        .orElse("");
  }

  private Timing translate() {
    if (!file.shared().isEmpty()) {
      findings.check(
          "",
          () -> {
            throw Refusal.unsupported(
                "data that the Stateflow machine owns, such as "
                    + file.shared().get(0).get("name")
                    + ",");
          });
    }
    Workspace workspace = model.workspace(script);
    Block root = Block.root(file, workspace);
    blockPaths =
        root.walk()
            .skip(1)
            .filter(
                block ->
                    !block.is("Inport", "Outport", TestPorts.INPUT, TestPorts.OUTPUT)
                        && !block.type().endsWith("Port"))
            .map(Block::path)
            .collect(Collectors.toSet());
    chartBlocks = root.walk().filter(block -> block.is("Chart")).toList();
    chartBlocks.forEach(
        chart ->
            findings.check(
                chart.path(),
                () -> ChartTranslator.offerTypes(chart.chart().orElseThrow(), workspace)));
    Optional<Block> alone =
        options.chart().isEmpty()
            ? Optional.empty()
            : Optional.of(
                only(
                    chartBlocks,
                    options.chart(),
                    "chart; the charts are "
                        + chartPaths().stream()
                            .map(path -> "'" + path + "'")
                            .collect(Collectors.joining(", "))));
    BlockWiring wiring = new BlockWiring(root);
    Timing timing = timing(root, alone, wiring);
    TestBoundary boundary = new TestBoundary(script);
    checkConfigurations(root);
    SignalTypes types =
        TypePropagation.of(
            alone.orElse(root).walk().toList(),
            wiring,
            timing,
            translators(new ChartTranslator(), alone.isPresent(), context.types()));
    Signals signals =
        new Signals(
            script,
            findings,
            wiring,
            timing,
            types,
            boundary,
            translators(charts, alone.isPresent(), context.types()));
    inner = signals.inner();
    if (alone.isPresent()) {
      if (!options.watches().isEmpty()) {
        throw new Refusal(
            Setting.WATCH
                + " names a block, and "
                + Setting.CHART
                + " leaves the blocks out; give only one of them");
      }
      findings.check(
          alone.get().path(),
          () ->
              script.writingFor(
                  alone.get().path(),
                  () -> charts.translate(new BlockContext(alone.get(), signals), true)));
    } else {
      translateAll(root, signals);
      labels = SignalLabels.of(root, wiring, boundary);
    }
    signals.sites().top().target().finish();
    return timing;
  }

  /** The model's, and that of each model that it refers to. */
  private void checkConfigurations(Block root) {
    root.walk()
        .filter(block -> block.isRoot() || block.node().child(ModelFile.SETTINGS).isPresent())
        .forEach(
            block ->
                findings.check(
                    block.isRoot() ? "the configuration" : block.path(),
                    block.configuration()::requireSupported));
  }

  private void translateAll(Block root, Signals signals) {
    TestBoundary boundary = signals.boundary();
    boundary.reserveAll(root, signals.wiring());
    // Inputs are declared first, so that they keep the order of their ports.
    Stream.concat(
            root.children("Inport").stream(),
            TestBoundary.testPorts(root, TestPorts.INPUT).stream()
                .filter(port -> port.isOn(TestPorts.OF_SUBSYSTEM)))
        .forEach(port -> findings.check(port.path(), () -> signals.outputsOf(port)));
    signals.callees().initiators().start(root);
    root.children("Outport")
        .forEach(port -> findings.check(port.path(), () -> signals.outputsOf(port)));
    signals.translateAll(root);
    boundary.showTheRest(root);
    options
        .watches()
        .forEach(
            watch ->
                findings.check(
                    Setting.WATCH + " " + watch,
                    () ->
                        boundary.output(
                            "watch " + watch, watch, signals.at(watched(root, watch)))));
  }

  static Map<String, Function<BlockContext, List<Datum>>> translators(
      ChartTranslator charts, boolean isAlone, Map<FileNode, Datum> inputTypes) {
    Map<String, Function<BlockContext, List<Datum>>> translators =
        new HashMap<>(BlockCatalogue.blocks());
    translators.put("Chart", context -> charts.translate(context, isAlone));
    translators.put("MATLAB Function", FunctionBlocks::translate);
    translators.putAll(GlobalFunctions.blocks());
    translators.putAll(TestPortBlocks.blocks(inputTypes));
    return translators;
  }

  /** A chart alone steps at its own sample time, if it has one. */
  private Timing timing(Block root, Optional<Block> alone, BlockWiring wiring) {
    Optional<BigDecimal> given = stepIn(options).or(context::step);
    if (alone.isEmpty()) {
      return new Timing(root.walk().toList(), wiring, file.solver(), given, findings);
    }
    Optional<BigDecimal> own =
        Timing.own(alone.get()).filter(rate -> !rate.isContinuous()).map(Rate::period);
    // The rest of the model still tells the step, but nothing in it is refused.
    Timing whole =
        new Timing(root.walk().toList(), wiring, file.solver(), given, new ImportProblems());
    return new Timing(
        List.of(alone.get()),
        wiring,
        file.solver(),
        own.or(() -> Optional.of(whole.step())),
        findings);
  }

  static Optional<BigDecimal> stepIn(SimulinkOptions options) {
    return Optional.of(options.fixedStep())
        .filter(text -> !text.isEmpty())
        .map(TranslationPass::step);
  }

  private static BigDecimal step(String text) {
    Double seconds = Doubles.tryParse(text);
    if (seconds == null || !(seconds > 0)) {
      throw new Refusal(Setting.FIXED_STEP + " takes a number of seconds above 0, not " + text);
    }
    return Rate.seconds(seconds);
  }

  private static OutPort watched(Block root, String watch) {
    int colon = watch.lastIndexOf(':');
    Integer port = colon < 0 ? null : Ints.tryParse(watch.substring(colon + 1));
    if (port == null || port < 1) {
      throw new Refusal("write BLOCK:PORT, with the port counted from 1");
    }
    return new OutPort(
        only(
            root.walk().skip(1).toList(),
            watch.substring(0, colon),
            "block; give its path from the top"),
        port - 1);
  }

  /** By its path, or else by a name that only it has. */
  private static Block only(List<Block> blocks, String wanted, String kind) {
    String name = wanted.replaceAll("\\s+", " ").strip();
    List<Block> byPath = blocks.stream().filter(block -> block.path().equals(name)).toList();
    List<Block> found =
        byPath.isEmpty()
            ? blocks.stream().filter(block -> block.name().equals(name)).toList()
            : byPath;
    if (found.size() != 1) {
      throw new Refusal("'" + wanted + "' names no single " + kind);
    }
    return found.get(0);
  }
}
