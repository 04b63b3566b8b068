/**
 * Decides requirements: proofs, violations, responses that never come, vacuity and contradictions.
 * Start at {@code RequirementCheck}.
 */
package org.covey.engine.requirement;
