package org.covey.suite.recording;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestReader;
import org.covey.suite.TestScript;
import org.covey.suite.recording.RecordingFile.ChannelRole;
import org.covey.suite.recording.RecordingFile.RecordedChannel;
import org.covey.suite.recording.RecordingFile.RecordingHead;
import org.jspecify.annotations.Nullable;

/**
 * Writes what an implementation gives in one test, beside the inputs and what is expected. A
 * command's answers come on a thread that may outlive the test, so what comes after the close is
 * ignored.
 */
public final class OutputRecorder implements AutoCloseable {
  private final Path file;
  private final int inputs;
  private final @Nullable SignalValue[] latest;
  private @Nullable DataOutputStream out;
  private @Nullable IOException failure;
  private long steps;
  private long answered;

  /**
   * @param recordings the folder to write to, or null to record nothing
   * @param given for each of the model's outputs, the domain of the implementation's values
   */
  public OutputRecorder(
      @Nullable Path recordings,
      SuiteFolder suite,
      TestEntry test,
      Machine model,
      List<Domain> given) {
    file = RecordingFile.of(Objects.requireNonNullElse(recordings, Path.of("")), test.name());
    inputs = model.inputs().size();
    latest = new SignalValue[inputs + 2 * given.size()];
    if (recordings == null) {
      return;
    }
    List<RecordedChannel> channels = new ArrayList<>();
    model.inputs().forEach(port -> channels.add(channel(port, ChannelRole.INPUT, port.domain())));
    for (int i = 0; i < given.size(); i++) {
      Port port = model.outputs().get(i);
      channels.add(channel(port, ChannelRole.ACTUAL, given.get(i)));
      channels.add(channel(port, ChannelRole.EXPECTED, port.domain()));
    }
    try (TestScript script = new TestScript(suite, test, model)) {
      Files.createDirectories(recordings);
      out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
      RecordingFile.writeHead(out, new RecordingHead(model.period(), channels));
      for (TestReader.Row row = script.nextRow(); row != null; row = script.nextRow()) {
        for (int i = 0; i < inputs; i++) {
          write(i, steps + 1, SignalValue.of(row.hold().inputs()[i]));
        }
        steps += row.hold().repeat();
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private static RecordedChannel channel(Port port, ChannelRole role, Domain domain) {
    return new RecordedChannel(port.name(), role, domain);
  }

  /** Whether it has a use for values. */
  public synchronized boolean isOpen() {
    return out != null && failure == null;
  }

  /** A value holds until another is recorded, up to the last step that is {@link #answered}. */
  public synchronized void actual(long step, int output, @Nullable SignalValue value) {
    write(inputs + 2 * output, step, value);
  }

  public synchronized void expected(long step, int output, @Nullable SignalValue value) {
    write(inputs + 2 * output + 1, step, value);
  }

  public synchronized void answered(long step) {
    answered = step;
  }

  private void write(int channel, long step, @Nullable SignalValue value) {
    if (out != null && failure == null && !Objects.equals(value, latest[channel])) {
      latest[channel] = value;
      try {
        out.writeInt(channel);
        out.writeLong(step);
        RecordingFile.writeValue(out, value);
      } catch (IOException e) {
        failure = e;
      }
    }
  }

  @Override
  public synchronized void close() {
    for (int channel = inputs; channel < latest.length; channel++) {
      write(channel, answered + 1, null);
    }
    try (DataOutputStream open = out) {
      out = null;
      if (open != null) {
        open.writeInt(RecordingFile.END);
        open.writeLong(steps);
      }
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null) {
      throw FileErrors.of(file, "cannot record the outputs for the plot: " + failure.getMessage());
    }
  }
}
