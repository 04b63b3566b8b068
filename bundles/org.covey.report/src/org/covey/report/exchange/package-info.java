/** Requirements with their verdicts and tests, for other tools: spreadsheets and ReqIF. */
package org.covey.report.exchange;
