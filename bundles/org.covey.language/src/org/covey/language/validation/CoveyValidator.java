package org.covey.language.validation;

/** Shows Covey's problems to tools that validate through EMF. */
public class CoveyValidator extends AbstractCoveyValidator {}
