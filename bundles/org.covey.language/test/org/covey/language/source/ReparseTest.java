package org.covey.language.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.covey.core.source.Location;
import org.covey.language.load.Language;
import org.covey.language.model.Transition;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A parse that reuses an earlier one must equal a parse of the whole text. */
class ReparseTest {
  private static final int EDITS = 200 * Integer.getInteger("covey.seeds", 1);

  private static final String MODEL =
      """
      period 0.1
      input x: 0..9
      input event go
      output y: {low, high} = low
      enum Gear { one, two }
      function twice(a: int32): int32 { if a > 3 { return -a } return 2 * (a + 1) }
      task count { var n = 0; while n < 2 { n++ } }
      requirement R-1 "It {rises}": when x > 2 the pump shall within 2 s satisfy y == high
      chart Pump {
        default -> Off // a } in a comment
        state Off @R-1 {
          entry: y = low
          -> On.'Slow {' : go [x > twice(2) && !(x == 7)] { y = high } / y = low
        }
        /* a { in
           a comment */
        state On parallel {
          state 'Slow {' { during: y = x < 2 ? low : high
            -> pick }
          state Off { -> Nowhere }
          junction pick { -> Off : [x == 1] }
          flow half(a: int32) -> b: int32 { default -> end : { b = a / 2 } junction end }
          history h
        }
      }
      invariant calm: once (x == 1) => y == low
      define busy = x > 1
      table Rules {
        columns a, 2 @R-1, c
        when x {
          < 3: a, /* why */ 2
          3..9 || == 1: c
        }
        then y { low: a
          high: - }
        call { Other: c }
      }
      """;

  private static final List<String> SNIPPETS =
      List.of(
          "{",
          "}",
          "{ }",
          "/*",
          "*/",
          "//",
          "/* c */",
          "// c\n",
          "'",
          "\"",
          "\n",
          "\r\n",
          " ",
          "x",
          "1",
          ",",
          ":",
          "(",
          ")",
          "\u00e9",
          "$",
          "state N ",
          "state N { -> Off }",
          "-> On ",
          "junction ",
          "when ",
          "call ",
          "table T ",
          "chart C ",
          "\nassume q: once x > 1\n",
          "\ndefine d = ",
          "\nrequirement R-2: x shall ");

  /** With its brace on a line of its own, a body is reused even when its head is broken. */
  @ParameterizedTest
  @ValueSource(strings = {" {", "\n{"})
  void equalsAWholeParseAfterAnyEdits(String brace) {
    Random random = new Random(20);
    Source first = Language.parse("m.covey", MODEL.replaceAll("(?<!It|Slow) \\{", brace));
    List<String> untouched = contentsOf(first);
    assertThat(first.syntaxProblems()).isEmpty();
    Source good = first;
    Source latest = first;
    int sound = 0;
    for (int i = 0; i < EDITS; i++) {
      good = i % 25 == 0 ? first : good;
      // Mostly the next edit takes a mistake back, as it changes something else.
      String text = edited(random.nextInt(5) == 0 ? latest.text() : good.text(), random);
      latest = Language.reparse(random.nextInt(10) == 0 ? latest : good, text);
      assertThat(contentsOf(latest))
          .as(text)
          .isEqualTo(contentsOf(Language.parse("m.covey", text)));
      if (latest.syntaxProblems().isEmpty()) {
        good = latest;
        sound++;
      }
    }
    assertThat(sound).isBetween(EDITS / 5, EDITS * 4 / 5);
    assertThat(contentsOf(first)).isEqualTo(untouched);
  }

  @Test
  void parsesOnlyTheBodiesThatAnEditIsIn() {
    String text = MODEL.replace("entry: y = low", "entry: y = high");
    ReusingParser parser =
        Language.service(SourceParser.class).reusing(Language.parse("", MODEL), text);
    assertThat(parser.attempt()).isPresent();
    assertThat(parser.copiedLength())
        .isEqualTo(
            between("): int32 {", "}\ntask")
                + between("count {", "}\nrequirement")
                + between("parallel {", "}\n}\ninvariant")
                + MODEL.lastIndexOf('}')
                - MODEL.indexOf("\n  columns"));
  }

  @Test
  void aSyntaxErrorCostsAWholeParseOnlyIfItsRecoveryReadsIntoABody() {
    SourceParser parser = Language.service(SourceParser.class);
    String good = "input x: bool\nchart C\n{ state A }";
    Source earlier = Language.parse("", good);
    String beside = good.replace("x: ", "x: : ");
    String headless = good.replace("chart C", "C");
    ReusingParser reusing = parser.reusing(earlier, beside);
    assertThat(reusing.attempt().orElseThrow().hasSyntaxErrors()).isTrue();
    assertThat(reusing.copiedLength()).isEqualTo(" state A ".length());
    assertThat(parser.reusing(earlier, headless).attempt()).isEmpty();
    for (String text : List.of(beside, headless, good.replace("chart C", "chart C (a"))) {
      assertThat(contentsOf(Language.reparse(earlier, text)))
          .isEqualTo(contentsOf(Language.parse("", text)));
    }
  }

  @Test
  void doesNotReuseABodyInSomethingOfAnotherKind() {
    String name = "n".repeat(80);
    Source task = Language.parse("", "task " + name + " { y = 1 }");
    assertThat(Language.reparse(task, "chart " + name + " { y = 1 }").syntaxProblems())
        .isNotEmpty();
  }

  private static int between(String head, String tail) {
    return MODEL.indexOf(tail) - MODEL.indexOf(head) - head.length();
  }

  private static String edited(String text, Random random) {
    int at = random.nextInt(text.length());
    int line = text.lastIndexOf('\n', at) + 1;
    String snippet = SNIPPETS.get(random.nextInt(SNIPPETS.size()));
    StringBuilder next = new StringBuilder(text);
    switch (random.nextInt(6)) {
      case 0 -> next.delete(at, at + 1 + random.nextInt(3));
      case 1 -> next.insert(at, snippet);
      case 2 -> next.insert(line, snippet);
      case 3 -> next.insert(at, "*/").insert(random.nextInt(at + 1), "/*");
      case 4 -> next.delete(line, Math.max(line, text.indexOf('\n', at)));
      default -> next.insert(line, someElement(text, random) + "\n");
    }
    return next.toString();
  }

  /** From the start of a line up to the brace that closes the next body. */
  private static String someElement(String text, Random random) {
    int start = text.lastIndexOf('\n', random.nextInt(text.length())) + 1;
    int depth = 0;
    for (int at = start; at < text.length(); at++) {
      depth += text.charAt(at) == '{' ? 1 : 0;
      if (text.charAt(at) == '}' && --depth <= 0) {
        return text.substring(start, at + 1);
      }
    }
    return "";
  }

  /** Its problems, every element with its place, and every node, comments among them. */
  private static List<String> contentsOf(Source source) {
    List<String> lines = new ArrayList<>();
    source.syntaxProblems().forEach(problem -> lines.add(problem + " " + problem.at().length()));
    Map<EObject, Integer> numbers = new HashMap<>();
    List<EObject> elements = Lists.newArrayList(source.resource().getAllContents());
    elements.forEach(element -> numbers.put(element, numbers.size()));
    for (EObject element : elements) {
      lines.add(element.eClass().getName() + " in " + numbers.get(element.eContainer()));
      lines.add(element.eContainer() == null ? "" : element.eContainmentFeature().getName());
      Location at = source.locationOf(element);
      lines.add(at + " " + at.offset() + "+" + at.length() + " " + source.textOf(element));
      for (EAttribute attribute : element.eClass().getEAllAttributes()) {
        lines.add(attribute.getName() + "=" + element.eGet(attribute));
      }
      if (element instanceof Transition transition) {
        lines.add("to " + numbers.get(transition.getTarget()));
      }
    }
    for (INode node : source.resource().getParseResult().getRootNode().getAsTreeIterable()) {
      lines.add(
          node.getTotalTextRegion()
              + (node instanceof ILeafNode leaf ? " hidden: " + leaf.isHidden() : "")
              + (node.hasDirectSemanticElement() ? " is " : " in ")
              + numbers.get(node.getSemanticElement())
              + " by "
              + System.identityHashCode(node.getGrammarElement()));
    }
    return lines;
  }
}
