package org.covey.c;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Writes a C program whose behaviour is defined, given wrap-around, and which hashes its state. */
final class RandomProgram {
  private static final List<String> INTEGERS =
      List.of(
          "char",
          "signed char",
          "unsigned char",
          "short",
          "unsigned short",
          "int",
          "unsigned",
          "long",
          "unsigned long long",
          "_Bool");
  private static final List<String> LITERALS =
      List.of(
          "0",
          "1",
          "2",
          "7",
          "-1",
          "255",
          "0x8000",
          "65535u",
          "2147483647",
          "0x80000000",
          "2147483648",
          "-5L",
          "0xFFFFFFFFFFFFFFFF",
          "017",
          "'\\xf0'",
          "HIGH");
  private static final int GLOBALS = 6;
  private static final int FUNCTIONS = 3;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int callable;
  private int names;

  RandomProgram(Random random) {
    this.random = random;
  }

  String text() {
    line("#include <math.h>\nenum Level { LOW, HIGH = 9 };");
    for (int i = 0; i < GLOBALS; i++) {
      line("static %s g%d = %s;", pick(INTEGERS), i, pick(LITERALS));
    }
    line(
        "typedef struct { %s n; int s : %d; unsigned u : %d; short row[3]; } Item;",
        pick(INTEGERS), random.nextInt(2, 33), random.nextInt(1, 33));
    line("static Item items[2] = {{1, 1}, [1].row = {4, 5}}, spare, *item = &spare;");
    line("static short grid[2][4] = {1, 2, 3, 4, 5}, single, *cell = &single;");
    line("static float f = 1.5f; static double d = -0.1; static enum Level level;");
    line("static unsigned long long hash;");
    line("static void mix(unsigned long long value) { hash = hash * 1000003 + value; }");
    line(
        "static void real(double v) { int e = 0; if (!isfinite(v)) { mix(isnan(v) != 0); return; }");
    line("  for (; v != floor(v) && e < 1100; e++) v *= 2;");
    line("  mix(e); mix((long long) fmod(v, 1e18)); }");
    for (; callable < FUNCTIONS; callable++) {
      line(
          "static %s call%d(%s a, %s b, double x) {",
          pick(INTEGERS), callable, pick(INTEGERS), pick(INTEGERS));
      statements(3, 2, false);
      line("return %s; }", integer(2));
    }
    line("unsigned long long step(int a, int b, double x) {");
    statements(14, 3, false);
    IntStream.range(0, GLOBALS).forEach(i -> line("mix(g%d);", i));
    line("real(f); real(d); mix(item->s); mix(items[1].u); mix(*cell); return hash; }");
    return text.toString();
  }

  private void statements(int count, int depth, boolean inLoop) {
    for (int i = 0; i < count; i++) {
      if (depth > 0 && random.nextInt(3) == 0) {
        compound(depth - 1, inLoop);
      } else {
        simple(inLoop);
      }
    }
  }

  private void simple(boolean inLoop) {
    switch (random.nextInt(12)) {
      case 0, 1 ->
          line("%s %s= %s;", place(), pick(List.of("", "+", "-", "*", "^", "|", "&")), integer(3));
      case 2 -> line("mix(%s%s);", place(), pick(List.of("++", "--")));
      case 3 -> line("mix(%s = %s);", place(), integer(2));
      case 4 ->
          line("%s %s= %s;", pick(List.of("f", "d")), pick(List.of("", "", "+", "*")), real(3));
      case 5 -> line("real(%s);", real(3));
      case 6 ->
          line(
              "cell = %s;",
              pick(List.of("&single", "&grid[a & 1][b & 3]", "item->row + (a & 1)", "*grid + 5")));
      case 7 ->
          line(
              pick(
                  List.of(
                      "item = &items[b & 1];",
                      "item = &spare;",
                      "spare = items[a & 1];",
                      "items[0] = *item;")));
      case 8 ->
          line(
              callable == 0 ? "level = a & 1 ? LOW : HIGH;" : "mix(call%d(%s, %s, %s));",
              random.nextInt(Math.max(1, callable)),
              integer(1),
              integer(1),
              real(1));
      case 9 ->
          line("if (%s) %s;", integer(2), inLoop ? pick(List.of("break", "continue")) : "mix(3)");
      default -> line("mix(%s);", integer(4));
    }
  }

  private void compound(int depth, boolean inLoop) {
    int name = names++;
    switch (random.nextInt(6)) {
      case 0 -> {
        line("for (int i%d = 0; i%1$d < (%s & 3); i%1$d++) {", name, integer(1));
        statements(3, depth, true);
      }
      case 1 -> {
        line("{ int i%d = 0; do {", name);
        statements(3, depth, true);
        line("} while (++i%d < 3 && %s);", name, integer(1));
      }
      case 2 -> {
        line("switch (%s & 7) {", integer(2));
        for (String label :
            List.of("case 0", "case 5", pick(List.of("default", "case 4")), "case 1", "case 2")) {
          line("%s: ;", label);
          statements(random.nextInt(3), depth, inLoop);
          line(random.nextBoolean() ? "break;" : "");
        }
      }
      case 3 -> {
        line(
            "{ int i%d = 0; if (%s) goto in%1$d; back%1$d: if (%s) {",
            name, integer(1), integer(1));
        statements(1, depth, inLoop);
        line("} else { mix(5); in%d: ;", name);
        statements(1, depth, inLoop);
        line("} if (i%d++ < 2 && %s) goto back%1$d;", name, integer(1));
      }
      default -> {
        line("if (%s) {", integer(3));
        statements(2, depth, inLoop);
        line("} else {");
        statements(2, depth, inLoop);
      }
    }
    line("}");
  }

  private String place() {
    return random.nextBoolean()
        ? "g" + random.nextInt(GLOBALS)
        : pick(
            List.of(
                "(*cell)",
                "grid[b & 1][a & 3]",
                "item->n",
                "item->s",
                "item->u",
                "items[a & 1].s",
                "items[b & 1].row[a & 1]",
                "spare.u"));
  }

  private String integer(int depth) {
    if (depth == 0) {
      return pick(
          List.of(
              place(), place(), "a", "b", pick(LITERALS), pick(List.of("level", "sizeof(Item)"))));
    }
    String a = integer(depth - 1);
    String b = integer(random.nextInt(depth));
    return switch (random.nextInt(12)) {
      case 0 -> "(%s(%s))".formatted(pick(List.of("-", "~", "!", "+")), a);
      case 1 -> "((%s) %s)".formatted(pick(INTEGERS), a);
      case 2 -> "(%s %s (%s & 31))".formatted(a, pick(List.of("<<", ">>")), b);
      case 3 -> "(%s %s ((%s & 255) - 300))".formatted(a, pick(List.of("/", "%")), b);
      case 4 -> "(%s ? %s : %s)".formatted(integer(depth - 1), a, b);
      case 5 -> "(%s %s %s)".formatted(a, pick(List.of("&&", "||")), b);
      case 6 -> "(%s %s %s)".formatted(a, pick(List.of("<", "<=", "==", "!=", ">", ">=")), b);
      case 7 -> "(%s %s %s)".formatted(real(depth - 1), pick(List.of("<", "!=", ">=")), b);
      case 8 -> "((%s) fmin(fabs(%s), 120))".formatted(pick(INTEGERS), real(depth - 1));
      default -> "(%s %s %s)".formatted(a, pick(List.of("+", "-", "*", "&", "|", "^")), b);
    };
  }

  private String real(int depth) {
    if (depth == 0) {
      return pick(List.of("x", "f", "d", "0.1f", "2.5", "1e-3", "0x1.8p3f"));
    }
    String a = real(depth - 1);
    return switch (random.nextInt(5)) {
      case 0 ->
          "((%s) %s)"
              .formatted(
                  pick(List.of("float", "double")), random.nextBoolean() ? a : integer(depth - 1));
      case 1 ->
          "%s(%s)"
              .formatted(
                  pick(
                      List.of(
                          "floor", "ceilf", "round", "trunc", "sqrt", "sqrtf", "fabsf", "rint")),
                  a);
      case 2 -> "(%s %s %s)".formatted(a, pick(List.of("+", "*")), integer(depth - 1));
      default -> "(%s %s %s)".formatted(a, pick(List.of("+", "-", "*", "/")), real(depth - 1));
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String format, Object... values) {
    text.append(format.formatted(values)).append('\n');
  }
}
