package org.covey.ui.log;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.Problem;
import org.covey.frontend.log.LogTiming;
import org.covey.suite.SuiteFile;
import org.covey.suite.TestListing;
import org.covey.suite.log.LogMapping;
import org.covey.suite.log.LogProposal;
import org.covey.suite.log.SignalConversion;
import org.covey.suite.log.SignalSource;
import org.jspecify.annotations.Nullable;

/** What the user has entered for a log so far, and what is wrong with it. It has no widgets. */
final class LogForm {
  private final Machine machine;
  private final LogProposal proposal;
  private final @Nullable SuiteFile suite;
  private final List<Port> ports;
  private final List<SignalSource> sources;
  private String name;
  private LogTiming timing;
  private String period;
  private int slack;
  private boolean fills;

  LogForm(Machine machine, LogProposal proposal, @Nullable SuiteFile suite, String wantedName) {
    this.machine = machine;
    this.proposal = proposal;
    this.suite = suite;
    LogMapping mapping = proposal.withGuesses();
    ports = LogProposal.portsOf(machine);
    sources = new ArrayList<>(ports.stream().map(port -> mapping.sourceOf(port.name())).toList());
    name = TestListing.freeName(suite, wantedName);
    timing = mapping.timing();
    period = mapping.period() == null ? "" : mapping.period().toPlainString();
    slack = mapping.slack();
  }

  LogProposal proposal() {
    return proposal;
  }

  Optional<BigDecimal> periodOfModel() {
    return machine.period();
  }

  /** The inputs, and then the outputs. */
  List<Port> ports() {
    return ports;
  }

  boolean isInput(int signal) {
    return signal < machine.inputs().size();
  }

  SignalSource source(int signal) {
    return sources.get(signal);
  }

  void setSource(int signal, SignalSource source) {
    sources.set(signal, source);
  }

  /** Holds each input that has no source nearest to zero. */
  void holdTheRest() {
    for (int signal = 0; isInput(signal); signal++) {
      Domain domain = ports.get(signal).domain();
      if (!source(signal).isGiven()) {
        setSource(signal, source(signal).heldAt(domain.format(domain.simplest())));
      }
    }
  }

  /** Whether its column was picked by a name that is only like the signal's. */
  boolean isGuess(int signal) {
    return source(signal).column().equals(proposal.guesses().get(source(signal).signal()));
  }

  String name() {
    return name;
  }

  void setName(String text) {
    name = text.strip();
  }

  LogTiming timing() {
    return timing;
  }

  /** The column that is found by its name stays unnamed, as a later log may call it otherwise. */
  void setTiming(String heading, String unit) {
    boolean isUsual = heading.equals(proposal.timeHeading()) && proposal.mapping().time().isEmpty();
    timing = new LogTiming(isUsual ? "" : heading, unit);
  }

  boolean hasTimes() {
    return !timing.column().isEmpty() || !proposal.timeHeading().isEmpty();
  }

  String period() {
    return period;
  }

  void setPeriod(String text) {
    period = text.strip();
  }

  private Optional<BigDecimal> seconds() {
    return period.matches("\\d{0,9}[.,]?\\d{1,9}")
        ? Optional.of(new BigDecimal(period.replace(',', '.'))).filter(each -> each.signum() > 0)
        : Optional.empty();
  }

  int slack() {
    return slack;
  }

  void setSlack(int steps) {
    slack = steps;
  }

  boolean fills() {
    return fills;
  }

  void setFills(boolean isOn) {
    fills = isOn;
  }

  Optional<String> problemOf(int signal) {
    Port port = ports.get(signal);
    return isInput(signal) && !source(signal).isGiven()
        ? Optional.of("Choose a column for the input " + port.name() + ", or hold it at a value.")
        : SignalConversion.problemOf(port, isInput(signal), source(signal));
  }

  /** The first thing that keeps the log from being added. */
  Optional<String> problem() {
    if (name.isEmpty() || !TestListing.freeName(suite, name).equals(name)) {
      return Optional.of("Give the test a name that no other test has.");
    } else if (hasTimes() && machine.period().isEmpty() && seconds().isEmpty()) {
      return Optional.of("The model has no period. Say how many seconds a step takes.");
    }
    return IntStream.range(0, ports.size())
        .mapToObj(this::problemOf)
        .flatMap(Optional::stream)
        .findFirst();
  }

  LogMapping mapping() {
    return new LogMapping(timing, seconds().orElse(null), slack, List.copyOf(sources));
  }

  static String words(Problem problem) {
    return "Line " + problem.at().line() + ": " + problem.message();
  }
}
