package org.covey.simulink.diagram;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.covey.simulink.code.BlockMap;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.ImportProblems;
import org.covey.simulink.code.ModelScript;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.SlTerm;
import org.covey.simulink.code.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * Translates each block when its output is first asked for, which puts charts and tasks in the
 * order of the data flow. An expression that only one block reads is written into that block's.
 */
public final class Signals {
  /** Stands for the output of something that was refused. */
  public static final Datum REFUSED = new Datum.Text("refused");

  private static final int LONGEST_INLINED = 70;

  /** A call may come back to a wire that is waiting for the caller, and that is no loop. */
  private static final int MOST_RETURNS = 3;

  /** What makes these the signals of one partition of a For Each subsystem. */
  private record Copy(Signals outer, Block system, int partition) {}

  private final ModelScript script;
  private final ImportProblems findings;
  private final BlockWiring wiring;
  private final Timing timing;
  private final SignalTypes types;
  private final Map<String, Function<BlockContext, List<Datum>>> translators;
  private final CodeSites sites;
  private final Callees callees = new Callees(this);
  private final HiddenTransitions transitions = new HiddenTransitions(this);
  private final TestBoundary boundary;
  private final Map<Block, Optional<List<Datum>>> outputs = new HashMap<>();
  private final Map<Block, List<Datum>> early = new HashMap<>();
  private final Map<OutPort, Datum> subsystemOutputs = new HashMap<>();
  private final Multiset<Block> underWay = HashMultiset.create();
  private final InnerSignals inner = new InnerSignals();
  private @Nullable Copy copy;
  private boolean isProbing;

  public Signals(
      ModelScript script,
      ImportProblems findings,
      BlockWiring wiring,
      Timing timing,
      SignalTypes types,
      TestBoundary boundary,
      Map<String, Function<BlockContext, List<Datum>>> translators) {
    this.script = script;
    this.findings = findings;
    this.wiring = wiring;
    this.timing = timing;
    this.types = types;
    this.boundary = boundary;
    this.translators = translators;
    sites = new CodeSites(this, CodeSite.of(new CodeSite.Target(script, false)));
  }

  /** For a look at one block, which reads placeholders and whose code is thrown away. */
  static Signals probing(
      BlockWiring wiring,
      Timing timing,
      SignalTypes types,
      Map<String, Function<BlockContext, List<Datum>>> translators) {
    ModelScript scratch = new ModelScript();
    Signals signals =
        new Signals(
            scratch,
            new ImportProblems(),
            wiring,
            timing,
            types,
            new TestBoundary(scratch),
            translators);
    signals.isProbing = true;
    return signals;
  }

  /**
   * Whether only types are being found. A translator then sees no other block, and no subsystem's
   * condition.
   */
  public boolean isProbing() {
    return isProbing;
  }

  /** The signals of one copy of a For Each subsystem, which shares all outside it with these. */
  Signals copyFor(Block system, int partition) {
    Signals copied = new Signals(script, findings, wiring, timing, types, boundary, translators);
    copied.copy = new Copy(this, system, partition);
    return copied;
  }

  /** Counted from 0. */
  public int partition() {
    return copy == null ? 0 : copy.partition();
  }

  /** Those that the block belongs to, if it is outside this copy. */
  Optional<Signals> outerFor(Block block) {
    return Optional.ofNullable(copy).filter(own -> !block.isInside(own.system())).map(Copy::outer);
  }

  public InnerSignals inner() {
    return copy == null ? inner : copy.outer().inner();
  }

  public ModelScript script() {
    return script;
  }

  public ImportProblems findings() {
    return findings;
  }

  public BlockWiring wiring() {
    return wiring;
  }

  public Timing timing() {
    return timing;
  }

  public SignalTypes types() {
    return types;
  }

  public CodeSites sites() {
    return sites;
  }

  public Callees callees() {
    return callees;
  }

  public TestBoundary boundary() {
    return boundary;
  }

  /** Translates every block in the system, so that none is passed over unchecked. */
  public void translateAll(Block system) {
    // Simulink runs a system's data store reads before the blocks that depend on signals.
    system.children("DataStoreRead").forEach(this::translate);
    for (Block block : system.children()) {
      if (!block.is("SubSystem")) {
        translate(block);
        callees.initiators().runCallsOf(block);
      } else if (wiring.calls().isRoutine(block) || ForEachCopies.isOne(block)) {
        findings.check(block.path(), () -> outputsOf(block));
      } else {
        findings.check(block.path(), () -> sites.inside(block));
        translateAll(block);
      }
    }
  }

  void translate(Block block) {
    if (!wiring.calls().carries(block)) {
      findings.check(block.path(), () -> outputsOf(block));
    }
  }

  /** A chart's outputs, which the subsystems that it calls may read while it runs. */
  public void publish(Block chart, List<Datum> variables) {
    early.put(chart, variables);
  }

  boolean isUnderWay(Block block) {
    return underWay.contains(block);
  }

  public List<Datum> outputsOf(Block block) {
    if (outerFor(block).isPresent()) {
      return outerFor(block).get().outputsOf(block);
    } else if (!isProbing && wiring.calls().isRoutine(block)) {
      if (block.is("SubSystem")) {
        return callees.outputsOf(block);
      }
      callees.initiators().runCallersOf(block);
    }
    if (!outputs.containsKey(block)) {
      if (underWay.count(block) > (isWire(block) ? MOST_RETURNS : 0)) {
        List<Datum> live = early.get(block);
        if (live != null && callees.isCalling(block)) {
          return live;
        }
        throw new Refusal(
            "it is in an algebraic loop with " + block.path() + "; put a Unit Delay in the loop");
      }
      underWay.add(block);
      outputs.put(
          block,
          findings.attempt(
              block.path(), () -> script.writingFor(block.path(), () -> compute(block))));
      underWay.remove(block);
    }
    return outputs.getOrDefault(block, Optional.empty()).orElseThrow(Refusal::alreadyReported);
  }

  private boolean isWire(Block block) {
    return block.is("From", "Inport", "InportShadow", "Mux", "Demux", "BusCreator", "BusSelector")
        || (block.is("Outport")
            && !block.parent().isRoot()
            && !BlockWiring.isConditional(block.parent()))
        || (block.is("Merge") && wiring.calls().mergesCalls(block));
  }

  private List<Datum> compute(Block block) {
    if (block.is("SubSystem")) {
      return ForEachCopies.outputsOf(block, this);
    }
    Function<BlockContext, List<Datum>> translator = translators.get(block.type());
    if (translator == null) {
      throw Refusal.unsupported(
          block.type().startsWith("a link") ? block.type() : "the block type " + block.type());
    }
    block.requireKnownParameters();
    BlockContext context = new BlockContext(block, this);
    context.declaredType();
    List<Datum> results = new ArrayList<>(translator.apply(context));
    for (int i = 0; i < results.size() && !isProbing; i++) {
      results.set(
          i, shared(new OutPort(block, i), context.sampled(results.get(i)), context.site()));
    }
    return results;
  }

  private Datum shared(OutPort port, Datum value, CodeSite site) {
    String label = wiring.nameOf(port);
    List<Block> readers = wiring.readers(port);
    boolean isLong =
        value.leaves().stream()
            .flatMap(leaf -> leaf.items().stream())
            .anyMatch(item -> BlockMap.printedLength(item) > LONGEST_INLINED);
    boolean isPassedOn =
        port.block().is("Outport")
            || (readers.size() == 1
                && !readers.get(0).is("Scope", "Display", "Terminator", "ToWorkspace"));
    Datum shared =
        isPassedOn && !isLong && label.isEmpty()
            ? value.mapLeaves("", (leaf, tensor) -> tensor.map(script::passedOn))
            : site.name(label.isEmpty() ? hintFor(port) : label, value);
    inner().note(port, label, shared, site, copy != null);
    return shared;
  }

  private static String hintFor(OutPort port) {
    return port.block().is("SubSystem")
        ? BlockWiring.outport(port).map(Block::name).orElse("")
        : port.block().name();
  }

  public Datum at(OutPort port) {
    Block block = port.block();
    if (isProbing) {
      return types.now(port);
    } else if (outerFor(block).isPresent()) {
      return outerFor(block).get().at(port);
    } else if (!block.is("SubSystem")
        || wiring.calls().isRoutine(block)
        || ForEachCopies.isOne(block)) {
      return pick(outputsOf(block), port);
    }
    Datum value = subsystemOutputs.get(port);
    if (value == null) {
      Block outport =
          BlockWiring.outport(port)
              .orElseThrow(
                  () -> new Refusal(block.path() + " has no output " + (port.index() + 1)));
      value = shared(port, outputsOf(outport).get(0), sites.inside(block.parent()));
      subsystemOutputs.put(port, value);
    }
    return value;
  }

  private static Datum pick(List<Datum> values, OutPort port) {
    if (port.index() < 0 || port.index() >= values.size()) {
      throw Refusal.unsupported(
          (port.index() < 0 ? "the state port" : "output " + (port.index() + 1))
              + " of "
              + port.block().path());
    }
    if (values.get(port.index()).equals(REFUSED)) {
      throw Refusal.alreadyReported();
    }
    return values.get(port.index());
  }

  /** An input that nothing drives is zero. */
  public Datum input(Block block, String input) {
    Optional<OutPort> driver = wiring.driver(block, input);
    if (driver.isEmpty()) {
      findings.warnOfDeadCode(
          block.path(), "its input " + input + " is not connected, so it stays 0");
    }
    return driver
        .map(port -> isProbing ? at(port) : transitions.read(port, block))
        .orElse(Tensor.of(SlTerm.real(0).as(SlTerm.Nature.LOOSE)));
  }

  public Tensor control(Block block, String input) {
    return input(block, input).tensor();
  }
}
