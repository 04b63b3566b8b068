package org.covey.frontend.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.covey.core.source.Problem;

/**
 * Writes C and Java files that people go on to edit, mark and all. The last line has a checksum of
 * the rest, so that an edited file is copied before it is replaced.
 */
public final class SealedSources {
  private static final int DIGITS = 16;
  private static final int SEAL_BYTES = seal(DigestUtils.getSha256Digest()).length;

  private SealedSources() {}

  /** Gives a warning that names the copy, if one was made. */
  public static Optional<Problem> write(Path file, AtomicFiles.Content content) {
    Optional<Problem> kept = keepIfEdited(file, SealedSources::isIntact);
    AtomicFiles.write(
        file,
        out -> {
          MessageDigest digest = DigestUtils.getSha256Digest();
          content.writeTo(new DigestOutputStream(out, digest));
          out.write(seal(digest));
        });
    return kept;
  }

  /** Copies the file unless it is intact, and then gives a warning that names the copy. */
  public static Optional<Problem> keepIfEdited(Path file, OwnFiles.Sign intact) {
    return OwnFiles.isReplaceable(file, intact)
        ? Optional.empty()
        : Optional.of(
            FileErrors.warning(
                file,
                "this file may have been edited, so it is kept as "
                    + OwnFiles.backUp(file).getFileName()));
  }

  /** The sentence with the checksum, for a file that cannot end in a comment. */
  public static String sealOf(String text) {
    return sentence(DigestUtils.sha256(text));
  }

  private static byte[] seal(MessageDigest digest) {
    return ("/* " + sentence(digest.digest()) + " */\n").getBytes(UTF_8);
  }

  private static String sentence(byte[] digest) {
    return "Checksum %s: if this file is edited, the next export keeps a copy."
        .formatted(Hex.encodeHexString(digest).substring(0, DIGITS));
  }

  private static boolean isIntact(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = DigestUtils.getSha256Digest();
      long body = Math.max(0, Files.size(file) - SEAL_BYTES);
      DigestUtils.updateDigest(
          digest, BoundedInputStream.builder().setInputStream(in).setMaxCount(body).get());
      return Arrays.equals(seal(digest), in.readAllBytes());
    }
  }
}
