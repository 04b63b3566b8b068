package org.covey.api;

import java.util.List;

/**
 * A requirement, or a bare tag, and what a suite shows of it.
 *
 * @param verdict {@code proved}, {@code refuted}, {@code vacuous}, {@code undecided} or {@code
 *     informal}
 * @param standing {@code failed}, {@code untested}, {@code incomplete}, {@code unreviewed}, {@code
 *     assumed} or {@code covered}
 * @param needsReview whether its wording has changed since its links were made or reviewed
 * @param tests those that trigger it, or take an element with its tag
 * @param elements the ids of the goals of those that bear its tag
 */
public record RequirementTrace(
    String name,
    String text,
    String formula,
    String verdict,
    String standing,
    boolean needsReview,
    List<String> tests,
    List<String> elements) {}
