package org.covey.target.java;

import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.target.readable.ColumnProcedures;
import org.covey.target.readable.StatementLists;

/** Divides a machine's code into more procedures, as a Java method holds only 64 KB. */
final class MethodSizes {
  /** A node of code takes up to about four bytes. */
  static final int MOST_NODES = 16_000;

  private static final int NODES_OF_A_PART = 2_000;

  private MethodSizes() {}

  static Machine divided(Machine model) {
    Machine machine = ColumnProcedures.in(model, 0);
    Machine.Builder builder = machine.toBuilder();
    machine
        .bodies()
        .forEach(
            (procedure, body) -> {
              if (sizeOf(body) > MOST_NODES / 2
                  && procedure.parameters().isEmpty()
                  && !machine.isRecursive(procedure)) {
                builder.define(procedure, inParts(procedure, body, builder));
              }
            });
    return builder.build();
  }

  static int sizeOf(Stmt code) {
    return Trees.find(code, Node.class).size();
  }

  /** A part ends where no local is needed any more. One that returns or stops stays where it is. */
  private static Stmt inParts(Procedure whole, Stmt body, Machine.Builder builder) {
    Code code = new Code(body.at());
    Multiset<Local> toCome = StatementLists.localsIn(body);
    Set<Local> open = new HashSet<>();
    List<Stmt> result = new ArrayList<>();
    List<Stmt> part = new ArrayList<>();
    int size = 0;
    for (Stmt stmt : StatementLists.of(body)) {
      for (Local local : StatementLists.localsIn(stmt)) {
        open.add(local);
        if (toCome.remove(local, 1) == 1) {
          open.remove(local);
        }
      }
      part.add(stmt);
      size += sizeOf(stmt);
      if (open.isEmpty() && size >= NODES_OF_A_PART) {
        Stmt all = code.sequence(part);
        boolean leaves =
            Trees.find(all, Stmt.class).stream()
                .anyMatch(each -> each instanceof Stmt.Return || each instanceof Stmt.Stop);
        Procedure own = new Procedure(whole.name() + " part " + (result.size() + 1));
        builder.define(own, leaves ? code.nothing() : all);
        result.add(leaves ? all : code.run(own));
        part.clear();
        size = 0;
      }
    }
    result.addAll(part);
    return code.sequence(result);
  }
}
