package org.covey.cli;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the expressions and assignments of a {@link RandomModelText}. */
record RandomTerms(Random random) {
  private static final List<String> INTEGERS =
      List.of("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64");
  private static final List<String> FLOATS = List.of("single", "double");

  /** An input and an output of each type. */
  static String declarations() {
    return Stream.concat(INTEGERS.stream(), FLOATS.stream())
        .map(type -> "input in_%1$s: %1$s\noutput out_%1$s: %1$s\n".formatted(type))
        .collect(Collectors.joining());
  }

  String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String assignment(int depth) {
    String type = oneOf(INTEGERS);
    return switch (random.nextInt(10)) {
      case 0 -> "flag = " + condition(depth);
      case 1 -> "out_%s %s %s".formatted(oneOf(FLOATS), oneOf("=", "=", "+=", "*="), real(depth));
      case 2 ->
          "grid[%s & 1][mod(%s, 3)] %s int16(%s)"
              .formatted(integer(0), integer(1), oneOf("=", "-="), integer(depth));
      case 3 -> "out_%s++".formatted(type);
      case 4 -> "out_uint64 += " + unsigned(depth);
      // Each value leaves its mark, even if the next statement stores to the same place.
      default ->
          "out_%1$s = %1$s(%2$s) trail = trail * 3 + uint32(out_%1$s)"
              .formatted(type, integer(depth));
    };
  }

  String condition(int depth) {
    String relation = oneOf("==", "!=", "<", "<=", ">", ">=");
    return switch (random.nextInt(depth == 0 ? 4 : 10)) {
      case 0 -> oneOf("go", "!go", "flag");
      case 1 -> "pick %s %s".formatted(oneOf("==", "!="), oneOf("colour", "red", "blue"));
      case 2, 3 -> "small %s %d".formatted(relation, random.nextInt(10));
      case 4 -> "(%s %s %s)".formatted(real(depth - 1), relation, real(depth - 1));
      case 5 ->
          "((%s) %s !(%s))"
              .formatted(
                  condition(depth - 1),
                  oneOf("&&", "||", "&&", "||", "&", "^", "=="),
                  condition(depth - 1));
      case 6 -> "(%s %s %s)".formatted(unsigned(depth - 1), relation, unsigned(depth - 1));
      default -> "(%s %s %s)".formatted(integer(depth - 1), relation, integer(depth - 1));
    };
  }

  /** Of any integer type but uint64, which meets no negative number. */
  private String integer(int depth) {
    String type = oneOf(INTEGERS.subList(0, INTEGERS.size() - 1));
    return switch (random.nextInt(depth == 0 ? 5 : 16)) {
      case 0, 1 -> "in_" + type;
      case 2 -> oneOf("out_" + type, "small", "level", "K", "free", "int32(pick)", "int32(go)");
      case 3 ->
          "%s(%s)"
              .formatted(
                  type,
                  oneOf(
                      "1",
                      "3",
                      "-1",
                      "255",
                      "256",
                      "32767",
                      "-32768",
                      "65535",
                      "70000",
                      "-2147483648",
                      "4294967295"));
      case 4 -> oneOf("grid[1][2]", "STEPS[in_uint8 % 4]", "grid[int32(go)][int32(pick)]");
      case 5, 6, 7, 8 ->
          "(%s %s %s)"
              .formatted(
                  integer(depth - 1), oneOf("+", "-", "*", "&", "|", "^"), integer(depth - 1));
      case 9 ->
          "(%s %s %s)"
              .formatted(
                  integer(depth - 1),
                  oneOf("<<", ">>"),
                  random.nextBoolean() ? integer(0) : random.nextInt(34));
      case 10 ->
          oneOf("(%s / %s)", "(%s %% %s)", "mod(%s, %s)")
              .formatted(
                  integer(depth - 1),
                  random.nextInt(12) == 0 ? "in_" + type : "(" + integer(depth - 1) + " | 1)");
      case 11 -> "%s(%s)".formatted(oneOf("-", "~", "abs", "sign"), integer(depth - 1));
      case 12 ->
          "%s(%s, %s)".formatted(oneOf("min", "max"), integer(depth - 1), integer(depth - 1));
      case 13 ->
          "(%s ? %s : %s)".formatted(condition(depth - 1), integer(depth - 1), integer(depth - 1));
      case 14 -> "saturate(%s, %s, %s)".formatted(integer(depth - 1), integer(0), integer(0));
      default ->
          "%s(%s)"
              .formatted(
                  type,
                  random.nextBoolean()
                      ? real(depth - 1)
                      : random.nextBoolean() ? unsigned(depth - 1) : integer(depth - 1));
    };
  }

  private String unsigned(int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 7)) {
      case 0 -> oneOf("in_uint64", "out_uint64", "uint64(18446744073709551615)", "uint64(5)");
      case 1 -> "uint64(" + integer(depth) + ")";
      case 2 -> "uint64(" + real(depth - 1) + ")";
      case 3 -> "%s(%s)".formatted(oneOf("-", "~", "abs", "sign"), unsigned(depth - 1));
      case 4 ->
          oneOf("(%s / (%s | 1))", "mod(%s, %s | 1)", "min(%s, %s)")
              .formatted(unsigned(depth - 1), unsigned(depth - 1));
      default ->
          "(%s %s %s)"
              .formatted(
                  unsigned(depth - 1), oneOf("+", "-", "*", "&", ">>", "<<"), unsigned(depth - 1));
    };
  }

  /** Only what every library computes exactly. */
  private String real(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0 -> "in_" + oneOf(FLOATS);
      case 1 -> "%s(%s)".formatted(oneOf(FLOATS), oneOf("0.1", "-2.5", "0", "1e30", "K"));
      case 2 ->
          "%s(%s)".formatted(oneOf(FLOATS), random.nextInt(6) == 0 ? "in_uint64" : integer(depth));
      case 3 ->
          "%s(%s)"
              .formatted(
                  oneOf("-", "abs", "sign", "floor", "ceil", "round", "truncate", "sqrt", "single"),
                  real(depth - 1));
      case 4 ->
          "%s(%s, %s)".formatted(oneOf("min", "max", "mod"), real(depth - 1), real(depth - 1));
      case 5 -> "lookup(%s, [-1, 0, 9], [5, 0.5, 70])".formatted(real(depth - 1));
      default ->
          "(%s %s %s)".formatted(real(depth - 1), oneOf("+", "-", "*", "/"), real(depth - 1));
    };
  }
}
