package org.covey.ui.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.machine.Goal;
import org.covey.core.source.InputException;
import org.covey.core.suite.Verdict;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.suite.GoalEntry;
import org.covey.exchange.suite.RunFile;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.suite.TestEntry;

/** A suite as it was read from its folder. Each reading is a suite of its own to the views. */
public final class OpenSuite {
  private final SuiteFolder folder;
  private final SuiteFile file;
  private final Optional<RunFile> run;
  private final Map<String, Verdict> verdicts = new LinkedHashMap<>();
  private final Map<String, Integer> testIndex = new HashMap<>();
  private final List<BitSet> matrix = new ArrayList<>();
  private final int[] goalCounts;

  /** Reads the folder, which takes a while for a large suite. */
  public OpenSuite(SuiteFolder folder) {
    this.folder = folder;
    file = folder.read();
    run = folder.readRun();
    file.tests().forEach(test -> testIndex.put(test.name(), testIndex.size()));
    goalCounts = new int[file.tests().size()];
    Path model = model();
    for (GoalEntry entry : file.goals()) {
      Goal goal = new Goal(entry.id(), entry.criterion(), entry.label(), entry.at(model));
      verdicts.put(entry.id(), new Verdict(goal, entry.status(), entry.reason()));
      BitSet tests = new BitSet();
      entry.tests().stream().map(testIndex::get).filter(Objects::nonNull).forEach(tests::set);
      tests.stream().forEach(test -> goalCounts[test]++);
      matrix.add(tests);
    }
  }

  public SuiteFolder folder() {
    return folder;
  }

  public SuiteFile file() {
    return file;
  }

  public Optional<RunFile> run() {
    return run;
  }

  public Path model() {
    return folder.modelPath(file);
  }

  public int indexOf(TestEntry test) {
    return testIndex.getOrDefault(test.name(), -1);
  }

  /** Both numbers are places in the suite's lists. */
  public boolean covers(int test, int goal) {
    return matrix.get(goal).get(test);
  }

  public int goalsCoveredBy(int test) {
    return goalCounts[test];
  }

  Coverage coverageOf(ModelSource model) {
    try {
      return new Coverage(verdicts, folder.isStale(file, model));
    } catch (InputException unreadable) {
      return new Coverage(verdicts, true);
    }
  }
}
