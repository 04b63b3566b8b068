package org.covey.target.readable;

import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.jspecify.annotations.Nullable;

/**
 * Writes one procedure's statements in a language with braces. It finds the loops, the chains of
 * {@code else if} and the place for each declaration; a subclass spells the rest.
 */
public abstract class StatementWriter {
  /** The blocks that a break and a continue would leave here. */
  private record Jumps(@Nullable Label breaks, @Nullable Label continues, boolean isInLoop) {}

  private final ReadableProgram program;
  private final ModelNotes notes;
  private final Procedure procedure;
  private final Stmt body;
  private final Set<Local> declared = new HashSet<>();
  private final Set<Label> jumpedTo = new HashSet<>();
  private final IdentityHashMap<Stmt, Multiset<Local>> mentions = new IdentityHashMap<>();

  protected StatementWriter(ReadableProgram program, ModelNotes notes, Procedure procedure) {
    this.program = program;
    this.notes = notes;
    this.procedure = procedure;
    body = program.body(procedure);
  }

  protected abstract String condition(Expr condition);

  /** With its type and its first value, and no semicolon. Nor have the next two. */
  protected abstract String declaration(Local local, Expr value);

  protected abstract String assignment(Stmt.Assign assign);

  /** The three parts in the brackets of a {@code for}. */
  protected abstract String counting(Expr.Get counter, Expr first, Expr last);

  /** The lines of an evaluation, a return, a print, a failure or a stop. */
  protected abstract List<String> simple(Stmt stmt);

  protected abstract List<String> select(Stmt.Switch select, Function<Stmt, List<String>> branch);

  protected abstract String jump(Label label);

  /** The lines, such that {@link #jump} leaves them. */
  protected abstract List<String> labelled(Label label, List<String> lines);

  protected abstract String comment(String text);

  /** The body, without its braces. To be called once. */
  public final List<String> lines() {
    declared.addAll(procedure.parameters());
    Trees.find(body, Expr.Call.class).stream()
        .filter(call -> program.helpers().is(Helper.COUNT, call))
        .forEach(count -> declared.add(((Expr.Get) count.operand(0)).local()));
    List<String> lines = new ArrayList<>();
    String origin = "";
    for (Stmt stmt : StatementLists.of(body)) {
      String next = notes.originOf(stmt, procedure);
      if (!next.equals(origin) && !next.isEmpty()) {
        lines.add(comment(next));
      }
      origin = next;
      lines.addAll(list(stmt, new Jumps(null, null, false)));
    }
    return lines;
  }

  private List<String> list(Stmt whole, Jumps jumps) {
    List<String> lines = new ArrayList<>();
    for (Stmt stmt : StatementLists.of(whole)) {
      boolean isDeclaration = false;
      for (Local local : newIn(stmt, jumps)) {
        if (startsWithStore(stmt, local)) {
          isDeclaration = declared.add(local);
        } else {
          lines.add(declareZero(local, stmt));
        }
      }
      lines.addAll(
          isDeclaration && stmt instanceof Stmt.Assign assign
              ? List.of(declaration(((Expr.Get) assign.target()).local(), assign.value()) + ";")
              : one(stmt, jumps));
    }
    return lines;
  }

  private String declareZero(Local local, Stmt before) {
    declared.add(local);
    return declaration(local, new Code(before.at()).constant(local.type(), 0)) + ";";
  }

  private Multiset<Local> mentionsIn(Stmt stmt) {
    return mentions.computeIfAbsent(stmt, StatementLists::localsIn);
  }

  /** The locals that are to be declared here. */
  private List<Local> newIn(Stmt stmt, Jumps jumps) {
    return mentionsIn(stmt).elementSet().stream()
        .filter(local -> !declared.contains(local) && !canWait(stmt, local, jumps.isInLoop()))
        .toList();
  }

  private boolean startsWithStore(Stmt stmt, Local local) {
    return stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Get get
        && get.local().equals(local)
        && mentionsIn(stmt).count(local) == 1;
  }

  /**
   * Whether one part has all its uses. In a loop, it must not keep a value from pass to pass
   * either.
   */
  private boolean canWait(Stmt stmt, Local local, boolean isInLoop) {
    for (Stmt part : StatementLists.partsOf(stmt)) {
      if (mentionsIn(part).count(local) == mentionsIn(body).count(local)) {
        return !(isInLoop || stmt instanceof Stmt.Loop)
            || StatementLists.of(part).stream()
                .filter(each -> mentionsIn(each).contains(local))
                .limit(1)
                .anyMatch(first -> startsWithStore(first, local) || canWait(first, local, true));
      }
    }
    return false;
  }

  private List<String> one(Stmt stmt, Jumps jumps) {
    return switch (stmt.kind()) {
      case ASSIGN -> List.of(assignment((Stmt.Assign) stmt) + ";");
      case EVALUATE, RETURN, PRINT, FAIL, STOP -> simple(stmt);
      case SEQUENCE -> list(stmt, jumps);
      case PROBE -> List.of(comment(notes.of(((Stmt.Probe) stmt).goal())));
      case IF -> branch((Stmt.If) stmt, jumps);
      case SWITCH ->
          select(
              (Stmt.Switch) stmt,
              part -> list(part, new Jumps(null, jumps.continues(), jumps.isInLoop())));
      case BLOCK -> block((Stmt.Block) stmt, jumps);
      case LOOP -> loop((Stmt.Loop) stmt, null);
      case EXIT -> List.of(exit(((Stmt.Exit) stmt).label(), jumps));
    };
  }

  private String exit(Label label, Jumps jumps) {
    if (label.equals(jumps.breaks())) {
      return "break;";
    } else if (label.equals(jumps.continues())) {
      return "continue;";
    }
    jumpedTo.add(label);
    return jump(label);
  }

  private List<String> branch(Stmt.If first, Jumps jumps) {
    List<String> lines = new ArrayList<>();
    Stmt rest = first;
    while (rest instanceof Stmt.If s && newIn(s, jumps).isEmpty()) {
      lines.add((lines.isEmpty() ? "if (" : "} else if (") + condition(s.condition()) + ") {");
      lines.addAll(list(s.then(), jumps));
      rest = s.otherwise();
    }
    if (!StatementLists.isEmpty(rest)) {
      lines.add("} else {");
      lines.addAll(list(rest, jumps));
    }
    lines.add("}");
    return lines;
  }

  private List<String> block(Stmt.Block block, Jumps jumps) {
    List<String> lines = new ArrayList<>();
    if (block.body() instanceof Stmt.Loop loop) {
      newIn(loop, jumps).forEach(local -> lines.add(declareZero(local, loop)));
      lines.addAll(loop(loop, block.label()));
    } else {
      lines.addAll(list(block.body(), jumps));
    }
    return jumpedTo.remove(block.label()) ? labelled(block.label(), lines) : lines;
  }

  private List<String> loop(Stmt.Loop loop, @Nullable Label done) {
    List<Stmt> steps = StatementLists.of(loop.body());
    String head = "while (true) {";
    Jumps inside =
        new Jumps(
            done,
            !steps.isEmpty()
                    && steps.get(steps.size() - 1) instanceof Stmt.Block pass
                    && !(pass.body() instanceof Stmt.Loop)
                ? pass.label()
                : null,
            true);
    if (!steps.isEmpty()
        && steps.get(0) instanceof Stmt.If test
        && test.then() instanceof Stmt.Exit exit
        && exit.label().equals(done)
        && StatementLists.isEmpty(test.otherwise())) {
      Expr goesOn = ExprFolding.negated(test.condition());
      head =
          program.helpers().is(Helper.COUNT, goesOn)
              ? "for ("
                  + counting((Expr.Get) goesOn.operand(0), goesOn.operand(1), goesOn.operand(2))
                  + ") {"
              : "while (" + condition(goesOn) + ") {";
      steps.remove(0);
    }
    List<String> lines = new ArrayList<>(List.of(head));
    lines.addAll(list(new Code(loop.at()).sequence(steps), inside));
    lines.add("}");
    return lines;
  }
}
