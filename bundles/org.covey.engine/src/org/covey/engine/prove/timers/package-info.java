/** Makes float timers count in integers, for proofs. Start at {@code FloatTimers}. */
package org.covey.engine.prove.timers;
