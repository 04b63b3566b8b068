package org.covey.report.exchange;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.covey.core.machine.Requirement;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.exchange.ColumnRole;
import org.covey.frontend.exchange.ReqIfOrigin;
import org.covey.frontend.exchange.ReqIfXml;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.w3c.dom.Element;

/**
 * Requirements as ReqIF. Those that came from a ReqIF file go back in a copy of it, which keeps its
 * identifiers, hierarchy, formatting and attachments, and gains attributes for Covey's results.
 */
public final class ReqIfExport {
  /** What the schema takes for an identifier, less the rarer letters. */
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][\\w.-]*");

  private final Path out;
  private final String title;
  private final Instant time;
  private final List<Problem> warnings = new ArrayList<>();

  /** By the names that the entries of the original's archive have, in lower case. */
  private final Map<String, ReqIfDraft> drafts = new TreeMap<>();

  private final Map<String, String> originalTexts = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private Optional<Path> original = Optional.empty();

  private ReqIfExport(Path out, String title, Instant time) {
    this.out = out;
    this.title = title;
    this.time = time;
  }

  /** The title is that of a new specification. Gives the warnings. */
  public static List<Problem> write(
      List<JudgedRequirement> requirements, String title, Instant time, Path out) {
    ReqIfExport export = new ReqIfExport(out, title, time);
    export.readOriginal(originsOf(requirements));
    requirements.forEach(export::add);
    AtomicFiles.write(out, isArchive(out) ? export::writeArchive : export.onlyDraft()::writeTo);
    return export.warnings;
  }

  /** The files that the requirements came from. */
  public static List<Path> originsOf(List<JudgedRequirement> requirements) {
    return requirements.stream()
        .flatMap(each -> each.origin().stream())
        .map(ReqIfOrigin::file)
        .distinct()
        .toList();
  }

  /** Whether Covey wrote the file, and no tool has since. */
  public static boolean isMarked(Path file) throws IOException {
    try (ZipFile archive = new ZipFile(file.toFile())) {
      return OwnFiles.MARK.equals(archive.getComment());
    } catch (ZipException notAnArchive) {
      return OwnFiles.isMarked(file);
    }
  }

  private static boolean isArchive(Path file) {
    return ModelSource.of(file).extension().equals("reqifz");
  }

  private void readOriginal(List<Path> origins) {
    original = origins.stream().filter(Files::isRegularFile).findFirst();
    for (Path origin : origins) {
      if (!original.equals(Optional.of(origin))) {
        String cause =
            Files.isRegularFile(origin)
                ? "an export is a copy of one file only"
                : "this file is gone";
        warnings.add(
            FileErrors.warning(
                origin,
                cause
                    + ", so its requirements keep their identifiers, but not their types and hierarchy"));
      }
    }
    if (original.isEmpty()) {
      drafts.put("", ReqIfDraft.empty(title, time));
      return;
    }
    ReqIfXml.read(ModelSource.of(original.get()))
        .forEach((name, xml) -> drafts.put(name, ReqIfDraft.of(xml, time)));
    for (WrittenRequirement each : RequirementDocument.read(original.get()).requirements()) {
      ReqIfOrigin.of(each.attributes(), each.at())
          .ifPresent(origin -> originalTexts.put(origin.identifier(), each.text()));
    }
  }

  private void add(JudgedRequirement requirement) {
    Requirement stated = requirement.stated();
    // A requirement that was copied has the origin of the first.
    String identifier =
        requirement
            .origin()
            .map(ReqIfOrigin::identifier)
            .filter(kept -> originalTexts.containsKey(kept) || IDENTIFIER.matcher(kept).matches())
            .filter(written::add)
            .orElse(ReqIfDraft.identifier("requirement", title, stated.name()));
    List<ReqIfDraft> holders =
        drafts.values().stream().filter(draft -> draft.object(identifier).isPresent()).toList();
    if (holders.isEmpty()) {
      ReqIfDraft first = drafts.values().iterator().next();
      state(first, first.object(identifier, title), stated);
      holders = List.of(first);
    }
    List<String> results = new ArrayList<>(requirement.results());
    if (!originalTexts.getOrDefault(identifier, stated.text()).equals(stated.text())) {
      int last = results.size() - 1;
      results.set(
          last,
          ("the verdict is of another text: " + stated.text() + " " + results.get(last)).strip());
      warnings.add(
          Problem.warning(
              stated.at(),
              "%s has another text in %s, which the export keeps; import that file again"
                  .formatted(stated.name(), original.orElseThrow())));
    }
    for (ReqIfDraft draft : holders) {
      Element object = draft.object(identifier).orElseThrow();
      draft.setString(object, ColumnRole.RESULT_PREFIX + "formula", stated.formula());
      Streams.forEachPair(
          JudgedRequirement.RESULTS.stream(),
          results.stream(),
          (name, value) -> draft.setString(object, name, value));
    }
  }

  private static void state(ReqIfDraft draft, Element object, Requirement stated) {
    stated
        .attributes()
        .forEach(
            (name, value) -> {
              if (!name.equals(ReqIfOrigin.ATTRIBUTE)) {
                draft.setString(object, name, value);
              }
            });
    draft.setString(object, "ReqIF.ForeignID", stated.name());
    draft.setFormatted(object, "ReqIF.Text", stated.text());
  }

  private ReqIfDraft onlyDraft() {
    if (drafts.size() > 1) {
      throw FileErrors.of(
          out, "%s has several documents; write a .reqifz file".formatted(original.orElseThrow()));
    }
    return drafts.values().iterator().next();
  }

  private void writeArchive(OutputStream stream) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(stream)) {
      zip.setComment(OwnFiles.MARK);
      if (original.filter(ReqIfExport::isArchive).isEmpty()) {
        zip.putNextEntry(new ZipEntry(ModelSource.of(out).baseName() + ".reqif"));
        onlyDraft().writeTo(zip);
        return;
      }
      // Reading the documents has held the same entries to the limits.
      try (ZipInputStream in =
          new ZipInputStream(Files.newInputStream(original.get()), StandardCharsets.ISO_8859_1)) {
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          zip.putNextEntry(new ZipEntry(entry.getName()));
          ReqIfDraft draft = drafts.get(entry.getName().toLowerCase(Locale.ROOT));
          if (draft == null) {
            in.transferTo(zip);
          } else {
            draft.writeTo(zip);
          }
        }
      }
    }
  }
}
