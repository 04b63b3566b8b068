package org.covey.simulink.block;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.covey.core.machine.Relation;
import org.covey.simulink.action.Indexing;
import org.covey.simulink.action.StepWriter;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.diagram.Block;
import org.covey.simulink.diagram.Job;
import org.covey.simulink.diagram.Port;
import org.covey.simulink.diagram.Stores;
import org.covey.simulink.diagram.Wiring;

/** Blocks that gather, split and carry signals. */
final class Routing {
  private Routing() {}

  static void addTo(Catalogue catalogue) {
    catalogue.one(
        "From", job -> job.signals().input(job.signals().wiring().gotoOf(job.block()), "1"));
    catalogue.one("SignalConversion", job -> job.datum(0));
    catalogue.one("SignalSpecification", Routing::specified);
    catalogue.one("ZeroOrderHold", job -> job.datum(0));
    catalogue.one("Mux", job -> joined(job, widthsOrNames(job, "Inputs").size()));
    catalogue.one("Concatenate", Routing::concatenated);
    catalogue.many("Demux", Routing::split);
    catalogue.one("Selector", Routing::selected);
    catalogue.one("BusCreator", Routing::bus);
    catalogue.many("BusSelector", Routing::fields);
    catalogue.one("DataStoreRead", job -> job.site().copy(job.block().name(), store(job)));
    catalogue.many("DataStoreWrite", Routing::write);
  }

  private static Datum specified(Job job) {
    job.declaredType().ifPresent(type -> job.expect(0, type));
    return job.datum(0);
  }

  /** An entry for each port: a number of ports, their widths, or their names. */
  private static List<String> widthsOrNames(Job job, String parameter) {
    String written = job.block().text(parameter, "2");
    if (written.matches("'?[A-Za-z][^\\[(]*,.*")) {
      return List.of(written.replace("'", "").split("\\s*,\\s*"));
    }
    Tensor value = job.parameter(parameter, "2");
    return value.size() == 1
        ? Collections.nCopies(job.count(parameter, "2"), "-1")
        : value.items().stream().map(x -> Integer.toString(x.wholeNumber())).toList();
  }

  private static Datum joined(Job job, int count) {
    return Tensor.column(
        IntStream.range(0, count)
            .mapToObj(job::datum)
            .flatMap(input -> input.leaves().stream())
            .flatMap(leaf -> leaf.items().stream())
            .toList());
  }

  private static Datum concatenated(Job job) {
    job.block().require("Mode", "Vector");
    return joined(job, job.count("NumInputs", "2"));
  }

  /** Elements that no width claims are shared out, the first ports getting any extra. */
  private static List<Datum> split(Job job) {
    job.block().require("BusSelectionMode", "off");
    List<Term> items = joined(job, 1).tensor().items();
    List<Integer> widths =
        widthsOrNames(job, "Outputs").stream()
            .map(w -> w.matches("-?\\d+") ? Integer.parseInt(w) : -1)
            .toList();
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

  private static Datum selected(Job job) {
    job.block().require("NumberOfDimensions", "1");
    job.block().require("InputType", "Vector");
    job.block().require("ElementSrc", "Internal");
    String option =
        job.block()
            .require("IndexOptions", "Index vector (dialog)", "Index vector (port)", "Select all");
    int first = job.block().text("IndexMode", "One-based").startsWith("Zero") ? 0 : 1;
    Tensor input = job.named(0);
    if (option.equals("Select all")) {
      return input;
    }
    Tensor indices =
        option.endsWith("(port)")
            ? job.input(1)
            : job.parameter("Indices", job.block().text("Elements", "1"));
    return Tensor.column(
        indices
            .map(index -> element(job, input, Indexing.position(index, input.size(), first)))
            .items());
  }

  private static Term element(Job job, Tensor input, Term position) {
    if (position.isConstant()) {
      return input.get(position.wholeNumber());
    }
    Term checked =
        job.site()
            .define(job.block().name() + " index", position, "int32 in 0.." + (input.size() - 1));
    Term result = input.get(0);
    for (int i = 1; i < input.size(); i++) {
      result =
          Terms.select(Terms.compare(Relation.EQ, checked, Term.integer(i)), input.get(i), result);
    }
    return result;
  }

  private static Datum bus(Job job) {
    List<String> given = widthsOrNames(job, "Inputs");
    List<String> declared =
        job.declaredType().orElse(null) instanceof Datum.Struct type
            ? List.copyOf(type.fields().keySet())
            : given;
    Map<String, Datum> fields = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      String stated = i < declared.size() ? declared.get(i) : "-1";
      String name =
          stated.matches("-?\\d+")
              ? job.signals()
                  .wiring()
                  .driver(job.block(), i)
                  .map(port -> labelOf(port, job.signals().wiring()))
                  .orElse("")
              : stated;
      if (fields.put(name.isEmpty() ? "signal" + (i + 1) : name, job.datum(i)) != null) {
        throw new Refusal("two of its signals are called " + name);
      }
    }
    return new Datum.Struct(fields);
  }

  /** A name is carried through ports and tags. */
  private static String labelOf(Port start, Wiring wiring) {
    Port origin = wiring.origin(start);
    Port port = start;
    while (wiring.nameOf(port).isEmpty() && !port.equals(origin)) {
      port = wiring.behind(port).orElse(origin);
    }
    boolean isChartOutput = wiring.nameOf(port).isEmpty() && port.block().is("Chart");
    return isChartOutput ? Wiring.outport(port).map(Block::name).orElse("") : wiring.nameOf(port);
  }

  private static List<Datum> fields(Job job) {
    Map<String, Datum> picked = new LinkedHashMap<>();
    List<Datum> outputs = new ArrayList<>();
    for (String path : List.of(job.block().text("OutputSignals", "signal1,signal2").split(","))) {
      Datum part = job.datum(0);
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
    return job.block().isOn("OutputAsBus", false) ? List.of(new Datum.Struct(picked)) : outputs;
  }

  private static Datum store(Job job) {
    job.block().require("DataStoreElements", "");
    job.signals()
        .findings()
        .warn(
            job.block().path(),
            "the file does not say when this runs; reads run before the other blocks of their system, and writes once their input is known");
    return Stores.variable(job.block(), job.block().text("DataStoreName", "A"), job.signals());
  }

  private static List<Datum> write(Job job) {
    Lines statements = new Lines();
    StepWriter.store(store(job), job.datum(0), Rules.MATLAB, statements);
    job.sampledSite().run(job.block().name(), statements);
    return List.of();
  }
}
