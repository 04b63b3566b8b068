/** Draws runs as lanes over a time axis, with a cursor, zoom, and the pen that draws an input. */
package org.covey.ui.plot;
