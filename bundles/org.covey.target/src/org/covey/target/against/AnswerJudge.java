package org.covey.target.against;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Stimulus;
import org.covey.target.judge.OutputJudge;
import org.jspecify.annotations.Nullable;

/**
 * Hands a command's answers to one test on to the judge of the model's requirements. They come on
 * the reader's thread, which may outlive the test.
 */
final class AnswerJudge {
  private final OutputJudge judge;
  private final Machine model;
  private final int[] given;
  private final String test;
  private boolean isOpen;

  /** The judge was made for the outputs that are not unchecked. */
  AnswerJudge(OutputJudge judge, Machine model, BitSet unchecked, String test, long[] presets) {
    this.judge = judge;
    this.model = model;
    this.test = test;
    given = IntStream.range(0, model.outputs().size()).filter(i -> !unchecked.get(i)).toArray();
    isOpen = !judge.isIdle();
    if (isOpen) {
      judge.start(presets);
    }
  }

  /** Whether it still has a use for answers. */
  synchronized boolean isOpen() {
    return isOpen;
  }

  /**
   * @param cells for an output's index its cell, or null if the command has no such column
   */
  synchronized void hear(long step, long[] inputs, IntFunction<@Nullable String> cells) {
    long[] values = Arrays.copyOf(inputs, inputs.length + given.length);
    for (int i = 0; i < given.length && isOpen; i++) {
      Port port = model.outputs().get(given[i]);
      if (judge.reads(port)) {
        String cell = cells.apply(given[i]);
        OptionalLong value = cell == null ? OptionalLong.empty() : AnswerReader.valueOf(port, cell);
        if (value.isEmpty()) {
          isOpen = false;
          judge.cutShort(
              test, "the command gives no value of %s in step %s".formatted(port.name(), step));
        }
        values[inputs.length + i] = value.orElse(0);
      }
    }
    if (isOpen) {
      judge.step(values);
    }
  }

  /** Later answers are ignored. */
  synchronized void end(Stimulus run) {
    isOpen = false;
    judge.end(run, test);
  }
}
