package org.covey.simulink.block;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.covey.simulink.action.ActionWriter;
import org.covey.simulink.code.BusArrays;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.KindCast;
import org.covey.simulink.code.LineBuffer;
import org.covey.simulink.code.NumericRules;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.SlTerm;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.BlockContext;
import org.covey.simulink.diagram.BlockWiring;
import org.covey.simulink.diagram.DataStores;
import org.covey.simulink.diagram.OutPort;

/** Blocks that gather, split and carry signals. */
final class RoutingBlocks {
  private RoutingBlocks() {}

  static void addTo(BlockCatalogue catalogue) {
    catalogue.one(
        "From",
        context ->
            context.signals().input(context.signals().wiring().gotoOf(context.block()), "1"));
    catalogue.one("SignalConversion", context -> context.datum(0));
    catalogue.one("SignalSpecification", RoutingBlocks::specified);
    catalogue.one("ZeroOrderHold", context -> context.datum(0));
    catalogue.one("Mux", RoutingBlocks::multiplexed);
    catalogue.one("Concatenate", RoutingBlocks::concatenated);
    catalogue.many("Demux", RoutingBlocks::split);
    catalogue.one("BusAssignment", RoutingBlocks::assigned);
    catalogue.many(
        Block.PASSED_THROUGH,
        context ->
            IntStream.range(
                    0, Math.max(1, context.signals().wiring().drivers(context.block()).size()))
                .mapToObj(context::datum)
                .toList());
    catalogue.one("BusCreator", RoutingBlocks::bus);
    catalogue.many("BusSelector", RoutingBlocks::fields);
    catalogue.one(
        "DataStoreRead", context -> context.site().copy(context.block().name(), store(context)));
    catalogue.many("DataStoreWrite", RoutingBlocks::write);
  }

  private static Datum specified(BlockContext context) {
    PortBlocks.expectStated(context, context, 0);
    return context.datum(0);
  }

  /** An entry for each port: a number of ports, their widths, or their names. */
  private static List<String> widthsOrNames(BlockContext context, String parameter) {
    String written = context.block().text(parameter);
    if (written.matches("'?[A-Za-z][^\\[(]*,.*")) {
      return List.of(written.replace("'", "").split("\\s*,\\s*"));
    }
    Tensor value = context.parameter(parameter);
    return value.size() == 1
        ? Collections.nCopies(context.count(parameter), "-1")
        : value.items().stream().map(x -> Integer.toString(x.wholeNumber())).toList();
  }

  private static Datum joined(BlockContext context, int count) {
    return Tensor.column(
        alike(
            IntStream.range(0, count)
                .mapToObj(context::datum)
                .flatMap(input -> input.leaves().stream())
                .flatMap(leaf -> leaf.items().stream())
                .toList()));
  }

  private static Datum multiplexed(BlockContext context) {
    List<Integer> widths = widths(context, "Inputs");
    IntStream.range(0, widths.size())
        .filter(i -> widths.get(i) > 0)
        .forEach(i -> context.expectSize(i, widths.get(i), 1));
    return joined(context, widths.size());
  }

  /** An open one is -1. */
  private static List<Integer> widths(BlockContext context, String parameter) {
    return widthsOrNames(context, parameter).stream()
        .map(w -> w.matches("-?\\d+") ? Integer.parseInt(w) : -1)
        .toList();
  }

  /** In the mode for vectors, rows stay a row. */
  private static Datum concatenated(BlockContext context) {
    if (context.datum(0) instanceof Datum.Struct) {
      return BusArrays.of(
          IntStream.range(0, context.count("NumInputs"))
              .mapToObj(context::datum)
              .flatMap(part -> BusArrays.elements(part).stream())
              .toList(),
          !context.block().text("Mode").equals("Vector")
              && context.count("ConcatenateDimension") == 2);
    }
    List<Tensor> parts = context.inputs(context.count("NumInputs"));
    if (context.block().text("Mode").equals("Vector")) {
      Tensor all = joined(context, parts.size()).tensor();
      return parts.stream().anyMatch(part -> part.columns() > 1) ? all.transposed() : all;
    }
    int dimension = context.count("ConcatenateDimension");
    List<Tensor> turned =
        parts.stream().map(part -> dimension == 1 ? part.transposed() : part).toList();
    if (dimension > 2) {
      throw Refusal.unsupported("a signal of more than two dimensions");
    } else if (turned.stream().map(Tensor::rows).distinct().count() != 1) {
      throw new Refusal("its inputs differ in size");
    }
    List<SlTerm> items = alike(turned.stream().flatMap(part -> part.items().stream()).toList());
    Tensor all = Tensor.of(turned.get(0).rows(), items.size() / turned.get(0).rows(), items::get);
    return dimension == 1 ? all.transposed() : all;
  }

  /** An element whose type is open takes that of the others. */
  private static List<SlTerm> alike(List<SlTerm> items) {
    return items.stream()
        .filter(x -> !x.isLoose())
        .findFirst()
        .map(
            typed ->
                items.stream()
                    .map(x -> x.isLoose() ? KindCast.initial(typed.kind(), x) : x)
                    .toList())
        .orElse(items);
  }

  private static Datum assigned(BlockContext context) {
    Datum bus = context.datum(0);
    List<String> paths = Splitter.on(',').splitToList(context.block().text("AssignedSignals"));
    for (int i = 0; i < paths.size(); i++) {
      bus = with(bus, Splitter.on('.').splitToList(paths.get(i)), context.datum(i + 1));
    }
    return bus;
  }

  private static Datum with(Datum bus, List<String> path, Datum value) {
    if (path.isEmpty()) {
      return value;
    }
    if (!(bus instanceof Datum.Struct struct)) {
      throw new Refusal("its first input is no bus with the signal " + path.get(0));
    }
    Map<String, Datum> fields = new LinkedHashMap<>(struct.fields());
    fields.put(path.get(0), with(struct.field(path.get(0)), path.subList(1, path.size()), value));
    return new Datum.Struct(fields);
  }

  /** Elements that no width claims are shared out, the first ports getting any extra. */
  private static List<Datum> split(BlockContext context) {
    List<Integer> widths = widths(context, "Outputs");
    context.expectAtLeast(
        0,
        IntStream.range(0, widths.size())
            .map(
                i ->
                    widths.get(i) > 0
                        ? widths.get(i)
                        : context.wantedSize(i).map(Tensor::size).orElse(1))
            .sum());
    List<SlTerm> items = joined(context, 1).tensor().items();
    int open = Collections.frequency(widths, -1);
    int spare = items.size() - widths.stream().filter(w -> w > 0).mapToInt(w -> w).sum();
    if (spare < open || (open == 0 && spare != 0)) {
      throw new Refusal("a signal of " + items.size() + " cannot be split among its outputs");
    }
    List<Datum> outputs = new ArrayList<>();
    int start = 0;
    for (int width : widths) {
      int taken = width > 0 ? width : (spare + open - 1) / open;
      spare -= width > 0 ? 0 : taken;
      open -= width > 0 ? 0 : 1;
      outputs.add(Tensor.column(items.subList(start, start + taken)));
      start += taken;
    }
    return outputs;
  }

  private static Datum bus(BlockContext context) {
    List<String> given = widthsOrNames(context, "Inputs");
    List<String> declared =
        context.declaredType().orElse(null) instanceof Datum.Struct type
            ? List.copyOf(type.fields().keySet())
            : given;
    if (context.declaredType().orElse(null) instanceof Datum.Struct type) {
      IntStream.range(0, declared.size())
          .forEach(i -> context.expect(i, type.field(declared.get(i))));
    }
    Map<String, Datum> fields = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      String stated = i < declared.size() ? declared.get(i) : "-1";
      String name =
          stated.matches("-?\\d+")
              ? context
                  .signals()
                  .wiring()
                  .driver(context.block(), i)
                  .map(port -> labelOf(port, context.signals().wiring()))
                  .orElse("")
              : stated;
      if (fields.put(name.isEmpty() ? "signal" + (i + 1) : name, context.datum(i)) != null) {
        throw new Refusal("two of its signals are called " + name);
      }
    }
    context.signals().boundary().noteElements(context.block(), fields.keySet());
    return new Datum.Struct(fields);
  }

  /** A name is carried through ports and tags. */
  private static String labelOf(OutPort start, BlockWiring wiring) {
    OutPort origin = wiring.origin(start);
    OutPort port = start;
    while (wiring.nameOf(port).isEmpty() && !port.equals(origin)) {
      port = wiring.behind(port).orElse(origin);
    }
    boolean isChartOutput = wiring.nameOf(port).isEmpty() && port.block().is("Chart");
    return isChartOutput
        ? BlockWiring.outport(port).map(Block::name).orElse("")
        : wiring.nameOf(port);
  }

  private static List<Datum> fields(BlockContext context) {
    Map<String, Datum> picked = new LinkedHashMap<>();
    List<Datum> outputs = new ArrayList<>();
    for (String path : List.of(context.block().text("OutputSignals").split(","))) {
      Datum part = context.datum(0);
      List<String> names = List.of(path.split("\\.", -1));
      for (String name : names) {
        if (!(part instanceof Datum.Struct struct)) {
          throw new Refusal(
              "its input has no signal "
                  + path
                  + "; a bus must come from a Bus Creator or a typed port");
        }
        part = struct.field(name);
      }
      outputs.add(part);
      picked.put(names.get(names.size() - 1), part);
    }
    if (!context.block().isOn("OutputAsBus")) {
      return outputs;
    } else if (picked.size() < outputs.size()) {
      throw Refusal.unsupported("selecting two signals of one name into a bus");
    }
    return List.of(new Datum.Struct(picked));
  }

  private static Datum store(BlockContext context) {
    context
        .signals()
        .findings()
        .warn(
            context.block().path(),
            "the file may not say when this runs; unless priorities order them, reads run before the other blocks of their system, and writes once their input is known");
    return DataStores.variable(
        context.block(), context.block().text("DataStoreName"), context.signals());
  }

  private static List<Datum> write(BlockContext context) {
    LineBuffer statements = new LineBuffer();
    Datum store = store(context);
    context.expect(0, store);
    ActionWriter.store(store, context.datum(0), NumericRules.MATLAB, statements);
    context.sampledSite().run(context.block().name(), statements);
    return List.of();
  }
}
