package org.covey.suite;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.Json;
import org.covey.frontend.file.OwnFiles;

/**
 * What {@code run --results} writes.
 *
 * @param goals the coverage of what was run: the model's, or the C code's
 * @param requirements what the run showed of each
 * @param objections why the run does not pass; none if it does
 */
public record RunResults(
    int format,
    String comment,
    List<Test> tests,
    List<GoalEntry> goals,
    List<FindingEntry> findings,
    List<TraceEntry> requirements,
    List<String> objections) {
  private static final int FORMAT = 1;

  /**
   * A test that was run.
   *
   * @param failure empty if it passed; otherwise the rest tell the cell and the step
   */
  public record Test(
      String name, long steps, String failure, String file, int line, int column, long step) {
    public static Test of(TestVerdict verdict) {
      return of(verdict.entry().name(), verdict);
    }

    public static Test of(String name, TestVerdict verdict) {
      Location at = verdict.failure().map(Problem::at).orElse(Location.NONE);
      return new Test(
          name,
          verdict.entry().steps(),
          verdict.failure().map(Problem::message).orElse(""),
          at.file(),
          at.line(),
          at.column(),
          verdict.step());
    }

    public Location at() {
      return Location.of(file, line, column);
    }

    public boolean passed() {
      return failure.isEmpty();
    }
  }

  public static RunResults of(
      List<TestVerdict> verdicts,
      List<GoalEntry> goals,
      List<TraceEntry> requirements,
      SuiteVerdict whole) {
    return new RunResults(
        FORMAT,
        OwnFiles.MARK,
        verdicts.stream().map(Test::of).toList(),
        goals,
        whole.findings(),
        requirements,
        whole.objections());
  }

  public static List<Test> failures(List<Test> tests) {
    return tests.stream().filter(test -> !test.passed()).toList();
  }

  public void write(Path file) {
    AtomicFiles.write(file, Json.document(this));
  }
}
