package org.covey.ui.trace;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What is known of a pair of runs so far.
 *
 * @param whole from the first step
 * @param detail of the stretch that was zoomed into last
 * @param changing the lanes that do not keep one value
 * @param readouts of each lane at the cursor, or none
 * @param ending why the run ends before its inputs do, or empty
 * @param referenceEnding the same of the run that it is compared with
 */
public record SurveyPicture(
    RunPair pair,
    Envelope whole,
    boolean isComplete,
    Optional<Envelope> detail,
    BitSet changing,
    List<LaneReadout> readouts,
    String ending,
    String referenceEnding) {

  /** The finest that has all of the window. */
  public Envelope envelopeFor(StepWindow window) {
    return detail
        .filter(
            part ->
                part.first() <= window.firstStep()
                    && part.last() >= Math.min(whole.last(), window.lastStep()))
        .orElse(whole);
  }

  public LaneReadout readout(int lane) {
    return readouts.isEmpty() ? LaneReadout.NONE : readouts.get(lane);
  }

  public boolean differs(int lane) {
    return whole.firstDifference(lane) > 0;
  }

  /** The lanes that differ, by the step in which they first do. */
  public List<Integer> differing() {
    return IntStream.range(0, pair.lanes().size())
        .filter(this::differs)
        .boxed()
        .sorted(Comparator.comparingLong(whole::firstDifference))
        .toList();
  }
}
