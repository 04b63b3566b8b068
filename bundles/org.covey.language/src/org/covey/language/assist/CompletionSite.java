package org.covey.language.assist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.load.Language;
import org.covey.language.model.Argument;
import org.covey.language.model.Assignment;
import org.covey.language.model.Binary;
import org.covey.language.model.Data;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.RowGroup;
import org.covey.language.names.Names;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/**
 * The place where a name is being typed, in a text that is mended as well as can be, so that what
 * is declared further down is known too.
 *
 * @param context the innermost element there
 * @param qualifier the names and dots before it
 */
record CompletionSite(Names names, EObject context, List<String> qualifier) {
  private static final String STAND_IN = "'\u2026'";
  private static final Map<String, String> CLOSERS = Map.of("(", ")", "[", "]", "{", "}");

  /** The name runs from the start to the end, and follows the given tokens. */
  static CompletionSite in(String file, String text, List<TextToken> before, int start, int end) {
    String head = text.substring(0, start);
    String tail = text.substring(end);
    String closers = closers(before, head.lastIndexOf('\n'));
    Source best = Language.parse(file, head + STAND_IN + tail);
    for (String filling :
        List.of(
            STAND_IN + closers,
            STAND_IN + closers.replace("}", ""),
            STAND_IN + " = 0",
            STAND_IN + closers + ": -",
            STAND_IN + " {}",
            "")) {
      if (best.syntaxProblems().isEmpty()) {
        break;
      }
      Source mended = Language.parse(file, head + filling + tail);
      best = firstError(mended) > firstError(best) ? mended : best;
    }
    return new CompletionSite(
        best.names(), best.elementAt(start).orElse(best.model()), qualifier(before));
  }

  private static int firstError(Source source) {
    return source.syntaxProblems().stream()
        .mapToInt(problem -> problem.at().line())
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  /** What closes the brackets that the last line leaves open. */
  private static String closers(List<TextToken> before, int lineStart) {
    Deque<String> open = new ArrayDeque<>();
    for (TextToken token : before) {
      if (token.offset() > lineStart && CLOSERS.containsKey(token.text())) {
        open.push(CLOSERS.get(token.text()));
      } else if (token.text().equals(open.peek())) {
        open.pop();
      }
    }
    return String.join("", open);
  }

  private static List<String> qualifier(List<TextToken> before) {
    Deque<String> path = new ArrayDeque<>();
    for (int i = before.size() - 1;
        i > 0 && before.get(i).text().equals(".") && before.get(i - 1).isName();
        i -= 2) {
      path.addFirst(Spelling.unquote(before.get(i - 1).text()));
    }
    return List.copyOf(path);
  }

  static boolean isStandIn(Named element) {
    return Spelling.quote(element.getName()).equals(STAND_IN);
  }

  <T extends EObject> Optional<T> within(Class<T> type) {
    return Optional.ofNullable(EcoreUtil2.getContainerOfType(context, type));
  }

  /** What the instance or the struct whose argument this is has not been given yet. */
  List<Named> parameters() {
    return within(Argument.class).stream()
        .flatMap(
            argument -> {
              List<Argument> given =
                  EcoreUtil2.typeSelect(argument.eContainer().eContents(), Argument.class);
              return names.parametersOf(argument.eContainer()).stream()
                  .filter(
                      each ->
                          given.stream()
                              .noneMatch(other -> each.getName().equals(other.getName())));
            })
        .toList();
  }

  /** The labels of the variable that a value here is compared with or assigned to. */
  List<Literal> expectedLabels() {
    EObject parent = context.eContainer();
    Optional<Named> subject = within(RowGroup.class).flatMap(group -> names.resolve(group).found());
    if (parent instanceof Binary binary && binary.getLeft() instanceof Reference left) {
      subject = names.resolve(left).found();
    } else if (parent instanceof Assignment assignment
        && assignment.getTarget() instanceof Reference target) {
      subject = names.resolve(target).found();
    } else if (parent instanceof Data data) {
      subject = Optional.of(data);
    } else if (parent instanceof Argument argument) {
      subject =
          names
              .resolve(argument)
              .found()
              .or(() -> within(RowGroup.class).flatMap(group -> names.resolve(group).found()));
    }
    return subject.map(names::labelsOf).orElse(List.of());
  }
}
