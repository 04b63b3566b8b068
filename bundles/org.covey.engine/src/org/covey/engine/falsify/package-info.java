/**
 * Looks for runs that violate requirements by minimising their robustness over inputs with few
 * control points. It proves nothing. Start at {@code Falsifier}.
 */
package org.covey.engine.falsify;
