/** The signals of runs, step by step, and where two runs differ. Nothing here needs a widget. */
package org.covey.ui.trace;
