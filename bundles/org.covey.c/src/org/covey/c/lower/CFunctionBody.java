package org.covey.c.lower;

import java.util.List;
import java.util.Set;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.CdtSyntax;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Label;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Lowers a function's body, with the code that takes its arguments. */
final class CFunctionBody {
  private CFunctionBody() {}

  static Stmt body(LinkedProgram program, CFunction function) {
    IASTStatement body = function.node().getBody();
    List<IASTNode> nodes = CdtSyntax.descendants(body);
    CContext context =
        new CContext(program, function.definition().scope().inner(), function.name());
    Locals locals = new Locals(context, function, nodes);
    SideEffects effects = new SideEffects(function.at());
    locals.receive(effects);
    effects.add(
        new CStatements(context, function, locals, new GotoLowering(context, nodes)).lower(body));
    if (context.keepsObjects()) {
      function.keepObjects();
    }
    return UnsetLocals.checked(effects.statement(), locals.withoutValue());
  }

  /** What needs doing only once, to the body of the last pass. */
  static Stmt finished(CFunction function, Stmt body, Set<Variable> registers) {
    Stmt cut = registers.isEmpty() ? body : new WaitingLoops(registers).stmt(body);
    return ended(function, Temporaries.shared(cut));
  }

  /** The value of a function that just ends is undefined, so using it is a fault. */
  private static Stmt ended(CFunction function, Stmt body) {
    if (!function.isResultUsed() || !canComplete(body)) {
      return body;
    }
    Code code = new Code(function.at());
    return code.sequence(
        body, code.fail(ErrorKind.UNSET, function.name() + " ends without returning a value"));
  }

  /** False only if control never comes out at the statement's end. */
  static boolean canComplete(Stmt stmt) {
    return switch (stmt.kind()) {
      case SEQUENCE ->
          ((Stmt.Sequence) stmt).statements().stream().allMatch(CFunctionBody::canComplete);
      case IF, SWITCH ->
          Trees.children(stmt).stream()
              .anyMatch(part -> part instanceof Stmt arm && canComplete(arm));
      case BLOCK -> {
        Stmt.Block block = (Stmt.Block) stmt;
        yield leaves(block.body(), block.label()) || canComplete(block.body());
      }
      case RETURN, EXIT, FAIL, LOOP -> false;
      case ASSIGN, EVALUATE, PROBE, PRINT, STOP -> true;
    };
  }

  private static boolean leaves(Node node, Label label) {
    return node instanceof Stmt.Exit exit
        ? exit.label().equals(label)
        : node instanceof Stmt
            && Trees.children(node).stream().anyMatch(part -> leaves(part, label));
  }
}
