package org.covey.language.ide;

/** Xtext's editor services, unchanged. */
public class CoveyIdeModule extends AbstractCoveyIdeModule {}
