package org.covey.c.lower;

import java.util.List;
import org.covey.c.memory.Effects;
import org.covey.c.parse.Syntax;
import org.covey.core.machine.Code;
import org.covey.core.machine.Label;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Lowers a function's body, with the code that takes its arguments. */
final class Functions {
  private Functions() {}

  static Stmt body(Program program, CFunction function) {
    IASTStatement body = function.node().getBody();
    List<IASTNode> nodes = Syntax.descendants(body);
    Context context = new Context(program, function.definition().scope().inner(), function.name());
    Locals locals = new Locals(context, function, nodes);
    Effects effects = new Effects(function.at());
    locals.receive(effects);
    effects.add(new Statements(context, function, locals, new Jumps(context, nodes)).lower(body));
    if (context.keepsObjects()) {
      function.keepObjects();
    }
    return Temporaries.shared(UnsetLocals.checked(effects.statement(), locals.withoutValue()));
  }

  /** The value of a function that just ends is undefined, so using it is a fault. */
  static Stmt ended(CFunction function, Stmt body) {
    if (!function.isResultUsed() || !canComplete(body)) {
      return body;
    }
    Code code = new Code(function.at());
    return code.sequence(body, code.fail(function.name() + " ends without returning a value"));
  }

  /** False only if control never comes out at the statement's end. */
  static boolean canComplete(Stmt stmt) {
    if (stmt instanceof Stmt.Sequence sequence) {
      return sequence.statements().stream().allMatch(Functions::canComplete);
    } else if (stmt instanceof Stmt.If choice) {
      return canComplete(choice.then()) || canComplete(choice.otherwise());
    } else if (stmt instanceof Stmt.Switch select) {
      return canComplete(select.otherwise())
          || select.cases().values().stream().anyMatch(Functions::canComplete);
    } else if (stmt instanceof Stmt.Block block) {
      return leaves(block.body(), block.label()) || canComplete(block.body());
    }
    return !(stmt instanceof Stmt.Return
        || stmt instanceof Stmt.Exit
        || stmt instanceof Stmt.Fail
        || stmt instanceof Stmt.Loop);
  }

  private static boolean leaves(Node node, Label label) {
    return node instanceof Stmt.Exit exit
        ? exit.label().equals(label)
        : node instanceof Stmt
            && Trees.children(node).stream().anyMatch(part -> leaves(part, label));
  }
}
