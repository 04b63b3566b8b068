package org.covey.suite.mutate;

import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.Json;
import org.covey.suite.EarlierChecksums;
import org.covey.suite.SuiteFolder;
import org.covey.suite.VersionedJson;

/** Tells whether a saved score is still that of these tests on this model. */
public final class Fingerprint {
  private Fingerprint() {}

  /** Of {@code suite.json}, the options with just the members that were written. */
  record Head(Origin model) {
    record Origin(Map<String, Object> options) {}
  }

  /** Tests keep their names when a suite is generated again, so it takes in their inputs. */
  public static String of(LoadedModel model, List<TestCase> tests) {
    return of(List.of(model.checksum(), model.others()), model.options(), tests);
  }

  /** Whether a saved one, perhaps of an earlier release, is theirs. */
  public static boolean fits(
      String saved, SuiteFolder folder, LoadedModel model, List<TestCase> tests) {
    if (saved.equals(of(model, tests))) {
      return true;
    }
    // An earlier release knew fewer options, and took them in as its suite has them.
    Map<String, Object> written =
        VersionedJson.read(folder.suiteFile(), Head.class).model().options();
    Object options =
        Json.parse(Json.line(written), ModelOptions.class).equals(model.options())
            ? written
            : model.options();
    return saved.equals(of(List.of(model.checksum(), model.others()), options, tests))
        || saved.equals(of(EarlierChecksums.of(model), options, tests));
  }

  private static String of(List<Object> checksums, Object options, List<TestCase> tests) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    DigestUtils.updateDigest(
        digest, Json.line(List.of(checksums.get(0), checksums.get(1), options)));
    for (TestCase test : tests) {
      DigestUtils.updateDigest(digest, test.stimulus().presets().toString());
      test.stimulus().holds().forEach(hold -> DigestUtils.updateDigest(digest, hold.toString()));
    }
    return "sha256:" + Hex.encodeHexString(digest.digest());
  }
}
