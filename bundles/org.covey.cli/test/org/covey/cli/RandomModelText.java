package org.covey.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a model whose chart has a little of everything. The language may refuse one now and then.
 */
final class RandomModelText {
  private static final String DATA =
      """
      period 0.1
      input go: bool
      input small: -3..12
      input pick: {red, green, blue}
      output colour: {red, green, blue}
      output flag: bool
      output level: -40..900
      output trail: uint32
      output grid: int16[2][3] = [[1, 2, 3], [4, 5, -6]]
      local free: 1..9 = any
      const K = 7
      const STEPS = [3, -1, 40000, 0]
      """;

  private final Random random;
  private final RandomTerms terms;
  private final List<String> states = new ArrayList<>();
  private final List<String> junctions = new ArrayList<>();
  private final boolean broadcasts;
  private final boolean hasEvents;
  private int names;

  private RandomModelText(long seed) {
    random = new Random(seed);
    terms = new RandomTerms(random);
    broadcasts = random.nextInt(3) == 0;
    hasEvents = random.nextBoolean();
  }

  static String chart(long seed) {
    return new RandomModelText(seed).chart();
  }

  /** Has no chart, and tries the operators on every type. */
  static String arithmetic(long seed, int statements) {
    RandomModelText model = new RandomModelText(seed);
    return DATA
        + RandomTerms.declarations()
        + "task T {\n"
        + model.times(statements, () -> model.terms.assignment(3) + "\n")
        + "}\n";
  }

  private String chart() {
    String shape = composite(0);
    StringBuilder text = new StringBuilder();
    Matcher gap = Pattern.compile("<(\\w+)>").matcher(shape);
    while (gap.find()) {
      gap.appendReplacement(text, gap.group(1).equals("state") ? terms.oneOf(states) : target());
    }
    gap.appendTail(text);
    return DATA
        + RandomTerms.declarations()
        + (hasEvents ? "input event A\ninput event B\n" : "")
        + "block lag = delay(level) + (rose(go) ? 1 : 0)\noutput block slow = integrator(lag, high: 500)\n"
        + "function next(c: {red, green, blue}): {red, green, blue} { trail++ if c == red { return green } return pick }\n"
        + "function down(n: int32): int32 { if n <= 0 { return 0 } return n % 3 + down(n - 1) }\n"
        + "chart C %s {\nlocal event E\n"
            .formatted(terms.oneOf("", "(enterAtReset)", "(restart = small == 12)"))
        + "flow half(n: int32) -> y: int32 { default -> a junction a { -> a : [y * 2 < n && y < 9] { y++ } -> b } junction b }\n"
        + cycles()
        + text
        + "}\n";
  }

  /** A graphical function whose junctions jump back and forth, until its fuel is spent. */
  private String cycles() {
    int count = 2 + random.nextInt(4);
    Supplier<String> jump =
        () ->
            "-> k%d : [fuel > 0 && %s] { fuel-- trail = trail * 5 + %d }\n"
                .formatted(
                    random.nextInt(count),
                    terms.oneOf("fuel % 2 == 0", "fuel % 3 > 0", "go"),
                    names++);
    StringBuilder text = new StringBuilder("flow wander(fuel: int32) {\ndefault -> k0\n");
    for (int i = 0; i < count; i++) {
      text.append(
          "junction k%d {\n%s%s}\n"
              .formatted(
                  i,
                  times(random.nextInt(3), jump),
                  random.nextInt(6) == 0 ? "" : "-> k" + (i + 1) + "\n"));
    }
    return text + "junction k%d\n}\n".formatted(count);
  }

  private String target() {
    return !junctions.isEmpty() && random.nextInt(3) == 0
        ? terms.oneOf(junctions)
        : terms.oneOf(states);
  }

  private String times(int count, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(Collectors.joining());
  }

  /** Its members. Targets are left as gaps, until all the states are known. */
  private String composite(int depth) {
    StringBuilder text = new StringBuilder();
    List<String> children =
        Stream.generate(() -> "S" + names++).limit(2 + random.nextInt(2)).toList();
    states.addAll(children);
    text.append("default -> %s : %s\n".formatted(children.get(1), "[" + terms.condition(0) + "]"));
    text.append("default -> %s\n".formatted(children.get(0)))
        .append(depth > 0 && random.nextInt(3) == 0 ? "history H" + names++ + "\n" : "");
    for (int left = random.nextInt(3); left > 0; left--) {
      String name = "j" + names++;
      // One may lead only to those before it, so the loops are those of the flows.
      List<String> onward = new ArrayList<>(junctions);
      onward.addAll(List.of("<state>", "<state>"));
      text.append(
          "junction %s {\n%s}\n"
              .formatted(
                  name, times(random.nextInt(3), () -> "-> " + terms.oneOf(onward) + label())));
      junctions.add(name);
    }
    children.forEach(child -> text.append(state(child, depth)));
    return text.toString();
  }

  private String state(String name, int depth) {
    String members =
        "entry: trail = trail * 31 + %d %s\n".formatted(names++, maybe(this::statement))
            + maybe(() -> "during: " + statement() + "\n")
            + maybe(() -> "exit: trail = trail * 7 + 1 " + maybe(this::statement) + "\n")
            + maybe(() -> "on " + trigger() + ": " + statement() + "\n")
            + times(1 + random.nextInt(2), () -> "-> <any>" + label())
            + (random.nextInt(5) == 0 ? "inner -> " + name + label() : "");
    int kind = depth >= 2 ? 0 : random.nextInt(5 + 4 * depth);
    if (kind == 1) {
      return "state %s parallel {\n%s%s}\n"
          .formatted(
              name, members, times(2, () -> "state R" + names++ + " {\n" + composite(2) + "}\n"));
    }
    return "state %s {\n%s%s}\n".formatted(name, members, kind == 2 ? composite(depth + 1) : "");
  }

  private String maybe(Supplier<String> part) {
    return random.nextInt(3) == 0 ? part.get() : "";
  }

  private String trigger() {
    return terms.oneOf(
        hasEvents ? "A" : "after(2, tick)",
        hasEvents ? "B" : "every(3, tick)",
        broadcasts ? "E" : "at(2, tick)",
        "after(0.3, sec)");
  }

  private String label() {
    String guard =
        random.nextInt(5) == 0
            ? terms.oneOf(
                "in(<state>)",
                "duration(go) > 0.1",
                "half(int32(small)) > 2",
                "next(colour) == blue")
            : terms.condition(1);
    String passes = maybe(this::trigger) + (random.nextInt(5) > 0 ? " [" + guard + "]" : "");
    String label =
        passes + maybe(() -> " { " + statement() + " }") + maybe(() -> " / " + statement());
    return (label.isEmpty() ? "" : " : " + label) + "\n";
  }

  private String statement() {
    String counter = "v" + names++;
    return switch (random.nextInt(12)) {
      case 0, 1 ->
          broadcasts
              ? terms.oneOf("send(E, <state>)", "if " + terms.condition(0) + " { send(E) }")
              : "colour = next(colour)";
      case 2 -> "if %s { %s } else { %s }".formatted(terms.condition(1), statement(), statement());
      case 3 ->
          "for %1$s in 0..%2$s { if %3$s { %4$s } grid[%1$s %% 2][1] += %1$s %5$s }"
              .formatted(
                  counter,
                  terms.oneOf("2", "small"),
                  terms.condition(0),
                  terms.oneOf("break", "continue"),
                  statement());
      case 4 ->
          "var %1$s = small while %1$s > 2 { %1$s -= 3 if %2$s { %3$s } %4$s }"
              .formatted(
                  counter, terms.condition(0), terms.oneOf("break", "continue"), statement());
      case 5 ->
          "trail += uint32(int32(trail) + int32(next(pick)) * down(int32(small) * %s))"
              .formatted(terms.oneOf("1", "1", "17"));
      case 6 -> "level = level + small * free";
      case 7 -> "colour = " + terms.oneOf("pick", "go ? blue : colour", "next(green)");
      case 8 -> "wander(int32(small))";
      default -> terms.assignment(2);
    };
  }
}
