package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementSignals.Mark;

/** Finds what tests of a requirement should show: each way to trigger it, and its time bounds. */
final class TestMarks {
  private final MonitorCode out;
  private final PastOperators past;
  private final Map<String, Integer> ranks = new HashMap<>();

  TestMarks(MonitorCode out, PastOperators past) {
    this.out = out;
    this.past = past;
  }

  List<Mark> conditions(Temporal cause, Variable triggered) {
    List<Mark> marks = new ArrayList<>();
    if (!cause.looksAhead()) {
      alternatives(cause, out.code().load(triggered), false, marks);
    }
    return marks;
  }

  /** The context holds when the part alone decides that the requirement is triggered. */
  private void alternatives(Temporal part, Expr context, boolean isAlternative, List<Mark> marks) {
    if (part instanceof Temporal.Junction f && (!f.isAnd() || hasAlternatives(f))) {
      for (boolean isLeft : List.of(true, false)) {
        Expr other = past.valueOf(isLeft ? f.right() : f.left());
        alternatives(
            isLeft ? f.left() : f.right(),
            out.and(context, f.isAnd() ? other : out.not(other)),
            !f.isAnd(),
            marks);
      }
    } else if (isAlternative) {
      String text = textOf(part);
      marks.add(
          mark(text, "triggered by " + text + " alone", out.and(context, past.valueOf(part))));
    }
  }

  private static boolean hasAlternatives(Temporal part) {
    return part instanceof Temporal.Junction f
        && (!f.isAnd() || hasAlternatives(f.left()) || hasAlternatives(f.right()));
  }

  List<Mark> bounds(Temporal formula, List<Obligations.Bound> ofObligations) {
    List<Mark> marks = new ArrayList<>();
    ofObligations.forEach(bound -> marks.add(mark("bound", bound.label(), bound.reached())));
    for (Temporal part : formula.parts().distinct().toList()) {
      if (part instanceof Temporal.Since since) {
        past.gapOf(since).ifPresent(gap -> marks.add(lastStep(since, gap)));
      }
    }
    return marks;
  }

  /** In the next step the right side, unless it holds again, is out of the window. */
  private Mark lastStep(Temporal.Since since, Variable gap) {
    Code code = out.code();
    Expr last = code.constant(gap.type(), since.window().high() - 1);
    Temporal quiet = Temporal.and(since.left(), Temporal.not(since.right()));
    return mark(
        "window",
        "%s holds for %d steps in a row".formatted(textOf(quiet), since.window().high()),
        out.and(code.compare(Relation.EQ, code.load(gap), last), past.valueOf(quiet)));
  }

  private Mark mark(String key, String label, Expr hit) {
    int rank = ranks.merge(key, 1, Integer::sum);
    return new Mark(rank == 1 ? key : key + "#" + rank, label, out.scratch("mark", hit));
  }

  private static String textOf(Temporal part) {
    List<String> texts = part.operands().stream().map(TestMarks::operandText).toList();
    return switch (part.kind()) {
      case ATOM -> ((Temporal.Atom) part).text();
      case NOT -> {
        String text = textOf(((Temporal.Not) part).operand());
        yield text.contains(" ") ? "!(" + text + ")" : "!" + text;
      }
      case JUNCTION -> String.join(((Temporal.Junction) part).isAnd() ? " && " : " || ", texts);
      case SINCE -> {
        Temporal.Since f = (Temporal.Since) part;
        TimeWindow window = f.window();
        String bounds =
            window.isBounded() ? "[%d, %d ticks]".formatted(window.low(), window.high()) : "";
        String operator = f.left().equals(Temporal.Atom.TRUE) ? "once" : texts.get(0) + " since";
        yield operator + bounds + " " + texts.get(1);
      }
      case UNTIL, RELEASE -> throw new IllegalArgumentException("this looks ahead");
    };
  }

  private static String operandText(Temporal part) {
    return part.operands().size() > 1 ? "(" + textOf(part) + ")" : textOf(part);
  }
}
