/**
 * Reads FRETish sentences and temporal formulas. Their words are keywords only where they stand,
 * and in any letter case, which the language's own grammar cannot say.
 */
package org.covey.language.formula;
