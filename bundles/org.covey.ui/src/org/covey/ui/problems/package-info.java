/** Finds the problems of the models that are not open, in the background. */
package org.covey.ui.problems;
