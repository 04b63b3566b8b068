package org.covey.report;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.target.binding.CodeRun;
import org.covey.target.binding.Implementation;

/** What suites are replayed on: a model, or C code that a binding joins to their model. */
public sealed interface ReplayTarget {
  /** What runs, and whose goals are measured. */
  LoadedModel model();

  /** The machine whose names and values the tests are written in. */
  Machine spoken();

  /** An input or output of what runs, under a name that the reader knows. */
  Port named(Port port);

  SuiteRunner run(SuiteFolder folder, SuiteFile recorded, SuiteFile.Settings settings);

  /** A model with the tests' own names. */
  record Plain(LoadedModel model) implements ReplayTarget {
    @Override
    public Machine spoken() {
      return model.machine();
    }

    @Override
    public Port named(Port port) {
      return new Port(model.describe(port.name()), port.variable(), port.element());
    }

    @Override
    public SuiteRunner run(SuiteFolder folder, SuiteFile recorded, SuiteFile.Settings settings) {
      return new SuiteRunner(folder, recorded, model, settings);
    }
  }

  /** C code, and the file of its binding. */
  record Bound(Implementation code, Path binding) implements ReplayTarget {
    @Override
    public LoadedModel model() {
      return code.code();
    }

    @Override
    public Machine spoken() {
      return code.model();
    }

    @Override
    public Port named(Port port) {
      return Stream.concat(code.inputs().stream(), code.outputs().stream())
          .filter(link -> link.column().equals(port.name()))
          .findFirst()
          .map(
              link ->
                  new Port(
                      link.port().name() + " (" + link.symbol() + ")",
                      port.variable(),
                      port.element()))
          .orElse(port);
    }

    @Override
    public SuiteRunner run(SuiteFolder folder, SuiteFile recorded, SuiteFile.Settings settings) {
      return CodeRun.of(code, folder, recorded, settings);
    }
  }
}
