/** A chart or a block diagram as nodes and edges, without places. */
package org.covey.report.diagram.graph;
