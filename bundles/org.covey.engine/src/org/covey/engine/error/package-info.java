/**
 * Decides run-time errors: each way in which an operation can go wrong becomes a goal, which the
 * default engine covers or proves unreachable. Start at {@code ErrorCheck}.
 */
package org.covey.engine.error;
