/** Linking elements of a model to requirements, from whichever page or view shows them. */
package org.covey.ui.link;
