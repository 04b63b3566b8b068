package org.covey.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;

/** Remembers why writing failed, which {@code System.out} keeps to itself. */
final class StandardOutput extends FileOutputStream {
  private volatile Optional<String> failure = Optional.empty();

  StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      failure = Optional.of(String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /** A reader that has had enough, such as {@code head}, has lost nothing. */
  Optional<String> loss() {
    return failure.filter(message -> !message.contains("pipe"));
  }
}
