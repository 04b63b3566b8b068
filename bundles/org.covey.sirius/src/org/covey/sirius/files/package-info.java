/** What to do when a model's file is changed or moved under Sirius. It needs no workbench. */
package org.covey.sirius.files;
