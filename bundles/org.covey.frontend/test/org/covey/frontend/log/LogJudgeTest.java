package org.covey.frontend.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.source.InputException;
import org.covey.core.task.CancellationToken;
import org.covey.language.load.SideFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a backslash ends a line. */
class LogJudgeTest {
  private static final String LAMP = "upon press the lamp shall within 1.5 seconds satisfy lit";

  @TempDir Path folder;

  private LogVerdicts.Entry judge(String formula, String log) throws IOException {
    SideFile file = new SideFile("r", "requirement R: " + formula.replace('\\', '\n'));
    return new LogJudge(file, LogTiming.USUAL, any -> {}, CancellationToken.NEVER)
        .judge(Files.writeString(folder.resolve("log.csv"), log.replace('\\', '\n')))
        .requirements()
        .get(0);
  }

  private String verdict(String formula, String log) throws IOException {
    LogVerdicts.Entry entry = judge(formula, log);
    return entry.isViolated()
        ? entry.triggerStep() + "-" + entry.step()
        : entry.status() + (entry.pending() ? ", open" : "");
  }

  /** The signals p, q and x have a digit for each step. A violation is its trigger and its step. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          the S shall never satisfy persisted(2, p)                   # 1101110 #         # 6-6
          in q mode the S shall never satisfy persisted(2, p)         # 1111111 # 0110111 # 7-7
          the S shall never satisfy persisted(1, 2, p)                # 0110000 #         # 4-4
          whenever q the S shall immediately satisfy occurred(2, p)   # 1000000 # 0111000 # 4-4
          whenever q the S shall immediately satisfy occurred(2, 3, p) # 1001000 # 0011101 # 5-5
          upon persists(2, p) the S shall immediately satisfy q       # 1101110 # 0000100 # 4-6
          upon p the S shall immediately satisfy occurs(2, q)         # 0100010 # 0001000 # 6-7
          whenever q the S shall immediately satisfy prevOcc(p, x = 1) # 0110000 # 1010100 # 3-3
          whenever q the S shall immediately satisfy at the next occurrence of p, x = 4 # 0001010 # 1001000 # 4-6
          the S shall always satisfy FTP | preInt(7, x) = x - 1       # 0000000 #         # met
          the S shall always satisfy preBool(true, p) -> q            # 0100000 # 1000000 # 3-3
          the S shall always satisfy if p then absReal(-x) ^ 2 < 10   # 0011000 #         # 4-4
          The S SHALL Always Satisfy p xor q.                         # 1010101 # 0101011 # 7-7
          the S shall always satisfy p <=> x mod 2 = 1                # 1010100 #         # 7-7
          when p or if q is false, the S shall immediately satisfy x < 3 # 0000010 # 1111111 # 6-6
          unless p the S shall at the next timepoint satisfy ! x = 4  # 1101111 #         # 3-4
          while x > 2 the S shall finally satisfy p                   # 1111110 #         # 3-7
          upon p the S shall within 3 ticks satisfy q                 # 0100010 # 0000100 # met, open
          upon p the S shall satisfy persists(2, q)                   # 0100000 # 1110011 # 2-7
          upon p the S shall satisfy q                                # 0100010 # 0000100 # 6-7
          upon p the S shall always satisfy q                         # 0000000 # 0000000 # untriggered
          always (p => q)                                             # 0000000 # 0000000 # untriggered
          always (p => always[1, 2 ticks] q)                          # 0100000 # 0010000 # 3-4
          always (p => eventually[0, 2 ticks] always[0, 1 ticks] q)   # 0100000 # 0101000 # 2-5
          p until[0, 5 ticks] q                                       # 1110000 # 0000100 # 1-4
          always (x > 4 => p since q)                                 # 0011101 # 0100000 # 6-6
          always (historically[0, 1 ticks] p => once q)               # 0111000 # 0001000 # 3-3
          always[0, 4 ticks] !p => always[0, 1 ticks] q               # 0000010 # 1011111 # 1-5
          always (duration(p) < 1 s)\\period 0.5                      # 1101110 #         # 6-6
          always (2 * duration(p) <= 1)\\period 0.5                   # 1101110 #         # 6-6
          always held(p, 2)                                           # 1100101 #         # 6-6
          always (rate(x * x) < 18)\\period 0.5                       # 0000000 #         # 5-5
          always (n < 3)\\define n = preInt(0, n) + (p ? 1 : 0)       # 1010010 #         # 6-6
          always (x > 1 => 6 / int32(x - 1) > 0)                      # 0000000 #         # met
          always (6 / int32(x - 3) != 9)                              # 0000000 #         # 3-3
          """)
  void operatorsMeanWhatTheManualSays(String formula, String p, String q, String expected)
      throws IOException {
    String log =
        IntStream.range(0, p.length())
            .mapToObj(i -> p.charAt(i) + "," + (q == null ? '0' : q.charAt(i)) + "," + (i + 1))
            .collect(Collectors.joining("\\", "p,q,x\\", ""));
    assertThat(verdict(formula, log)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time,press,lit\\0,0,0\\1,1,0\\2.5,1,1                                     | met
          time,press,lit\\0,0,0\\1,1,0\\2.4,1,0\\2.6,1,1                            | 2-3
          time,press,lit\\0,0,0\\1,1,0\\2.5,1,0\\2.5,1,1                            | met
          time,press,lit\\0,0,0\\1,1,0\\2.4,1,0                                     | met, open
          Rig 7\\\\Time [ms];PRESS;Lit (on/off);\\0;off;off\\1000;on;off\\2500,5;on;on | 2-2
          t,press,lit\\ms,-,-\\0,0,0\\# paused\\1000,1,\\2600,,1                    | 2-2
          '# time_us,press,lit\\0,0,0\\1e6,TRUE,FALSE\\2.4e6,TRUE,TRUE'             | met
          Timestamp,press,lit\\2024-02-29T23:59:59Z,1,0\\2024-03-01T01:00:00.6+01:00,1,1 | 1-1
          time,press,lit\\02/01/2024 11:59:59 AM,1,0\\02/01/2024 12:00:00.5 PM,1,1  | met
          time,press,lit\\0,1,\\1,1,0\\9,1,1                                        | 2-2
          """)
  void logsAreReadAsTheyAreSaved(String log, String expected) throws IOException {
    assertThat(verdict(LAMP, log)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          always (mode == run => v[1] > 2)    | Mode,v[0],v[1]\\IDLE,0,0\\RUN,9,3\\Run,9,2 | 3-3
          always (a.b_c < 0x10)               | a.B c\\0x0F\\16                         | 2-2
          always !persisted(1000, p)          | repeat,p\\5,0\\2000,1                   | 1006-1006
          always !persisted(2 s, p)           | time,p\\0,0\\5,1\\6.9,1\\7,1            | 4-4
          always !persisted(2 s, p)           | time,p\\0,0\\5,1\\7.1,0                | 2-2
          always !persisted(2 s, p)           | time,p\\0,0\\5,1\\7,0                  | met
          upon persisted(2 s, p) the S shall within 1 s satisfy q | time,p,q\\0,1,0\\3,1,1 | met
          upon persisted(2 s, p) the S shall within 1 s satisfy q | time,p,q\\0,1,0\\2.5,0,0\\4,0,1 | 1-2
          always (q => once[0, 2] p)          | time,p,q\\0,1,0\\5,0,0\\6.9,0,1\\7,0,1  | 4-4
          whenever p the S shall for 2 s satisfy q | time,p,q\\0,1,1\\10,0,1\\11.9,0,0 | 1-3
          whenever p the S shall for 2 s satisfy q | time,p,q\\0,1,1\\10,0,1\\12,0,0 | met
          upon p the S shall for 2 s satisfy q | time,p,q\\0,1,1\\2.1,1,0         | met
          always (once[0, 1] p => always[0, 2] q) | time,p,q\\0,1,1\\5,0,1\\7.9,0,0 | 2-3
          always (once[0, 1] p => always[0, 2] q) | time,p,q\\0,1,1\\5,0,1\\8,0,0 | met
          always (rate(x, initial: 0) <= 2)   | time,x\\0,1\\0.5,2\\0.6,3        | 3-3
          whenever !FTP & p the S shall for 2 s satisfy q | time,p,q\\0,1,0\\5,0,0 | untriggered
          always ((fan => x > 0) && (fan == on => x < 9)) | fan,x\\off,0\\ON,1 | met
          always (wish == fan) && always (fan != slow) | wish,fan\\yes,yes\\fast,off | 2-2
          """)
  void columnsAreLabelsArraysAndHeldValues(String formula, String log, String expected)
      throws IOException {
    assertThat(verdict(formula, log)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                             | time,press\\0,1                      | r:1:69: | no column 'lit'
                             | time,press,lit\\1,0,0\\0.5,0,0       | csv:3:1: | goes back from 1 to 0.5
                             | time,press,lit\\0,2,0                | csv:2:2: | '2' is not 0, 1
                             | time,press,lit\\0,5,1,0              | csv:2:4: | more cells
                             | time,press,lit,Press \\              | csv:1:1: | no rows
                             | time,press,lit,lit\\0,0,0,0          | csv:1:4: | column 3 is called lit too
                             | time,press,lit\\1700000000000,0,0    | csv:2:1: | too much for seconds
                             | time,press,lit\\1/2/24 0:00:00,0,0\\2/2/24 0:00:00,0,0 | csv:3:1: | either way round
                             | press,lit\\0,0                       | r:1:49: | period 0.01
          always (x == limit) | x\\3.5                              | r:1:29: | 'limit' is no column
          always (a => a == yes) | a\\no                           | csv:2:1: | in one way
          always (x < 3)     | x\\n/a                               | csv:2:1: | 'n/a' is not a number
          """)
  void whatIsUnclearIsRefusedAtItsPlace(String formula, String log, String place, String words) {
    assertThatThrownBy(() -> judge(formula == null ? LAMP : formula, log))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(place)
        .hasMessageContaining(words);
  }

  @Test
  void aViolationHasTheLinesAndTimesOfItsRows() throws IOException {
    assertThat(judge(LAMP, "title\\time,press,lit\\0,0,0\\\\1.0,1,0\\2.50,1,0"))
        .isEqualTo(new LogVerdicts.Entry("R", "violated", 3L, 6, "2.50", 2L, 5, "1.0", false));
  }
}
