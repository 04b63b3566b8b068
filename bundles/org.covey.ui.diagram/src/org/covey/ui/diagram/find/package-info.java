/** Finds text in diagrams. */
package org.covey.ui.diagram.find;
