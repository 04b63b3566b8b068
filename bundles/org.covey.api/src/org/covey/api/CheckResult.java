package org.covey.api;

import java.util.List;
import java.util.Map;

/**
 * What a check shows.
 *
 * @param passed whether the command line would exit with 0
 * @param failures a line for each refuted requirement or invariant and each other defect of the
 *     model, with its place
 * @param requirements by their names, in the order in which they are written
 */
public record CheckResult(
    boolean passed, List<String> failures, Map<String, RequirementOutcome> requirements) {}
