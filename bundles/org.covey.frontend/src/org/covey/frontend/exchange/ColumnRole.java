package org.covey.frontend.exchange;

import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a column of a sheet, or an attribute in ReqIF, is for, by the names that it goes by. */
public enum ColumnRole {
  ID(
      "reqif foreign id, id, req id, requirement id, foreign id, identifier, requirement identifier,"
          + " object identifier, object id, ie puid, puid, uid, unique id, global id, custom id, work item id,"
          + " item id, artifact id, issue key, key, req key, requirement key, tag, req no, requirement no, req nr,"
          + " req number, requirement number, req #, requirement #, anforderungs id, kennung, identifiant,"
          + " absolute number, ref, reference, requirement name, no, nr, number, #, name, requirement, req"),
  TEXT(
      "reqif text, text, requirement text, req text, object text, primary text, statement,"
          + " requirement statement, shall statement, requirement description, req description, anforderungstext, texte,"
          + " description, reqif description, desc, beschreibung, requirement, requirements, req, anforderung, exigence,"
          + " contents, content, wording, specification, summary, title, reqif name, name"),
  FORMULA(
      "covey formula, formula, fretish, fretish text, fretish sentence, fretish requirement, fret, sentence,"
          + " formalisation, formalization, formal, formal requirement, formal text, formal specification,"
          + " formalised, formalized, temporal formula, stl, mtl, ltl, formel, formule"),
  HEADING("reqif chapter name, object heading, heading"),
  KIND("object type, ie object type, artifact type, item type, work item type, type, kind, typ");

  /** Starts the names of the columns that an export adds, which are not read back. */
  public static final String RESULT_PREFIX = "Covey ";

  private static final Pattern NOISE =
      Pattern.compile("\\([^()]*\\)|\\[[^\\[\\]]*]|[^\\p{L}\\p{N}#]");
  private static final Pattern NO_REQUIREMENT =
      Pattern.compile(
          "(heading|header|headline|title|section|chapter|folder|document|uberschrift)"
              + "|info|information|informative|comment|note|figure");

  private static final Pattern DEMAND = Pattern.compile("(?i)\\b(shall|must)\\b");

  private final List<String> names;

  ColumnRole(String names) {
    this.names = Splitter.on(',').splitToList(names.replace(" ", ""));
  }

  /** Whatever the letter case, accents, punctuation and remarks in brackets. */
  private static String key(String name) {
    return NOISE.matcher(StringUtils.stripAccents(name)).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Those of the names that this role goes by, the surest first. */
  List<String> among(Collection<String> headers) {
    return headers.stream()
        .filter(header -> names.contains(key(header)))
        .sorted(Comparator.comparingInt(header -> names.indexOf(key(header))))
        .toList();
  }

  /** Whether the name could mean nothing else, as "Text" but not "Description". */
  boolean isSure(String header) {
    String key = key(header);
    return this == TEXT
        ? key.contains("text")
        : names.indexOf(key) < names.indexOf("absolutenumber");
  }

  /** Whether the name is as often that of a text as of an id. */
  static boolean isEither(String header) {
    return ID.names.contains(key(header)) && TEXT.names.contains(key(header));
  }

  static boolean isResult(String header) {
    return header.startsWith(RESULT_PREFIX);
  }

  /** Whether an object of this kind is a heading or a remark. */
  static boolean isProse(String kind) {
    return NO_REQUIREMENT.matcher(key(kind)).matches();
  }

  /** A warning if a text that is left out as a heading or a remark reads as a requirement. */
  static Optional<String> doubtOf(String kind, String text) {
    return DEMAND.matcher(text).find()
        ? Optional.of(
            "this is left out as its type is '%s', though it says what shall or must be"
                .formatted(kind))
        : Optional.empty();
  }

  static boolean isHeading(String kind) {
    Matcher prose = NO_REQUIREMENT.matcher(key(kind));
    return prose.matches() && prose.group(1) != null;
  }
}
