package org.covey.ui.trace;

/**
 * A lane at the cursor, in words. Each is empty where there is nothing to say.
 *
 * @param reference the value in the run that is compared with
 * @param difference the value less the reference
 * @param band the values that pass
 */
public record LaneReadout(
    String value, String reference, String difference, String band, boolean differs) {
  public static final LaneReadout NONE = new LaneReadout("", "", "", "", false);
}
