package org.covey.core.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Reads users' files and archives whole, within the limits that docs/limits.md states. */
public final class InputFiles {
  public static final int LARGEST_MB = 64;
  public static final int MEGABYTE = 1 << 20;
  public static final int MOST_ENTRIES = 10_000;
  private static final int LARGEST_UNPACKED_MB = 256;

  /** A parser keeps objects for each, which take far more room than the text. */
  private static final int MOST_TAGS = 4_000_000;

  private static final int PROLOGUE_BYTES = 1024;

  /** A file is past a limit. The message is for the user. */
  public static final class Excess extends IOException {
    private static final long serialVersionUID = 1L;

    private Excess(String message) {
      super(message);
    }
  }

  private InputFiles() {}

  /** Also of a pipe or a device, whose size is not known beforehand. */
  public static byte[] read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_MB * MEGABYTE + 1);
      if (bytes.length > LARGEST_MB * MEGABYTE) {
        throw new Excess("it has more than " + LARGEST_MB + " MB");
      }
      return bytes;
    }
  }

  /** The entries of a zip archive, by their names in lower case. */
  public static Map<String, byte[]> unpack(byte[] archive) throws IOException {
    Map<String, byte[]> parts = new TreeMap<>();
    int room = LARGEST_UNPACKED_MB * MEGABYTE;
    int entries = 0;
    int tags = 0;
    try (ZipInputStream zip =
        new ZipInputStream(new ByteArrayInputStream(archive), StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        String name = entry.getName().toLowerCase(Locale.ROOT);
        byte[] content = zip.readNBytes(room + 1);
        room -= content.length;
        tags += room >= 0 && name.endsWith(".xml") ? tagsIn(name, content) : 0;
        if (room < 0) {
          throw new Excess("the archive unpacks to more than " + LARGEST_UNPACKED_MB + " MB");
        } else if (++entries > MOST_ENTRIES) {
          throw new Excess("the archive has more than " + MOST_ENTRIES + " entries");
        } else if (tags > MOST_TAGS) {
          throw new Excess("the archive has more than " + MOST_TAGS + " XML tags");
        }
        parts.put(name, content);
      }
    } catch (IllegalArgumentException e) {
      throw new IOException("the name of an entry cannot be read", e);
    }
    return parts;
  }

  private static int tagsIn(String name, byte[] xml) throws Excess {
    String prologue =
        new String(xml, 0, Math.min(xml.length, PROLOGUE_BYTES), StandardCharsets.ISO_8859_1);
    if (prologue.contains("<!DOCTYPE")) {
      throw new Excess(name + " in the archive may have no document type or entities");
    }
    int tags = 0;
    for (byte letter : xml) {
      tags += letter == '<' ? 1 : 0;
    }
    return tags;
  }
}
