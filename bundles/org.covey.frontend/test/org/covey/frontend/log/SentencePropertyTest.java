package org.covey.frontend.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.task.CancellationToken;
import org.covey.language.load.SideFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every form of sentence equal to FRET's published semantics, evaluated here over the
 * stretches of a whole trace. Even times give the same verdicts as ticks.
 */
class SentencePropertyTest {
  private static final int TRACES = 12 * Integer.getInteger("covey.seeds", 1);
  private static final int BOUND = 2;
  private static final List<String> SCOPES =
      List.of(
          "",
          "in m",
          "when not in m",
          "after m",
          "before m",
          "only in m",
          "only after m",
          "only before m");
  private static final List<String> TIMINGS =
      List.of(
          "immediately",
          "at the next timepoint",
          "finally",
          "always",
          "never",
          "eventually",
          "within",
          "for",
          "after",
          "until s",
          "before s");

  @TempDir Path folder;

  private record Form(String scope, String condition, String timing) {
    boolean isBounded() {
      return Set.of("within", "for", "after").contains(timing);
    }

    String text(String bound) {
      return "%s %s the system shall %s %s satisfy r"
          .formatted(scope, condition, timing, isBounded() ? bound : "");
    }

    boolean holds(Trace t) {
      int first = t.m.indexOf('1') < 0 ? t.length() : t.m.indexOf('1');
      int over = t.m.indexOf('0', first) < 0 ? t.length() : t.m.indexOf('0', first);
      IntPredicate named =
          switch (scope.replace("only ", "")) {
            case "in m" -> i -> t.m.charAt(i) == '1';
            case "when not in m" -> i -> t.m.charAt(i) == '0';
            case "after m" -> i -> i >= over;
            case "before m" -> i -> i < first;
            default -> i -> true;
          };
      boolean isOnly = scope.startsWith("only");
      IntPredicate in = i -> i >= 0 && i < t.length() && named.test(i) != isOnly;
      for (int i = 0; i < t.length(); i++) {
        boolean starts = !in.test(i - 1);
        boolean triggers =
            condition.isEmpty()
                ? starts
                : t.c.charAt(i) == '1'
                    && (starts || condition.startsWith("whenever") || t.c.charAt(i - 1) == '0');
        int end = IntStream.iterate(i, k -> k + 1).filter(in.negate()).findFirst().orElseThrow();
        if (in.test(i)
            && triggers
            && meets(t.r.substring(i, end), t.s.substring(i, end), isOnly)
                .equals(Optional.of(isOnly))) {
          return false;
        }
      }
      return true;
    }

    /** From the trigger to the end of its scope. Empty where that end leaves it open. */
    private Optional<Boolean> meets(String r, String s, boolean isOnly) {
      String window = r.substring(0, Math.min(r.length(), BOUND + 1));
      boolean isCut = r.length() <= BOUND;
      int stop = s.indexOf('1');
      String early = stop < 0 ? r : r.substring(0, stop);
      return switch (timing) {
        case "immediately" -> Optional.of(r.startsWith("1"));
        case "at the next timepoint" ->
            Optional.of(r.startsWith("1", 1)).filter(any -> r.length() > 1);
        case "finally" -> Optional.of(r.endsWith("1"));
        case "always" -> Optional.of(!r.contains("0"));
        case "never" -> Optional.of(!r.contains("1"));
        case "eventually" -> Optional.of(r.contains("1"));
        case "within" -> Optional.of(window.contains("1")).filter(met -> met || !isCut);
        case "for" -> Optional.of(!window.contains("0")).filter(met -> !met || !isCut);
        case "after" ->
            Optional.of(r.indexOf('1') == BOUND + 1)
                .filter(met -> window.contains("1") || r.length() > BOUND + 1);
        case "until s" -> Optional.of(!early.contains("0")).filter(met -> stop >= 0 || !isOnly);
        default -> Optional.of(early.contains("1")).filter(met -> stop >= 0 || isOnly);
      };
    }
  }

  private record Trace(String m, String c, String r, String s) {
    int length() {
      return m.length();
    }

    static Trace draw(Random random) {
      int length = 1 + random.nextInt(16);
      List<String> signals = new ArrayList<>();
      while (signals.size() < 4) {
        StringBuilder bits = new StringBuilder();
        for (int bit = random.nextInt(2); bits.length() < length; bit ^= 1) {
          bits.append(String.valueOf(bit).repeat(1 + random.nextInt(6)));
        }
        signals.add(bits.substring(0, length));
      }
      return new Trace(signals.get(0), signals.get(1), signals.get(2), signals.get(3));
    }

    String csv() {
      return IntStream.range(0, length())
          .mapToObj(
              i ->
                  "%s,%s,%s,%s,%s\n"
                      .formatted(i * 0.1, m.charAt(i), c.charAt(i), r.charAt(i), s.charAt(i)))
          .collect(Collectors.joining("", "time,m,c,r,s\n", ""));
    }
  }

  @Test
  void everyFormMeansWhatFretSays() throws IOException {
    List<Form> forms = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (List<String> parts :
        Lists.cartesianProduct(SCOPES, List.of("", "upon c", "whenever c"), TIMINGS)) {
      Form form = new Form(parts.get(0), parts.get(1), parts.get(2));
      for (String bound :
          form.isBounded() ? List.of(BOUND + " ticks", BOUND + "00 ms") : List.of("")) {
        text.append("requirement R" + forms.size() + ": " + form.text(bound) + "\n");
        forms.add(form);
      }
    }
    LogJudge judge =
        new LogJudge(
            new SideFile("all", text.toString()),
            LogTiming.USUAL,
            any -> {},
            CancellationToken.NEVER);
    Random random = new Random(1);
    for (int i = 0; i < TRACES; i++) {
      Trace trace = Trace.draw(random);
      List<LogVerdicts.Entry> found =
          judge.judge(Files.writeString(folder.resolve("log.csv"), trace.csv())).requirements();
      assertThat(IntStream.range(0, forms.size()))
          .as(trace.toString())
          .filteredOn(k -> found.get(k).isViolated() == forms.get(k).holds(trace))
          .map(k -> k + " " + forms.get(k))
          .isEmpty();
    }
  }
}
