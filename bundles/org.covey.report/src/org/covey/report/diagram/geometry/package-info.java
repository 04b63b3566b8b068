/** Points, rectangles and lines in the plane. */
package org.covey.report.diagram.geometry;
