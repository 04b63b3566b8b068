/** The form in which a model's names are bound to C code. */
package org.covey.ui.binding;
