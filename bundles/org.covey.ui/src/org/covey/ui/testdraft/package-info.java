/** Tests while they are edited: their undo history, their runs, and saving each change. */
package org.covey.ui.testdraft;
