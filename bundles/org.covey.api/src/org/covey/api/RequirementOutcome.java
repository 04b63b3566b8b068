package org.covey.api;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The verdict on a requirement.
 *
 * @param status {@code proved}, {@code refuted}, {@code vacuous}, {@code undecided} or {@code
 *     informal}
 * @param reason the proof in words, how the trace violates it, or what was tried
 * @param initial the free state that the trace starts from
 * @param trace the held inputs that violate it or, if it is undecided, come nearest to that; each
 *     row has its {@code repeat}, and a number or a label for each input
 * @param robustness how far the trace's signals are from changing its verdict
 * @param contradicts the requirements that no model could meet together with this one
 */
public record RequirementOutcome(
    String status,
    String reason,
    Map<String, Object> initial,
    List<Map<String, Object>> trace,
    OptionalDouble robustness,
    List<String> contradicts) {}
