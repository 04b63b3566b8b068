/**
 * Joins the inputs and outputs of two models, by their names or by a binding, so that they can be
 * compared.
 */
package org.covey.api.counterpart;
