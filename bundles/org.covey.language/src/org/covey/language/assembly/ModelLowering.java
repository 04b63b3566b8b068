package org.covey.language.assembly;

import com.google.common.io.Files;
import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.CountedCalls;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.NamedConstant;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Tag;
import org.covey.core.machine.Variable;
import org.covey.core.mutant.Mutator;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.DeepTask;
import org.covey.language.block.Blocks;
import org.covey.language.block.RungeKutta;
import org.covey.language.block.Schedule;
import org.covey.language.block.TaskLowering;
import org.covey.language.chart.ModelCharts;
import org.covey.language.external.ControllerLoader;
import org.covey.language.external.Controllers;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.lower.Settings;
import org.covey.language.lower.StorageSlot;
import org.covey.language.model.Block;
import org.covey.language.model.Chart;
import org.covey.language.model.Claim;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.Instance;
import org.covey.language.model.Named;
import org.covey.language.model.Period;
import org.covey.language.model.Setting;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;
import org.covey.language.source.Imports;
import org.covey.language.source.Source;
import org.covey.language.spec.Claims;
import org.covey.language.spec.TaggedGoals;
import org.covey.language.table.ModelTables;
import org.covey.language.table.UserActions;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Puts a model's parts together into a machine. */
public final class ModelLowering {
  private final Source source;
  private final ProblemLog report;
  private final List<Period> periods;
  private final Lowering lowering;
  private final ModelCharts charts;
  private final ModelTables tables;
  private final Controllers controllers;
  private final Blocks blocks;
  private final Claims claims;
  private final Procedure reset = new Procedure("reset");
  private final Procedure step = new Procedure("step");
  private final Machine.Builder machine;
  private final List<Stmt> userActions = new ArrayList<>();
  private final List<NamedConstant> constants = new ArrayList<>();
  private final List<LoweredUnit> units = new ArrayList<>();

  private ModelLowering(
      Source source,
      ProblemLog report,
      ControllerLoader loader,
      Mutator mutator,
      CancellationToken cancellation) {
    this.source = source;
    this.report = report;
    periods = source.topLevel(Period.class);
    BigDecimal period = periodOf(periods, report);
    lowering = new Lowering(source, report, period, mutator, cancellation);
    charts = new ModelCharts(lowering);
    tables = new ModelTables(lowering);
    controllers = new Controllers(lowering, loader);
    blocks = new Blocks(lowering, controllers);
    claims = new Claims(lowering);
    machine =
        Machine.builder(Files.getNameWithoutExtension(source.file()), reset, step).period(period);
  }

  /** Checks a source and, if it has no errors, makes its machine. */
  public static Lowered lower(
      Source source, ControllerLoader loader, Mutator mutator, CancellationToken cancellation) {
    if (!source.syntaxProblems().isEmpty()) {
      return new Lowered(source.syntaxProblems(), Optional.empty(), List.of(), List.of());
    }
    return DeepTask.call(
        "covey-lowering",
        () -> {
          Imports imports = Imports.of(source);
          List<Path> files = imports.files().stream().map(file -> Path.of(file.file())).toList();
          ProblemLog report = new ProblemLog(source);
          return CompositionChecks.check(source, imports, report)
              ? new ModelLowering(source, report, loader, mutator, cancellation).lower(files)
              : new Lowered(report.problems(), Optional.empty(), List.of(), files);
        });
  }

  /** Null if no line states one. */
  public static @Nullable BigDecimal periodOf(List<Period> periods, ProblemLog report) {
    periods.stream().skip(1).forEach(extra -> report.error(extra, "a model has one period"));
    if (periods.isEmpty()) {
      return null;
    }
    Double seconds = Doubles.tryParse(periods.get(0).getSeconds());
    if (seconds == null || seconds == 0 || seconds.isInfinite()) {
      report.error(periods.get(0), "the period is a number of seconds above 0");
      return BigDecimal.ONE;
    }
    return new BigDecimal(periods.get(0).getSeconds());
  }

  private Lowered lower(List<Path> imported) {
    lowering.stopIfCancelled();
    DeclarationChecks.check(source, report);
    List<Named> declarations = source.names().declarationsThatRun();
    blocks.placeAll(EcoreUtil2.typeSelect(declarations, Block.class));
    // Functions come first, so that the checks of what calls them can see their bodies.
    lowering.functions().defineAll(declarations);
    for (Named declaration : declarations) {
      for (Named leaf :
          declaration instanceof Data
              ? source.names().leavesOf(declaration)
              : List.of(declaration)) {
        ProblemLog.attempt(() -> declare(leaf)).flatMap(unit -> unit).ifPresent(units::add);
      }
    }
    // What a component assumes and requires is said of it alone, on inputs of its own.
    EcoreUtil2.typeSelect(source.members(), Claim.class).stream()
        .filter(claim -> claim.isInvariant() || FileContext.of(claim).instance().isEmpty())
        .forEach(claims::lower);
    List<Tag> tags = TaggedGoals.of(lowering, tables.structure());
    lowering.stopIfCancelled();
    Schedule schedule = new Schedule(units, lowering);
    RungeKutta solver = solver();
    Optional<Machine> built =
        report.hasErrors()
            ? Optional.empty()
            : Optional.of(
                claims.addTo(CountedCalls.in(controllers.close(build(schedule, solver))), tags));
    lowering.stopIfCancelled();
    built.ifPresent(whole -> MachineChecks.check(whole, lowering));
    return new Lowered(
        report.problems(),
        built.filter(unused -> !report.hasErrors()),
        Lowered.Part.of(units, lowering),
        Stream.concat(imported.stream(), controllers.files().stream()).toList());
  }

  private Optional<LoweredUnit> declare(Named declaration) {
    Optional<Expression> argument = Components.argumentFor(declaration);
    if (argument.isPresent() && Components.isInput(declaration)) {
      machine.variable(lowering.storage().variableOf(declaration));
      return Optional.of(blocks.lower(declaration, argument.get()));
    } else if (declaration instanceof Data data) {
      declareData(data);
    } else if (declaration instanceof Event event && event.getSource() != null) {
      return Optional.of(blocks.lower(event));
    } else if (declaration instanceof Event event && event.isInput()) {
      machine.variable(lowering.storage().variableOf(event));
    } else if (declaration instanceof Block block) {
      expose(lowering.storage().variableOf(block), Components.isChecked(block));
      return Optional.of(blocks.lower(block));
    } else if (declaration instanceof Chart chart) {
      return Optional.of(charts.lower(chart));
    } else if (declaration instanceof Task task) {
      return Optional.of(TaskLowering.lower(task, lowering));
    } else if (declaration instanceof Table table) {
      return tables.lower(table);
    }
    return Optional.empty();
  }

  private void declareData(Data data) {
    StorageSlot holder = lowering.storage().holderOf(data);
    if (data instanceof StructPart && !((Data) StructPart.wholeOf(data)).getSettings().isEmpty()) {
      throw lowering.reject(data, "a struct takes no options");
    }
    if (!data.getSettings().isEmpty()) {
      UserActions.Action action = UserActions.lower(data, lowering);
      action.inputs().forEach(machine::variable);
      userActions.add(action.apply());
    }
    if (data.getKind() != DataKind.CONST) {
      expose(lowering.storage().variableOf(holder.declaration()), Components.isChecked(data));
    } else if (holder.home() instanceof Expr.Const value
        && !holder.type().domain().isEnumeration()) {
      constants.add(
          new NamedConstant(Paths.qualified(data), value.type(), value.value(), !holder.untyped()));
    }
  }

  private void expose(Variable variable, boolean isOutput) {
    machine.variable(variable);
    if (isOutput) {
      Port.of(variable).forEach(machine::output);
    }
  }

  private RungeKutta solver() {
    List<Setting> written =
        periods.stream().flatMap(period -> period.getSettings().stream()).toList();
    Setting solver = Settings.of(written, List.of(), List.of("solver"), report).get("solver");
    Optional<RungeKutta> method =
        RungeKutta.named(solver == null ? "ode4" : source.textOf(solver.getValue()));
    if (solver != null && method.isEmpty()) {
      report.error(solver.getValue(), "the solvers are ode1 to ode5");
    }
    return method.orElse(RungeKutta.ODE4);
  }

  private Machine build(Schedule schedule, RungeKutta solver) {
    Code code = lowering.code(source.model());
    List<Goal> goals = new ArrayList<>(charts.goals());
    goals.addAll(tables.goals());
    goals.addAll(lowering.statedGoals().all());
    List<Stmt> steps = blocks.step(schedule.units(), solver);
    lowering.bodies().forEach(machine::define);
    controllers.declareIn(machine);
    return machine
        .define(reset, code.sequence(schedule.reset()))
        .define(step, code.sequence(code.sequence(userActions), code.sequence(steps)))
        .goals(goals)
        .constants(constants)
        .structure(new Structure(charts.modes(), charts.edges(), tables.structure(), instances()))
        .build();
  }

  private Map<String, String> instances() {
    Map<String, String> files = new LinkedHashMap<>();
    for (Instance instance : EcoreUtil2.typeSelect(source.members(), Instance.class)) {
      files.put(
          Paths.qualified(instance),
          source.sourceOf(Components.bodyOf(instance).orElseThrow()).file());
    }
    return files;
  }
}
