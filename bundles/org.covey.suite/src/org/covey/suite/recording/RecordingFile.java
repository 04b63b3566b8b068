package org.covey.suite.recording;

import com.google.common.hash.Hashing;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.ToleranceBand;
import org.jspecify.annotations.Nullable;

/**
 * The file of one test's recording: its channels, then each change of one. It only passes from the
 * worker to the IDE that started it, so the format has no version.
 */
public final class RecordingFile {
  static final int END = -1;

  /** What a channel holds. */
  public enum ChannelRole {
    INPUT,
    ACTUAL,
    EXPECTED
  }

  /** One signal of the recording, in the model's units. */
  public record RecordedChannel(String name, ChannelRole role, Domain domain) {}

  /** The period is the model's. */
  public record RecordingHead(Optional<BigDecimal> period, List<RecordedChannel> channels) {}

  /** Hears a recording. The changes of each channel come in the order of their steps. */
  public interface RecordingListener {
    void begin(RecordingHead head);

    /** The value is null if the channel has none from this step on. */
    void change(int channel, long step, @Nullable SignalValue value);
  }

  private RecordingFile() {}

  /** A test's name need not be fit for a file. */
  public static Path of(Path folder, String test) {
    return folder.resolve(Hashing.sha256().hashString(test, StandardCharsets.UTF_8).toString());
  }

  /** Gives the steps of the test. */
  public static long read(Path file, RecordingListener listener) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      listener.begin(readHead(in));
      for (int channel = in.readInt(); channel != END; channel = in.readInt()) {
        listener.change(channel, in.readLong(), readValue(in));
      }
      return in.readLong();
    } catch (IOException e) {
      throw FileErrors.of(file, "the outputs of this run can no longer be read; run it again");
    }
  }

  static void writeHead(DataOutputStream out, RecordingHead head) throws IOException {
    out.writeUTF(head.period.map(BigDecimal::toString).orElse(""));
    out.writeInt(head.channels.size());
    for (RecordedChannel channel : head.channels) {
      out.writeUTF(channel.name);
      out.writeByte(channel.role.ordinal());
      out.writeByte(channel.domain.type().ordinal());
      out.writeLong(channel.domain.low());
      out.writeLong(channel.domain.high());
      out.writeInt(channel.domain.labels().size());
      for (String label : channel.domain.labels()) {
        out.writeUTF(label);
      }
    }
  }

  private static RecordingHead readHead(DataInputStream in) throws IOException {
    String period = in.readUTF();
    List<RecordedChannel> channels = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      String name = in.readUTF();
      ChannelRole role = ChannelRole.values()[in.readByte()];
      Type type = Type.values()[in.readByte()];
      long low = in.readLong();
      long high = in.readLong();
      List<String> labels = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        labels.add(in.readUTF());
      }
      channels.add(new RecordedChannel(name, role, new Domain(type, low, high, labels)));
    }
    return new RecordingHead(
        Optional.of(period).filter(text -> !text.isEmpty()).map(BigDecimal::new), channels);
  }

  static void writeValue(DataOutputStream out, @Nullable SignalValue value) throws IOException {
    out.writeBoolean(value != null);
    if (value != null) {
      ToleranceBand band = value.band();
      out.writeLong(value.raw());
      out.writeByte(value.ruling().ordinal());
      out.writeBoolean(band != null);
      if (band != null) {
        out.writeByte(band.type().ordinal());
        out.writeLong(band.low());
        out.writeLong(band.high());
      }
    }
  }

  private static @Nullable SignalValue readValue(DataInputStream in) throws IOException {
    if (!in.readBoolean()) {
      return null;
    }
    long raw = in.readLong();
    SignalValue.Ruling ruling = SignalValue.Ruling.values()[in.readByte()];
    ToleranceBand band =
        in.readBoolean()
            ? new ToleranceBand(Type.values()[in.readByte()], in.readLong(), in.readLong())
            : null;
    return new SignalValue(raw, band, ruling);
  }
}
