package org.covey.language.validation;

import com.google.common.collect.Iterables;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.language.lower.Lowering;
import org.covey.language.model.LocalVariable;
import org.covey.language.model.Parameter;
import org.covey.language.names.Paths;

/** The rules that only the whole machine can be checked against. */
public final class MachineChecks {
  private MachineChecks() {}

  public static void check(Machine machine, Lowering lowering) {
    Set<String> columns = new HashSet<>(Set.of("repeat"));
    for (Port port : Iterables.concat(machine.inputs(), machine.outputs())) {
      if (!columns.add(port.name())) {
        lowering
            .report()
            .error(
                port.variable().at(),
                "a test already has a column '" + port.name() + "'; rename this");
      }
    }
    for (Map.Entry<Procedure, Stmt> body : machine.bodies().entrySet()) {
      if (machine.isRecursive(body.getKey())) {
        Trees.forEach(body.getValue(), node -> checkOwnArray(node, body.getKey().name(), lowering));
      }
    }
  }

  /** An array has one place in memory, which a second call under way would overwrite. */
  private static void checkOwnArray(Node node, String procedure, Lowering lowering) {
    if (node instanceof Expr.Load load) {
      lowering
          .storage()
          .ownerOf(load.variable())
          .filter(
              owner ->
                  owner instanceof LocalVariable
                      || (owner instanceof Parameter
                          && Paths.qualified(owner.eContainer()).equals(procedure)))
          .ifPresent(
              owner ->
                  lowering
                      .report()
                      .error(
                          owner,
                          "recursion or a broadcast can run this code twice at once, so it cannot have an array of its own; use a local"));
    }
  }
}
