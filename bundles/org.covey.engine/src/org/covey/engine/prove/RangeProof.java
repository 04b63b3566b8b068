package org.covey.engine.prove;

import java.util.List;
import java.util.function.Consumer;
import org.covey.core.machine.Port;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.prove.ranges.RangeResult;
import org.covey.engine.wording.Phrases;

/** Proves the goals that a {@link RangeAnalysis} never gets to. */
final class RangeProof implements Method {
  private final RangeAnalysis analysis;
  private final List<Port> controls;
  private final Findings findings;
  private final Consumer<RangeResult> results;

  RangeProof(
      RangeAnalysis analysis,
      List<Port> controls,
      Findings findings,
      Consumer<RangeResult> results) {
    this.analysis = analysis;
    this.controls = controls;
    this.findings = findings;
    this.results = results;
  }

  @Override
  public String name() {
    return "range analysis";
  }

  @Override
  public long firstShare() {
    return 1_500_000;
  }

  @Override
  public boolean run(long share) {
    RangeResult result = analysis.run(controls);
    String method = name();
    if (!controls.isEmpty()) {
      method += " for each value of " + Phrases.list(controls.stream().map(Port::name).toList());
    }
    for (int goal : findings.open().stream().filter(result::excludes).toArray()) {
      findings.proved(goal, result.obstacle(goal), method);
    }
    results.accept(result);
    return false;
  }
}
