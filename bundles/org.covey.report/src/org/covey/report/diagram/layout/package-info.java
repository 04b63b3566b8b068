/** Gives nodes their places and edges their routes, and keeps them in the layout file. */
package org.covey.report.diagram.layout;
