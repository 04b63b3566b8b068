/**
 * Holds what implements a model to that model's invariants and requirements, by its outputs alone.
 */
package org.covey.target.judge;
