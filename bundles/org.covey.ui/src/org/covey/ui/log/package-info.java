/** Adding a recorded log to a suite as a test. */
package org.covey.ui.log;
