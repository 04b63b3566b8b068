package org.covey.cli;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.function.IntSupplier;
import org.covey.api.request.Event;
import org.covey.api.request.InvalidRequestException;
import org.covey.core.source.InputException;
import org.covey.core.task.DeepTask;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The {@code covey} command. */
@Command(
    name = "covey",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = VersionLine.class,
    usageHelpWidth = 100,
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Generates tests for state charts, requirement tables and C controllers.",
      "With no command, opens the IDE. Each command has its own --help."
    },
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    commandListHeading = "%nCommands:%n",
    subcommands = {
      GenerateCommand.class,
      RunCommand.class,
      ReduceCommand.class,
      MutateCommand.class,
      ReportCommand.class,
      TraceCommand.class,
      ReviewCommand.class,
      CheckCommand.class,
      DiffCommand.class,
      SimulateCommand.class,
      MonitorCommand.class,
      AddLogCommand.class,
      JustifyCommand.class,
      SetupCommand.class,
      BindCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      ExperimentCommand.class,
      WorkerCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  covey generate examples/stopwatch.covey",
      "  covey run examples/stopwatch.covey examples/stopwatch.suite",
      "  covey report examples/stopwatch.covey --out stopwatch.html",
      "  covey ide examples/lateral.covey",
      "",
      "Exit status: 0 done; 1 findings, a failed test or too little coverage; 2 unusable input;",
      "3 a fault in Covey itself."
    })
public final class Main {

  private final CommandSession session;

  private Main(CommandSession session) {
    this.session = session;
  }

  public static void main(String[] arguments) {
    HeadStart.begin(arguments);
    DeepTask.thread("command", () -> System.exit(new Terminal().run(arguments))).start();
  }

  CommandSession session() {
    return session;
  }

  /** Runs a command, and gives its exit status. */
  static int run(CommandSession session, String... arguments) {
    return guarded(session, () -> commandLine(session).execute(arguments));
  }

  /** Gives the work's exit status, or tells why it failed and gives the status for that. */
  static int guarded(CommandSession session, IntSupplier work) {
    try {
      return work.getAsInt();
    } catch (OutOfMemoryError e) {
      session.err().println("covey: out of memory; give Java more, as with COVEY_OPTS=-Xmx8g");
      return Event.Done.CRASHED;
    } catch (RuntimeException | Error e) {
      return failed(session, e);
    } finally {
      session.out().flush();
      session.err().flush();
    }
  }

  static CommandLine commandLine(CommandSession session) {
    return new CommandLine(new Main(session))
        .setOut(session.out())
        .setErr(session.err())
        .setHelpFactory(HelpLayout::new)
        .setExpandAtFiles(false)
        .setExecutionStrategy(HeadStart::execute)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, given) -> misused(session, e))
        .setExecutionExceptionHandler(
            (e, command, parsed) ->
                e instanceof InvalidRequestException
                    ? misused(
                        session,
                        new ParameterException(
                            command, Wording.withFlags(String.valueOf(e.getMessage()))))
                    : failed(session, e));
  }

  private static int misused(CommandSession session, ParameterException e) {
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    session.err().println(command + ": " + e.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(e, session.err());
    session.err().println("See '" + command + " --help'.");
    return Event.Done.UNUSABLE;
  }

  private static int failed(CommandSession session, Throwable failure) {
    if (failure instanceof InputException input) {
      input.problems().forEach(session::report);
      return Event.Done.UNUSABLE;
    } else if (failure instanceof InvalidRequestException) {
      session.err().println(failure.getMessage());
      return Event.Done.UNUSABLE;
    } else if (failure instanceof LinkageError && isOfTheSolver(failure)) {
      session
          .err()
          .printf(
              "covey: the solver cannot be unpacked and loaded in %s: %s; make room there, or name another folder with COVEY_OPTS=-Djava.io.tmpdir=DIR%n",
              System.getProperty("java.io.tmpdir"), Throwables.getRootCause(failure).getMessage());
      return Event.Done.CRASHED;
    }
    session
        .err()
        .println("covey: INTERNAL ERROR, and no result of this command can be trusted: " + failure);
    if (Boolean.getBoolean("covey.debug")) {
      failure.printStackTrace(session.err());
    } else {
      session
          .err()
          .println("Please report it, with the details that COVEY_OPTS=-Dcovey.debug=true prints.");
    }
    return Event.Done.CRASHED;
  }

  /** Z3 is the only native code, and is unpacked when it is first needed. */
  private static boolean isOfTheSolver(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    return cause instanceof IOException || cause instanceof UnsatisfiedLinkError;
  }
}
