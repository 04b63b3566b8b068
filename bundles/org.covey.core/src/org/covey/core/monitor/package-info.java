/** Compiles temporal formulas to code that runs beside a model, or over the rows of a log. */
package org.covey.core.monitor;
