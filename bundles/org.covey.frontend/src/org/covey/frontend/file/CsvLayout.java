package org.covey.frontend.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** How a user's CSV file is saved, so that it can be written again in the same way. */
record CsvLayout(char separator, @Nullable ByteOrderMark mark, LineDelimiter lineEnd) {
  private static final int SAMPLED_BYTES = 1 << 16;

  static CsvLayout of(Path file) throws IOException {
    try (CsvInput input = CsvInput.open(file);
        BOMInputStream head =
            BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(
                    ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
      ByteOrderMark mark = head.getBOM();
      boolean hasReturns = ArrayUtils.contains(head.readNBytes(SAMPLED_BYTES), (byte) '\r');
      return new CsvLayout(
          input.separator(), mark, hasReturns ? LineDelimiter.CRLF : LineDelimiter.LF);
    }
  }

  Charset charset() {
    return mark == null ? UTF_8 : Charset.forName(mark.getCharsetName());
  }

  /** Starts a file. The caller flushes the writer. */
  Writer start(OutputStream out) throws IOException {
    if (mark != null) {
      out.write(mark.getBytes());
    }
    return new BufferedWriter(new OutputStreamWriter(out, charset()));
  }

  /** It keeps nothing back, so that other text can go between its rows. */
  CsvWriter rowsTo(Writer out) {
    return CsvWriter.builder()
        .fieldSeparator(separator)
        .lineDelimiter(lineEnd)
        .bufferSize(0)
        .build(out);
  }
}
