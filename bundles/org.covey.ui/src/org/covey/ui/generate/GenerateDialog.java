package org.covey.ui.generate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.eclipse.swt.widgets.Composite;

/** The options of {@code generate}. */
final class GenerateDialog extends OptionsDialog {
  private static final int USUAL_SECONDS = 30;

  private final Machine machine;

  GenerateDialog(Path model, Machine machine) {
    super("Generate Tests", "Generate", model);
    this.machine = machine;
  }

  @Override
  protected void createFields(Composite parent) {
    criteria(parent, machine, Criterion.PATH);
    if (hasMcdc()) {
      one(
          parent,
          "&MC/DC:",
          "mcdc",
          List.of("masking: masked conditions may differ", "unique-cause: only one differs"));
    }
    one(
        parent,
        "&Engine:",
        "engine",
        List.of(
            "auto: search, solve and prove",
            "mga: messy genetic algorithm",
            "symbolic: paths, with their conditions",
            "random: the plain baseline"));
    one(
        parent,
        "&Reduce:",
        "reduce",
        List.of(
            "greedy: drop tests that add nothing",
            "minimum: the fewest tests",
            "none: keep every test"));
    number(parent, "&Time limit (s):", "budget", 1, USUAL_SECONDS)
        .setToolTipText("A run ends sooner once every goal is decided");
    number(parent, "&Longest test (0: no limit):", "steps", 0, 0).setToolTipText("In steps");
    number(parent, "&Seed:", "seed", 0, 1);
  }

  List<String> options() {
    List<String> keys = new ArrayList<>(List.of("criteria", "engine", "reduce", "seed"));
    if (hasMcdc()) {
      keys.add("mcdc");
    }
    if (!value("steps").equals("0")) {
      keys.add("steps");
    }
    return options(keys);
  }

  private boolean hasMcdc() {
    return Criteria.fitting(machine).contains(Criterion.MCDC);
  }
}
