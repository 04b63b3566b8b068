/**
 * Terms as circuits, and a SAT solver for the many small questions of a search for lemmas. No proof
 * rests on it: Z3 confirms what it finds. Start at {@code CircuitSolver}.
 */
package org.covey.engine.sat;
