/** Paints a diagram that is laid out, on any surface, and as SVG. */
package org.covey.report.diagram.paint;
