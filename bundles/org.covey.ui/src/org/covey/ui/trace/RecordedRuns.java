package org.covey.ui.trace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.covey.suite.recording.RecordingFile;
import org.covey.suite.recording.RecordingFile.ChannelRole;
import org.covey.suite.recording.RecordingFile.RecordedChannel;
import org.covey.suite.recording.RecordingFile.RecordingHead;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.trace.TracedSignal.Kind;
import org.jspecify.annotations.Nullable;

/** The two runs in the recording of a test on an implementation. */
public final class RecordedRuns implements RecordingFile.RecordingListener {
  private final List<SignalChanges> values = new ArrayList<>();
  private RecordingHead head = new RecordingHead(Optional.empty(), List.of());
  private long length;

  private RecordedRuns() {}

  public static RecordedRuns read(Path file) {
    RecordedRuns runs = new RecordedRuns();
    runs.length = RecordingFile.read(file, runs);
    return runs;
  }

  @Override
  public void begin(RecordingHead read) {
    head = read;
    head.channels().forEach(any -> values.add(new SignalChanges()));
  }

  @Override
  public void change(int channel, long step, @Nullable SignalValue value) {
    values.get(channel).set(step, value);
  }

  /** The inputs, and the outputs that the implementation gave. */
  public SignalRun actual(String title) {
    return run(title, role -> role != ChannelRole.EXPECTED);
  }

  public SignalRun expected(String title) {
    return run(title, role -> role == ChannelRole.EXPECTED);
  }

  private SignalRun run(String title, Predicate<ChannelRole> takes) {
    List<TracedSignal> signals = new ArrayList<>();
    List<SignalChanges> taken = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      RecordedChannel channel = head.channels().get(i);
      if (takes.test(channel.role()) && !values.get(i).isEmpty()) {
        Kind kind = channel.role() == ChannelRole.INPUT ? Kind.INPUT : Kind.OUTPUT;
        signals.add(new TracedSignal(channel.name(), kind, channel.domain()));
        taken.add(values.get(i));
      }
    }
    return new StoredRun(title, signals, taken, length, head.period());
  }
}
