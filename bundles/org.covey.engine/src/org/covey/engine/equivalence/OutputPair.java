package org.covey.engine.equivalence;

import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Port;

/**
 * Two outputs that should agree.
 *
 * @param differs makes the test of their values, and may evaluate each several times
 * @param secondAsText shows a value of the second to one who knows the first
 */
public record OutputPair(
    Port first, Port second, BinaryOperator<Expr> differs, LongFunction<String> secondAsText) {}
