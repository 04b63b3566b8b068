package org.covey.suite.log;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.log.LogTiming;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.SheetRun;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.suite.TestSheet;
import org.covey.suite.TestVerdict;
import org.covey.suite.TestWriter;
import org.covey.suite.Tolerance;

/** Makes a test of the user's from a recorded log, and has the suite remember the mapping. */
public final class LogImport {
  private static final int HEADINGS_LISTED = 12;

  private final Path log;
  private final Machine machine;
  private final LogMapping mapping;
  private final List<Problem> warnings = new ArrayList<>();
  private final BitSet checked = new BitSet();
  private Optional<BigDecimal> period = Optional.empty();

  /**
   * The new test, and how it fares on the model.
   *
   * @param period seconds per step; empty if the log has no times
   */
  public record Added(TestVerdict verdict, Optional<BigDecimal> period, List<Problem> warnings) {}

  private LogImport(Path log, Machine machine, LogMapping mapping) {
    this.log = log;
    this.machine = machine;
    this.mapping = mapping;
  }

  /**
   * Starts a suite if the folder has none. Nothing is written unless the whole log can be read.
   *
   * @param fills whether the outputs that the log lacks are to expect what the model does
   */
  public static Added add(
      SuiteFolder folder,
      LoadedModel model,
      Path log,
      String name,
      LogMapping mapping,
      boolean fills) {
    Machine machine = model.machine();
    LogProposal byName =
        LogProposal.of(
            log,
            machine,
            mapping.withOnly(
                mapping.signals().stream().filter(each -> !each.column().isEmpty()).toList()));
    LogImport conversion = new LogImport(log, machine, mapping);
    conversion.requireInputs(byName);
    SuiteFile suite =
        TestListing.add(
            folder,
            model,
            name,
            "Replays the log " + log.getFileName(),
            conversion::writeTo,
            Map.of(LogMapping.FILE, conversion.remembered(LogMapping.in(folder), byName)));
    IntPredicate isLacking =
        output -> mapping.sourceOf(machine.outputs().get(output).name()).column().isEmpty();
    if (fills && IntStream.range(0, machine.outputs().size()).anyMatch(isLacking)) {
      TestSheet sheet = TestSheet.read(folder, lastOf(suite), machine);
      suite =
          TestListing.save(
              folder,
              model,
              name,
              SheetRun.of(sheet, machine, CancellationToken.NEVER).filled(row -> true, isLacking));
    } else if (conversion.checked.isEmpty()) {
      conversion.warnings.add(
          FileErrors.warning(
              log,
              "the test checks no output; map one, or have the model's values filled in with "
                  + Setting.FILL));
    }
    return new Added(
        SuiteRunner.verdictOf(folder, lastOf(suite), model, CancellationToken.NEVER),
        conversion.period,
        List.copyOf(conversion.warnings));
  }

  private static TestEntry lastOf(SuiteFile suite) {
    return suite.tests().get(suite.tests().size() - 1);
  }

  private void requireInputs(LogProposal proposal) {
    List<Problem> missing = new ArrayList<>();
    List<String> headings = proposal.headings();
    for (Port input : machine.inputs()) {
      if (!mapping.sourceOf(input.name()).isGiven()) {
        String guess = proposal.guesses().get(input.name());
        missing.add(
            Problem.error(
                FileErrors.start(log),
                "no column is mapped to the input %s; name one with %s, or give it a value with %s. %s"
                    .formatted(
                        input.name(),
                        Setting.MAP,
                        Setting.HOLD,
                        guess != null
                            ? "Is it '" + guess + "'?"
                            : "The log has "
                                + String.join(", ", Iterables.limit(headings, HEADINGS_LISTED))
                                + (headings.size() > HEADINGS_LISTED ? " and more" : ""))));
      }
    }
    if (!missing.isEmpty()) {
      throw new InputException(missing);
    }
  }

  private LogMapping remembered(LogMapping before, LogProposal byName) {
    // A unit is that of one column.
    String time = mapping.timeUnit().isEmpty() ? mapping.time() : byName.timeHeading();
    return mapping
        .withTiming(new LogTiming(time, mapping.timeUnit()))
        .withOnly(before.signals())
        .with(
            mapping.signals().stream()
                .filter(each -> each.isGiven() || isLeftOut(each.signal(), before, byName))
                .map(each -> withKnownUnit(each, before.sourceOf(each.signal())))
                .toList());
  }

  /**
   * That a signal has no column is a choice only if the log has one of its name, and if that was
   * not passed over for its unit.
   */
  private static boolean isLeftOut(String signal, LogMapping before, LogProposal byName) {
    String column = byName.mapping().sourceOf(signal).column();
    return !column.isEmpty() && LogProposal.hasSameUnit(before.sourceOf(signal).column(), column);
  }

  /** A log that leaves the unit out must not make a later one with another unit pass. */
  private static SignalSource withKnownUnit(SignalSource now, SignalSource before) {
    boolean isSame =
        !now.column().isEmpty()
            && RecordedLog.looseNameOf(now.column())
                .equals(RecordedLog.looseNameOf(before.column()));
    return isSame && RecordedLog.unitOf(now.column()).isEmpty() ? now.from(before.column()) : now;
  }

  private void writeTo(OutputStream out) throws IOException {
    try (LogSteps steps = LogSteps.open(log, machine, mapping)) {
      List<Tolerance> tolerances =
          IntStream.range(0, machine.outputs().size()).mapToObj(steps::tolerance).toList();
      TestWriter writer = new TestWriter(machine, tolerances, out);
      ChangeSlack slack = new ChangeSlack(steps, machine.outputs(), mapping.slack());
      for (LogSteps.Stretch next = slack.next(); next != null; next = slack.next()) {
        writer.add(next.hold().inputs(), next.hold().repeat(), next.outputs(), next.recorded());
        checked.or(next.recorded());
      }
      writer.finish();
      period = steps.period();
      warnings.addAll(steps.warnings());
    }
    for (int i = checked.nextClearBit(0);
        i < machine.outputs().size();
        i = checked.nextClearBit(i + 1)) {
      String name = machine.outputs().get(i).name();
      if (mapping.sourceOf(name).isGiven()) {
        warnings.add(
            FileErrors.warning(
                log,
                name
                    + " is checked in no step, as its column is empty or changes within the slack throughout"));
      }
    }
  }
}
