/** The Requirements view, with the import and the editing of requirements. */
package org.covey.ui.requirements;
