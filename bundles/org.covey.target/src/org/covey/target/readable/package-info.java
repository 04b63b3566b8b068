/**
 * Reshapes a machine into code that a person would write, in no language yet. The lowering stays
 * the one source of semantics; {@link org.covey.target.readable.ReadableProgram} is the way in.
 */
package org.covey.target.readable;
