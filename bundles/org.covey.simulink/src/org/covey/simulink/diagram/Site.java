package org.covey.simulink.diagram;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.covey.simulink.action.StepWriter;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Script;
import org.covey.simulink.code.Tensor;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;

/**
 * Where a block's code goes, and when it runs. Most blocks become Covey blocks; those of a
 * function-call subsystem become the statements of a function.
 *
 * @param enable whether the code runs in this step
 * @param restart whether its memories start afresh
 * @param holds whether its results stand still between the steps in which it runs
 * @param isTriggered whether events, and no sample time, say when it runs
 */
public record Site(Target target, Term enable, Term restart, boolean holds, boolean isTriggered) {
  /** The model's top level, or one function. */
  public static final class Target {
    private final Script script;
    private final boolean isFunction;
    private final Lines statements = new Lines();
    private final Lines stores = new Lines();
    private final Deque<Runnable> deferred = new ArrayDeque<>();

    public Target(Script script, boolean isFunction) {
      this.script = script;
      this.isFunction = isFunction;
    }

    /**
     * Translates the inputs of memories, which may depend on anything. Returns a function's body.
     */
    public Lines finish() {
      while (!deferred.isEmpty()) {
        deferred.remove().run();
      }
      return new Lines().add(statements).add(stores);
    }
  }

  public static Site of(Target target) {
    return new Site(target, Term.truth(true), Term.truth(false), false, target.isFunction);
  }

  public boolean isFunction() {
    return target.isFunction;
  }

  /** A site that also needs the condition. */
  public Site when(Term condition) {
    return new Site(target, Terms.and(enable, condition), restart, true, isTriggered);
  }

  public Site triggeredBy(Term condition) {
    return new Site(target, Terms.and(enable, condition), restart, true, true);
  }

  public Site restartingOn(Term condition) {
    return new Site(target, enable, Terms.or(restart, condition), holds, isTriggered);
  }

  /** The option that makes a chart or a task run here. */
  public List<String> options() {
    return holds ? List.of("enable = " + enable.text()) : List.of();
  }

  public static String bracketed(List<String> options) {
    return options.isEmpty() ? "" : " (" + String.join(", ", options) + ")";
  }

  /** The value under a name, unless it is simple already. */
  public Term name(String hint, Term value) {
    return value.isSimple() ? value : define(hint, value, value.kind().text());
  }

  public Datum name(String hint, Datum value) {
    return value.mapLeaves(
        hint,
        (leaf, tensor) ->
            tensor.items().stream().allMatch(Term::isSimple)
                ? tensor
                : tensor.map(item -> name(leaf, item)));
  }

  /** The value under a new name, with the type as written, which may have a range. */
  public Term define(String hint, Term value, String type) {
    String name = target.script.namer().plain(hint);
    Term named = Term.named(name, value.kind());
    if (!isFunction()) {
      block(name, options(), type, value.brief().text());
    } else if (enable.is(1)) {
      target.statements.add("var " + name + ": " + type + " = " + value.brief().text());
    } else {
      target
          .statements
          .add("var " + name + ": " + value.kind().text())
          .when(
              enable,
              new Lines()
                  .add("var checked: " + type + " = " + value.brief().text())
                  .add(name + " = checked"));
    }
    return named;
  }

  /** The value as of the last step in which this site ran, or the initial one before that. */
  public Term hold(String hint, Term value, Term initial) {
    if (isFunction()) {
      Term held = target.script.variable(hint, Tensor.of(initial)).scalar();
      target.statements.when(enable, new Lines().assign(held, value));
      return held;
    } else if (!holds) {
      return value;
    }
    String name = target.script.namer().plain(hint);
    block(name, withInitial(options(), initial), value.kind().text(), value.brief().text());
    return Term.named(name, value.kind());
  }

  private static List<String> withInitial(List<String> options, Term initial) {
    List<String> all = new ArrayList<>(options);
    if (!options.isEmpty() && !Long.valueOf(0).equals(initial.bits())) {
      all.add("initial = " + initial.brief().text());
    }
    return all;
  }

  /** A memory: the initial value at first, and then what the supplier gave the time before. */
  public Term remember(String hint, Term initial, Supplier<Term> next) {
    Supplier<Term> converted = () -> Conversion.NEAREST.to(initial.kind(), next.get());
    if (isFunction()) {
      Term memory = target.script.variable(hint, Tensor.of(initial)).scalar();
      if (!restart.is(0)) {
        target.statements.when(Terms.and(enable, restart), new Lines().assign(memory, initial));
      }
      target.deferred.add(
          () -> {
            Term value = converted.get();
            target.stores.when(
                enable,
                new Lines().assign(memory, define(hint + " next", value, value.kind().text())));
          });
      return memory.as(Term.Nature.NAMED);
    }
    String name = target.script.namer().plain(hint);
    List<String> options = withInitial(options(), initial);
    if (!restart.is(0)) {
      options.add("restart = " + restart.text());
    }
    target.deferred.add(
        () ->
            block(
                name,
                options,
                initial.kind().text(),
                "delay(" + converted.get().brief().text() + start(initial) + ")"));
    return Term.named(name, initial.kind());
  }

  /** A continuous state; the limits are further arguments of {@code integral}. */
  public Term integrate(String hint, Term initial, Supplier<Term> slope, String limits) {
    if (isTriggered || !enable.is(1)) {
      throw Refusal.unsupported("a continuous state in a subsystem that does not always run");
    }
    String name = target.script.namer().plain(hint);
    target.deferred.add(
        () ->
            block(
                name,
                List.of(),
                "double",
                "integral("
                    + Conversion.number(slope.get()).brief().text()
                    + start(initial)
                    + limits
                    + ")"));
    return Term.named(name, initial.kind());
  }

  private static String start(Term initial) {
    return Long.valueOf(0).equals(initial.bits()) ? "" : ", initial: " + initial.brief().text();
  }

  /** Statements that run now, in the order of the calls of this method. */
  public void run(String hint, Lines statements) {
    if (isFunction()) {
      target.statements.when(enable, statements);
    } else if (!statements.isEmpty()) {
      target.script.addParagraph(
          new Lines()
              .braced(
                  "task " + target.script.namer().plain(hint) + bracketed(options()), statements));
    }
  }

  /** A copy of a variable as it is at this point of the step. */
  public Datum copy(String hint, Datum value) {
    Datum copy = target.script.variable(hint, value.blank());
    Lines statements = new Lines();
    StepWriter.store(copy, value, Rules.MATLAB, statements);
    run("read " + hint, statements);
    return copy;
  }

  private void block(String name, List<String> options, String type, String value) {
    target.script.addLine("block " + name + bracketed(options) + ": " + type + " = " + value);
  }
}
