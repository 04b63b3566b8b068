/** What an implementation gave in each step of a test, kept in a file for the IDE to plot. */
package org.covey.suite.recording;
