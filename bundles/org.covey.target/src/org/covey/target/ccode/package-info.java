/** Writes a model as C99, with the binding through which Covey checks that code. */
package org.covey.target.ccode;
