package org.covey.api.request;

import java.math.BigDecimal;
import java.util.Map;
import org.covey.frontend.log.LogTiming;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of a log, over what the suite remembers. The maps are by the model's signals.
 *
 * @param columns an empty heading leaves an output unchecked
 * @param values at which inputs are held
 */
public record LogChoice(
    Map<String, String> columns,
    Map<String, String> values,
    Map<String, String> conversions,
    Map<String, String> tolerances,
    LogTiming timing,
    @Nullable BigDecimal period,
    @Nullable Integer slack) {}
