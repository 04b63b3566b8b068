package org.covey.engine.sat;

import java.util.Arrays;

/**
 * Gates with two kinds of node, conjunctions and choices, each made only once. A literal is twice a
 * node's number, plus one if it is negated.
 */
final class Circuit {
  static final int FALSE = 0;
  static final int TRUE = 1;

  /** The operands that a node lacks. */
  static final int ABSENT = -1;

  private static final int ARITY = 3;

  private int[] operands = new int[ARITY * 1024];
  private int[] table = new int[2048];
  private int size;

  Circuit() {
    append(ABSENT, ABSENT, ABSENT);
  }

  static int not(int literal) {
    return literal ^ 1;
  }

  static int nodeOf(int literal) {
    return literal >> 1;
  }

  int size() {
    return size;
  }

  /** An input has no first operand, and a conjunction no third. */
  int operand(int node, int place) {
    return operands[ARITY * node + place];
  }

  int input() {
    return 2 * append(ABSENT, ABSENT, ABSENT);
  }

  /** Ties a condition to an input, which every question that reads the input then assumes. */
  void constrain(int input, int condition) {
    operands[ARITY * nodeOf(input) + 1] = condition == TRUE ? ABSENT : condition;
  }

  int and(int a, int b) {
    if (a == FALSE || b == FALSE || a == not(b)) {
      return FALSE;
    } else if (a == TRUE || a == b) {
      return b;
    }
    return b == TRUE ? a : gate(Math.min(a, b), Math.max(a, b), ABSENT);
  }

  int or(int a, int b) {
    return not(and(not(a), not(b)));
  }

  int xor(int a, int b) {
    return choose(Math.min(a, b), not(Math.max(a, b)), Math.max(a, b));
  }

  int choose(int condition, int ifTrue, int ifFalse) {
    if ((condition & 1) == 1) {
      return choose(not(condition), ifFalse, ifTrue);
    } else if (condition == FALSE || ifTrue == ifFalse) {
      return ifFalse;
    } else if (ifTrue == TRUE || ifTrue == condition) {
      return or(condition, ifFalse);
    } else if (ifTrue == FALSE || ifTrue == not(condition)) {
      return and(not(condition), ifFalse);
    } else if (ifFalse == TRUE || ifFalse == not(condition)) {
      return or(not(condition), ifTrue);
    } else if (ifFalse == FALSE || ifFalse == condition) {
      return and(condition, ifTrue);
    }
    int sign = ifTrue & 1;
    return gate(condition, ifTrue ^ sign, ifFalse ^ sign) ^ sign;
  }

  private int gate(int a, int b, int c) {
    int place = placeOf(a, b, c);
    int node = table[place];
    if (node == 0) {
      node = append(a, b, c);
      table[place] = node;
    }
    if (2 * size > table.length) {
      table = new int[Integer.highestOneBit(size) * 8];
      for (int each = 1; each < size; each++) {
        if (operand(each, 0) != ABSENT) {
          table[placeOf(operand(each, 0), operand(each, 1), operand(each, 2))] = each;
        }
      }
    }
    return 2 * node;
  }

  private int placeOf(int a, int b, int c) {
    int hash = ((a * 0x9E3779B1 + b) * 0x85EBCA6B + c) * 0xC2B2AE35;
    int mask = table.length - 1;
    int place = (hash ^ (hash >>> 15)) & mask;
    for (int node = table[place];
        node != 0 && (operand(node, 0) != a || operand(node, 1) != b || operand(node, 2) != c);
        node = table[place]) {
      place = (place + 1) & mask;
    }
    return place;
  }

  private int append(int a, int b, int c) {
    if (ARITY * (size + 1) > operands.length) {
      operands = Arrays.copyOf(operands, 2 * operands.length);
    }
    operands[ARITY * size] = a;
    operands[ARITY * size + 1] = b;
    operands[ARITY * size + 2] = c;
    return size++;
  }
}
