package org.covey.target.binding;

import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.ValueText;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.Judgement;
import org.covey.suite.RecordedTrace;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.target.judge.OutputJudge;

/** Holds C code to the invariants and requirements of its model, as far as its binding tells. */
final class CodeClaims {
  private final Implementation implementation;
  private final Machine model;
  private final List<SignalLink> outputs;
  private final OutputJudge judge;

  private CodeClaims(Implementation implementation) {
    this.implementation = implementation;
    model = implementation.model();
    outputs =
        implementation.outputs().stream().filter(link -> link.conversion().isReversible()).toList();
    judge =
        new OutputJudge(
            inModelsNames(),
            outputs.stream().map(SignalLink::port).toList(),
            new OutputJudge.Witnessed("this code", "the binding does not tell the value of"));
  }

  /** From the suite's tests, and from the traces that refuted them on the model. */
  static Judgement judge(Implementation implementation, SuiteFolder folder, SuiteFile suite) {
    CodeClaims claims = new CodeClaims(implementation);
    if (!claims.judge.isIdle()) {
      claims.replay(folder, suite);
    }
    return claims.judge.judgement();
  }

  private void replay(SuiteFolder folder, SuiteFile suite) {
    Interpreter code = new Interpreter(implementation.code().machine());
    for (TestEntry test : suite.tests()) {
      run(code, folder.stimulus(test, model), test.name());
    }
    for (FindingEntry refuted :
        Iterables.concat(
            InvariantEntry.findingsOf(suite.invariants()),
            RequirementEntry.findingsOf(suite.requirements()))) {
      for (Stimulus trace : RecordedTrace.of(model, refuted.initial(), refuted.trace()).runs()) {
        // Code can only be blamed for a run that it can start, and that the assumptions allow.
        if (implementation.initial().containsAll(refuted.initial().keySet())
            && !(Replay.of(new Interpreter(model), trace).outcome() instanceof Outcome.Excluded)) {
          run(code, trace, "");
        }
      }
    }
  }

  private void run(Interpreter code, Stimulus run, String test) {
    long[] presets = run.presetValues();
    judge.start(presets);
    try {
      follow(code, run, codePresets(presets));
    } catch (IllegalArgumentException e) {
      judge.cutShort(test, String.valueOf(e.getMessage()));
    }
    judge.end(run, test);
  }

  /** A trace is in the model's names, and a place is told from the code's folder. */
  private LoadedModel inModelsNames() {
    LoadedModel code = implementation.code();
    return new LoadedModel(
        code.source(),
        code.checksum(),
        Map.of(),
        ModelOptions.NONE,
        model,
        List.of(),
        List::of,
        Map.of());
  }

  private long[] codePresets(long[] ofModel) {
    return implementation.presets().stream()
        .mapToLong(
            link -> {
              Port port = link.port();
              int index = model.presets().indexOf(port);
              long value = index < 0 ? port.variable().initial(port.element()) : ofModel[index];
              return Rounding.of(link.conversion(), value).code();
            })
        .toArray();
  }

  /** Throws an {@link IllegalArgumentException} at a value that the other side cannot hold. */
  private void follow(Interpreter code, Stimulus run, long[] presets) {
    List<String> columns = ValueText.names(code.machine().outputs());
    List<Port> ports =
        outputs.stream()
            .map(link -> code.machine().outputs().get(columns.indexOf(link.column())))
            .toList();
    int inputs = model.inputs().size();
    Outcome outcome = code.reset(presets, Observer.NONE);
    for (Hold hold : run.holds()) {
      long[] seen = Arrays.copyOf(hold.inputs(), inputs + outputs.size());
      long[] given = new long[implementation.inputs().size()];
      for (int i = 0; i < given.length; i++) {
        SignalLink link = implementation.inputs().get(i);
        Rounding value = Rounding.of(link.conversion(), hold.inputs()[link.index()]);
        given[i] = value.code();
        seen[link.index()] = value.model();
      }
      for (long step = 0; step < hold.repeat() && outcome.isRunning(); step++) {
        outcome = code.step(given, Observer.NONE);
        if (outcome instanceof Outcome.Normal) {
          for (int i = 0; i < ports.size(); i++) {
            seen[inputs + i] = outputs.get(i).conversion().reversed(code.valueOf(ports.get(i)));
          }
          judge.step(seen);
        }
      }
    }
  }
}
