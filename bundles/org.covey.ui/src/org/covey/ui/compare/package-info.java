/** Compares the model in front with another file, its local history or a git revision. */
package org.covey.ui.compare;
