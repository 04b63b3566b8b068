/**
 * Reads recorded signals as loggers and spreadsheets save them, and judges requirements on them.
 */
package org.covey.frontend.log;
