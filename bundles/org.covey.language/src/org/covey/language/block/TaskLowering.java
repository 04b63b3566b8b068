package org.covey.language.block;

import java.util.List;
import java.util.Map;
import org.covey.core.machine.Code;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Settings;
import org.covey.language.lower.StmtLowering;
import org.covey.language.model.Setting;
import org.covey.language.model.Task;
import org.covey.language.names.Paths;

/** Lowers tasks: statements that run once in each step. */
public final class TaskLowering {
  private TaskLowering() {}

  public static LoweredUnit lower(Task task, Lowering lowering) {
    Map<String, Setting> settings =
        Settings.of(task.getSettings(), List.of(), List.of(Settings.ENABLE), lowering.report());
    Procedure procedure =
        new Procedure(Paths.ownName(task)).serving(Procedure.Duty.TASK, Paths.ownName(task));

    lowering.define(procedure, new StmtLowering(lowering).all(task.getBody(), task));
    Code code = lowering.code(task);
    Stmt run = Settings.onlyIf(settings.get(Settings.ENABLE), code.run(procedure), lowering);
    return new LoweredUnit(
        task, code.nothing(), run, code.nothing(), settings.containsKey(Settings.ENABLE));
  }
}
