/** Paints diagrams with SWT, on the screen or into a picture, and Simulink's own drawings. */
package org.covey.ui.diagram.paint;
