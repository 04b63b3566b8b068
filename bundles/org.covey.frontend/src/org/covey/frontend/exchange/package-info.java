/** Requirements from other tools: spreadsheets, ReqIF and FRET, as text in the language. */
package org.covey.frontend.exchange;
