/** The grid in which a test's steps are read and edited. */
package org.covey.ui.testedit;
