/** Recorded logs as tests: what each column stands for, and its rows at the model's period. */
package org.covey.suite.log;
